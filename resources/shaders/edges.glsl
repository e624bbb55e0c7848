// Each pixel remembers the nearest edge of its face. From that, a later pass draws smooth edges
// and outlines with no further geometry and no multisampling.

struct Edge {
    // Of unit length, pointing into the face.
    vec2 inward;
    // From the pixel's centre, in pixels.
    float distance;
    // How far the face reaches from this edge, in logical pixels.
    float breadth;
};

const float FarthestEdge = 4.0;
const float WidestFace = 32.0;

vec4 packEdge(Edge edge)
{
    return vec4(edge.inward * 0.5 + 0.5, edge.distance / FarthestEdge, edge.breadth / WidestFace);
}

Edge unpackEdge(vec4 texel)
{
    return Edge(texel.xy * 2.0 - 1.0, texel.z * FarthestEdge, texel.w * WidestFace);
}
