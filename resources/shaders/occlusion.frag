// How much the surfaces round a pixel shut out its sky, from their depths alone. It runs at half the
// pane's size. Each of sixteen neighbours looks in other directions, and smooth.frag takes their mean.

#include "lens.glsl"

uniform sampler2D depths;
uniform float strength;

out vec4 occlusion;

vec3 seenAt(vec2 pixel)
{
    float ahead = min(aheadOfStored(texelFetch(depths, ivec2(pixel), 0).r), 1e9);
    return vec3((pixel / paneSize * 2.0 - 1.0) * halfView * (perspective ? ahead : 1.0), ahead);
}

// On a plane, however steep, the ways to two opposite neighbours cancel. In a corner they do not.
float hollowness(vec2 pixel, vec3 here, vec2 way, float reach)
{
    vec2 room = min(pixel, paneSize - pixel) - 0.5;
    way = clamp(way, -room, room);
    vec3 one = seenAt(pixel + way) - here;
    vec3 other = seenAt(pixel - way) - here;
    vec3 toEye = perspective ? -normalize(here) : vec3(0.0, 0.0, -1.0);
    vec2 lengths = vec2(length(one), length(other)) + 1e-9;
    vec2 rises = vec2(dot(one, toEye), dot(other, toEye)) / lengths;
    vec2 runs = sqrt(max(1.0 - rises * rises, 0.0));
    // What stands far in front casts no halo.
    float near = 1.0 - smoothstep(reach, 3.0 * reach, rises.x > rises.y ? lengths.x : lengths.y);
    float sineOfSum = rises.x * runs.y + rises.y * runs.x;
    return near * max(sineOfSum - 0.08, 0.0);
}

void main()
{
    const float Metres = 0.9;
    const int Pairs = 3;
    const int Pattern[16] = int[](0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5);

    ivec2 cell = ivec2(gl_FragCoord.xy);
    vec2 pixel = vec2(cell * 2) + 0.5;
    vec3 here = seenAt(pixel);
    float pixels = clamp(Metres / metresPerPixel(here.z), 8.0 * displayScale, 70.0 * displayScale);
    float reach = pixels * metresPerPixel(here.z);

    int first = Pattern[(cell.x & 3) + 4 * (cell.y & 3)];
    float sum = 0.0;
    for (int pair = 0; pair < Pairs; ++pair) {
        float place = float(first + 16 * pair) + 0.5;
        float turn = place * 2.39996;
        float radius = 1.0 + pixels * place / float(16 * Pairs);
        sum += hollowness(pixel, here, round(radius * vec2(cos(turn), sin(turn))), reach);
    }
    occlusion = vec4(here.z < 1e8 ? 0.6 * strength * sum / float(Pairs) : 0.0);
}
