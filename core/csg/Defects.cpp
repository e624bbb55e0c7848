#include "core/csg/Defects.h"

#include "core/csg/SelfCrossings.h"
#include "core/mesh/Measures.h"
#include "core/mesh/Topology.h"

#include <algorithm>

namespace bw::csg {
namespace {

using Corners = std::array<Vec3, 3>;

std::vector<EdgeId> unevenEdges(const Mesh& mesh)
{
    const std::vector<int> balance = balanceOfEdges(mesh);
    std::vector<EdgeId> edges;
    for (EdgeId edge = 0; edge < balance.size(); ++edge)
        if (balance[edge] != 0)
            edges.push_back(edge);
    return edges;
}

std::vector<EdgeId> edgesRound(const Mesh& mesh, const std::vector<bool>& faces)
{
    const auto topology = mesh.topology();
    std::vector<EdgeId> edges;
    for (EdgeId edge = 0; edge < topology->edgeCount(); ++edge)
        if (std::ranges::any_of(topology->facesOfEdge(edge), [&](FaceId at) { return faces[at]; }))
            edges.push_back(edge);
    return edges;
}

/// A closed surface that turns its back on one point, and wraps round it once, cannot cross itself.
/// This spares convex and most round solids the search for crossings.
bool isStarShaped(const Facets& solid)
{
    constexpr Vec3 Ray(0.5377, 0.6143, 0.5774);
    const Vec3 centre = solid.bounds.centre();
    int wraps = 0;
    for (const FacetTriangle& triangle : solid.triangles) {
        const Corners corners = solid.pointsOf(triangle);
        const Vec3 a = corners[0] - centre;
        const Vec3 b = corners[1] - centre;
        const Vec3 c = corners[2] - centre;
        const Vec3 across = glm::cross(a, b);
        if (glm::dot(across, c) <= 0)
            return false;
        if (glm::dot(across, Ray) >= 0 && glm::dot(glm::cross(b, c), Ray) >= 0 &&
            glm::dot(glm::cross(c, a), Ray) >= 0)
            ++wraps;
    }
    return wraps == 1;
}

} // namespace

std::vector<int> balanceOfEdges(const Mesh& mesh)
{
    const auto topology = mesh.topology();
    std::vector<int> balance(topology->edgeCount(), 0);
    for (FaceId face = 0; face < mesh.faceCount(); ++face) {
        const auto sides = topology->edgesOfFace(face);
        for (Index at = 0; at < sides.size(); ++at)
            balance[sides[at]] += topology->edge(sides[at])[0] == mesh.loop(face)[at] ? 1 : -1;
    }
    return balance;
}

std::optional<SolidDefect> findDefect(const Facets& solid)
{
    if (!solid.closed)
        return SolidDefect{SolidDefect::Kind::Open, unevenEdges(solid.mesh)};
    if (solid.facets.empty() || isStarShaped(solid))
        return std::nullopt;
    const SelfCrossings found = findSelfCrossings(solid.mesh, true);
    if (found.faces.empty() && found.insideOut.empty())
        return std::nullopt;
    std::vector<bool> crossing(solid.mesh.faceCount());
    for (const auto* faces : {&found.faces, &found.insideOut})
        for (const FaceId face : *faces)
            crossing[face] = true;
    return SolidDefect{volumeOf(solid.mesh) < 0 ? SolidDefect::Kind::InsideOut
                                                : SolidDefect::Kind::SelfCrossing,
                       edgesRound(solid.mesh, crossing)};
}

} // namespace bw::csg
