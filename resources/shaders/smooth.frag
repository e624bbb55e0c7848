// Smooths the occlusion along one axis, but not across a step in depth. The weights are a box of
// four taken twice, so the pattern of occlusion.frag cancels and leaves no blocks.

#include "lens.glsl"

uniform sampler2D occlusions;
uniform sampler2D depths;
uniform vec2 way;

out vec4 occlusion;

float aheadAt(ivec2 cell)
{
    return min(aheadOfStored(texelFetch(depths, cell * 2, 0).r), 1e9);
}

void main()
{
    ivec2 cell = ivec2(gl_FragCoord.xy);
    ivec2 last = textureSize(occlusions, 0) - 1;
    float here = aheadAt(cell);
    float sameSurface = 40.0 * displayScale * metresPerPixel(here);
    vec2 sum = vec2(0.0);
    for (int at = -3; at <= 3; ++at) {
        ivec2 other = clamp(cell + at * ivec2(way), ivec2(0), last);
        float apart = abs(aheadAt(other) - here) / sameSurface;
        float weight = float(4 - abs(at)) * (1.0 - smoothstep(0.5, 1.0, apart));
        sum += weight * vec2(texelFetch(occlusions, other, 0).r, 1.0);
    }
    occlusion = vec4(sum.x / sum.y);
}
