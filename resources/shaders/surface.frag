#include "edges.glsl"
#include "fragment.glsl"
#include "light.glsl"

// How many times the rounding error this surface is pulled towards the eye.
uniform float pull;
uniform float largestSize;
uniform vec3 eyeInChecker;

in vec4 sides;
flat in uvec2 entityAndFace;

layout(location = 0) out uint id;
layout(location = 1) out uint face;
layout(location = 2) out vec4 colour;
layout(location = 3) out vec4 edge;

// Each is a measure that is 0 on a line, and its change for a pixel across and up.
vec3 nearer(vec3 a, vec3 b)
{
    return a.x * a.x * dot(b.yz, b.yz) <= b.x * b.x * dot(a.yz, a.yz) ? a : b;
}

Edge nearestEdge()
{
    vec4 dx = dFdx(sides);
    vec4 dy = dFdy(sides) + 1e-12;
    vec3 side = nearer(nearer(vec3(sides.x, dx.x, dy.x), vec3(sides.y, dx.y, dy.y)),
                       nearer(vec3(sides.z, dx.z, dy.z), vec3(sides.w, dx.w, dy.w)));
    float breadth = inversesqrt(dot(side.yz, side.yz));
    Edge nearest = Edge(side.yz * breadth, side.x * breadth, breadth / displayScale);

    // In a sliver of a larger face, the line of an edge runs on inside the patch past its end.
    vec4 inner = step(500.0, sides);
    vec4 atFoot = sides - 1e3 * inner -
                  nearest.distance * (dx * nearest.inward.x + dy * nearest.inward.y);
    if (inner != vec4(0.0) && any(lessThan(atFoot, vec4(-1e-3))))
        nearest.distance = max(nearest.distance, FarthestEdge);

    vec2 rise = vec2(dFdx(fromEye.y), dFdy(fromEye.y));
    float slope = length(rise);
    bool upright = slope > 0.05 * metresPerPixel(ahead());
    if (upright && belowSection() < nearest.distance * slope)
        return Edge(-rise / slope, belowSection() / slope, WidestFace);
    return nearest;
}

#ifdef CHECKER
// From -1 to 1, averaged over the pixel so that far squares blur and do not shimmer.
float checker()
{
    vec3 normal = abs(cross(dFdx(fromEye), dFdy(fromEye)));
    vec3 world = fromEye + eyeInChecker;
    vec3 blur = fwidth(world) + 1e-3;
    vec3 wave = 2.0 * (abs(fract((world - blur / 2.0) / 2.0) - 0.5) -
                       abs(fract((world + blur / 2.0) / 2.0) - 0.5)) / blur;
    normal *= vec3(1.0, 1.04, 1.02);
    if (normal.y >= max(normal.x, normal.z))
        return wave.x * wave.z;
    return wave.y * (normal.x > normal.z ? wave.z : wave.x);
}
#endif

void main()
{
    id = entityAndFace.x + 1u;
    face = entityAndFace.y;
    edge = packEdge(nearestEdge());
    colour = vec4(shade.rgb * (backFacing() ? BackTint : vec3(1.0)), 1.0);
#ifdef CHECKER
    colour.rgb *= 0.96 + 0.07 * checker();
#endif

    // Corners are snapped to a fraction of a pixel, and floats round.
    float rounding = fwidth(ahead()) / 100.0 + 2e-6 * abs(ahead()) +
                     4e-7 * (largestSize + (perspective ? 0.0 : depthSpan));
    gl_FragDepth = storedDepth(ahead() - pull * rounding);
    if (cutAway())
        discard;
}
