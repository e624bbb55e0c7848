// A reference picture, found where each pixel's sight line meets its plane.

#include "lens.glsl"

uniform sampler2D picture;
uniform sampler2D depths;
// From the world's axes to the picture's: across, down, and out of its plane.
uniform mat3 toPlan;
uniform vec3 eyeOnPlan;
uniform float opacity;
uniform float hiddenOpacity;

out vec4 colour;

float sceneAhead(ivec2 offset)
{
    ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), ivec2(paneSize) - 1);
    return aheadOfStored(texelFetch(depths, pixel, 0).r);
}

void main()
{
    vec3 aside = cameraAxes * vec3((gl_FragCoord.xy / paneSize * 2.0 - 1.0) * halfView, 0.0);
    vec3 sight = cameraAxes[2] + (perspective ? aside : vec3(0.0));
    vec3 start = perspective ? vec3(0.0) : aside;
    vec3 from = eyeOnPlan + toPlan * start;
    vec3 along = toPlan * sight;
    float ahead = -from.z / (abs(along.z) < 1e-9 ? 1e-9 : along.z);
    vec2 at = from.xy + along.xy * ahead;
    vec4 texel = texture(picture, at);

    // It shows on a floor that it lies flush with.
    float flush = 0.05 * fwidth(ahead) + 1e-4 * abs(ahead) + 1e-4;
    // The pixels round a surface hold the line of its edge, which must stay whole.
    float beside = min(min(sceneAhead(ivec2(1, 0)), sceneAhead(ivec2(-1, 0))),
                       min(sceneAhead(ivec2(0, 1)), sceneAhead(ivec2(0, -1))));
    bool hidden = ahead - flush > min(sceneAhead(ivec2(0)), beside + 1.5 * fwidth(ahead));
    bool met = at == clamp(at, 0.0, 1.0) && (!perspective || ahead > nearPlane) &&
               start.y + sight.y * ahead <= section + 1e-3;
    colour = met ? texel * opacity * (hidden ? hiddenOpacity : 1.0) : vec4(0.0);
}
