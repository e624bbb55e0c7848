// A line with round ends. A dot is one of no length, and each pixel of a triangle is a dot.

#include "lens.glsl"

uniform sampler2D depths;

in vec2 pixel;
in vec4 ends;
in vec3 depthsAndRadius;
flat in vec4 ink;
// The opacity where hidden; dashed; with a dark rim.
flat in vec4 traits;

out vec4 colour;

#ifdef OCCLUDED
// A point on a surface is no farther than the farthest of the four pixels round it, however
// steeply the surface slopes.
bool hidden(vec2 at, float depth)
{
    ivec2 low = clamp(ivec2(at - 0.5), ivec2(0), max(ivec2(paneSize) - 2, 0));
    float farthest = max(max(texelFetch(depths, low, 0).r, texelFetch(depths, low + 1, 0).r),
                         max(texelFetch(depths, low + ivec2(1, 0), 0).r,
                             texelFetch(depths, low + ivec2(0, 1), 0).r));
    float ahead = perspective ? 1.0 / depth : depth;
    return ahead > aheadOfStored(farthest) + 3.0 * metresPerPixel(ahead) + 1e-5 * abs(ahead);
}
#endif

void main()
{
    vec2 run = ends.zw - ends.xy;
    float along = clamp(dot(pixel - ends.xy, run) / max(dot(run, run), 1e-6), 0.0, 1.0);
    vec2 nearest = ends.xy + run * along;
    float inside = depthsAndRadius.z + 0.5 - distance(pixel, nearest);

    float cover = clamp(inside, 0.0, 1.0) * ink.a;
    float dash = abs(fract(along * length(run) / (9.0 * displayScale) + 0.2) - 0.5);
    cover *= mix(1.0, clamp((0.3 - dash) * 9.0 * displayScale + 0.5, 0.0, 1.0), traits.y);
#ifdef OCCLUDED
    if (hidden(nearest, mix(depthsAndRadius.x, depthsAndRadius.y, along)))
        cover *= traits.x;
#endif
    float rim = traits.z * clamp(1.0 + displayScale - inside, 0.0, 1.0);
    colour = vec4(ink.rgb * (1.0 - 0.85 * rim), 1.0) * cover;
}
