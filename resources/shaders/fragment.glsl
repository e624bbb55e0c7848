// What every pass over the scene's surfaces shares.

#include "lens.glsl"

uniform bool cull;

in vec3 fromEye;
flat in vec4 shade;

bool backFacing()
{
    return gl_FrontFacing == (shade.a < 0.0);
}

float ahead()
{
    return dot(fromEye, cameraAxes[2]);
}

// A floor that lies exactly at the section height stays, whatever rounding does to it.
float belowSection()
{
    return section + 1e-5 + 2e-6 * dot(abs(fromEye), vec3(1.0)) - fromEye.y;
}

bool cutAway()
{
    return belowSection() < 0.0 || (cull && backFacing());
}
