// Finds the pixels that a highlight covers. See HighlightTable.

uniform usampler2D ids;
uniform sampler2D blends;
uniform usamplerBuffer entityTable;
uniform uint firstEntity;
#ifdef FACES
uniform usampler2D faces;
uniform usamplerBuffer faceTable;
#endif

// How much of the pixel is covered; then the last two values of its blend.
out vec4 mask;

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

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 blend = texelFetch(blends, pixel, 0);
    vec2 shift = blend.xy - 0.5;
    ivec2 other = pixel + ivec2(sign(shift) * step(0.01, abs(shift)));
    other = clamp(other, ivec2(0), textureSize(ids, 0) - 1);
    mask = vec4(mix(covered(pixel), covered(other), max(abs(shift.x), abs(shift.y))), blend.zw, 1.0);
}
