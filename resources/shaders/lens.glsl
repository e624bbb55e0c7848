// How a pane looks at the scene. Points are measured from the eye, along the world's axes.

uniform vec3 eyeWhole;
uniform vec3 eyePart;
// Right, up and forward.
uniform mat3 cameraAxes;
// Half of what the pane spans, one metre ahead of the eye.
uniform vec2 halfView;
uniform bool perspective;
uniform float nearPlane;
uniform float depthStart;
uniform float depthSpan;
// The height above the eye from which all is cut away.
uniform float section;
uniform vec2 paneSize;
uniform float displayScale;

// The depth buffer holds the distance ahead itself, as a float. Unlike the usual projected depth,
// that is as exact at kilometres as at centimetres.
float storedDepth(float ahead)
{
    return (ahead - depthStart) / depthSpan;
}

float aheadOfStored(float stored)
{
    return stored >= 1.0 ? 1e30 : depthStart + stored * depthSpan;
}

float metresPerPixel(float ahead)
{
    return 2.0 * halfView.y / paneSize.y * (perspective ? ahead : 1.0);
}
