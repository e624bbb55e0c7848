// Whether a highlight covers a pixel. See HighlightTable.

uniform usampler2D ids;
uniform sampler2D blends;
uniform usamplerBuffer entityTable;
uniform uint firstEntity;
#ifdef FACES
uniform usampler2D faces;
uniform usamplerBuffer faceTable;
#endif

float covered(ivec2 pixel)
{
    uint last = uint(textureSize(entityTable)) - 1u;
    uint place = texelFetch(ids, pixel, 0).r - 1u - firstEntity;
    uint entry = place <= last ? texelFetch(entityTable, int(min(place, last))).r : 0u;
#ifdef FACES
    if (entry != 0u)
        entry = texelFetch(faceTable, int(entry - 1u + texelFetch(faces, pixel, 0).r)).r;
#endif
    return entry != 0u ? 1.0 : 0.0;
}
