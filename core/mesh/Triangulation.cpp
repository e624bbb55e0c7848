#include "core/mesh/Triangulation.h"

#include "core/math/EarClipping.h"
#include "core/mesh/Measures.h"

namespace bw {
namespace {

/// The outline as seen along its normal, so that it runs counter-clockwise.
std::vector<Vec2> flattenedOutline(const Mesh& mesh, FaceId face)
{
    const Vec3 normal = faceAreaVector(mesh, face);
    const Vec3 weight = glm::abs(normal);
    const int dropped = weight.x > weight.y ? (weight.x > weight.z ? 0 : 2) //
                                            : (weight.y > weight.z ? 1 : 2);
    const double handedness = normal[dropped] < 0 ? -1 : 1;
    const FaceLoop loop = mesh.loop(face);
    std::vector<Vec2> outline;
    outline.reserve(loop.size());
    for (const VertexId vertex : loop) {
        const Vec3 offset = mesh.position(vertex) - mesh.position(loop[0]);
        outline.emplace_back(offset[(dropped + 1) % 3], handedness * offset[(dropped + 2) % 3]);
    }
    return outline;
}

/// How well two triangles on the diagonal from `a` to `c` agree on which side is the front.
double diagonalAgreement(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d)
{
    return glm::dot(glm::cross(b - a, c - a), glm::cross(c - a, d - a));
}

} // namespace

void triangulateFace(const Mesh& mesh, FaceId face, std::vector<CornerTriangle>& triangles)
{
    const FaceLoop loop = mesh.loop(face);
    if (loop.size() == 3) {
        triangles = {{0, 1, 2}};
    } else if (loop.size() == 4) {
        const Vec3& a = mesh.position(loop[0]);
        const Vec3& b = mesh.position(loop[1]);
        const Vec3& c = mesh.position(loop[2]);
        const Vec3& d = mesh.position(loop[3]);
        const double usual = diagonalAgreement(a, b, c, d);
        if (usual > 0 || usual >= diagonalAgreement(b, c, d, a))
            triangles = {{0, 1, 2}, {0, 2, 3}};
        else
            triangles = {{1, 2, 3}, {1, 3, 0}};
    } else {
        clipEars(flattenedOutline(mesh, face), triangles);
    }
}

} // namespace bw
