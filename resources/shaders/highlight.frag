// Tints what a mask covers, and draws its edges and its outline.

#include "lens.glsl"

uniform sampler2D masks;
uniform sampler2D depths;
uniform vec4 ink;
uniform float fill;
// The fill where faces are too small to show their edges.
uniform float denseFill;
uniform float edgeOpacity;
uniform float outlineOpacity;

out vec4 colour;

float coverAt(vec2 way)
{
    return textureLod(masks, (gl_FragCoord.xy + way * 0.6 * displayScale) / paneSize, 0.0).r;
}

// The border of a thing that stands in front is no outline: that thing would look selected.
bool bordersAnOccluder()
{
    vec2 nearest = vec2(1e30);
    for (int corner = 0; corner < 4; ++corner) {
        vec2 way = vec2(corner & 1, corner >> 1) * 2.0 - 1.0;
        ivec2 pixel = ivec2(clamp(gl_FragCoord.xy + way * 2.0 * displayScale, vec2(0.0), paneSize - 1.0));
        float ahead = aheadOfStored(texelFetch(depths, pixel, 0).r);
        nearest = min(nearest, texelFetch(masks, pixel, 0).r > 0.5 ? vec2(ahead, 1e30) : vec2(1e30, ahead));
    }
    return nearest.x < 1e29 && nearest.y < nearest.x - 12.0 * displayScale * metresPerPixel(nearest.x);
}

void main()
{
    vec3 mask = texelFetch(masks, ivec2(gl_FragCoord.xy), 0).rgb;
    float near = (coverAt(vec2(1.0, 1.0)) + coverAt(vec2(-1.0, 1.0)) + coverAt(vec2(1.0, -1.0)) +
                  coverAt(vec2(-1.0, -1.0))) / 4.0;
    float outline = min(5.0 * near * (1.0 - near), 1.0) * outlineOpacity;
    float lines = mask.g * min(2.0 * near, 1.0) * edgeOpacity;
    if (outline > 0.0 && bordersAnOccluder()) {
        outline = 0.0;
        lines = 0.0;
    }
    float tint = mask.r * mix(fill, denseFill, mask.b);
    colour = vec4(ink.rgb, 1.0) * max(outline, mix(tint, 1.0, lines));
}
