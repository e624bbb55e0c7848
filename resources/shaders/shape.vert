#include "lens.glsl"

// See ShapeVertex.
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 cornerEnds;
layout(location = 2) in vec3 cornerDepthsAndRadius;
layout(location = 3) in vec4 cornerInk;
layout(location = 4) in vec4 cornerTraits;

out vec2 pixel;
out vec4 ends;
out vec3 depthsAndRadius;
flat out vec4 ink;
flat out vec4 traits;

void main()
{
    pixel = corner;
    ends = cornerEnds;
    depthsAndRadius = cornerDepthsAndRadius;
    ink = cornerInk;
    traits = cornerTraits;
    gl_Position = vec4(corner / paneSize * 2.0 - 1.0, 0.0, 1.0);
}
