// The id buffer as it is, with a colour for each id.

uniform usampler2D ids;

layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 blend;

void main()
{
    uint id = texelFetch(ids, ivec2(gl_FragCoord.xy), 0).r;
    // Multiples of the golden ratio keep neighbouring ids far apart in hue.
    vec2 spread = vec2(uvec2(id) * uvec2(2654435769u, 3242174889u) >> 8u) / 16777216.0;
    vec3 hue = clamp(abs(fract(spread.x + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0);
    colour = vec4(id == 0u ? vec3(0.0) : mix(vec3(1.0), hue, 0.7) * (0.6 + 0.4 * spread.y), 1.0);
    blend = vec4(0.5, 0.5, 0.0, 0.0);
}
