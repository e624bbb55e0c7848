// Tints what a mask covers, and draws its edges and its outline.

#include "lens.glsl"

uniform sampler2D masks;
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

void main()
{
    vec3 mask = texelFetch(masks, ivec2(gl_FragCoord.xy), 0).rgb;
    float near = (coverAt(vec2(1.0, 1.0)) + coverAt(vec2(-1.0, 1.0)) + coverAt(vec2(1.0, -1.0)) +
                  coverAt(vec2(-1.0, -1.0))) / 4.0;
    float outline = min(5.0 * near * (1.0 - near), 1.0) * outlineOpacity;
    float lines = mask.g * min(2.0 * near, 1.0) * edgeOpacity;
    float tint = mask.r * mix(fill, denseFill, mask.b);
    colour = vec4(ink.rgb, 1.0) * max(outline, mix(tint, 1.0, lines));
}
