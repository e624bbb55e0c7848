// A floor plan, found where each pixel's sight line meets its plane.

#include "lens.glsl"

uniform sampler2D picture;
uniform sampler2D depths;
// From the world's axes to the picture's: across, down, and out of its plane.
uniform mat3 toPlan;
uniform vec3 eyeOnPlan;
uniform float opacity;
uniform float hiddenOpacity;

out vec4 colour;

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
    bool hidden = ahead - flush > aheadOfStored(texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r);
    bool met = at == clamp(at, 0.0, 1.0) && (!perspective || ahead > nearPlane) &&
               start.y + sight.y * ahead <= section + 1e-3;
    colour = met ? texel * opacity * (hidden ? hiddenOpacity : 1.0) : vec4(0.0);
}
