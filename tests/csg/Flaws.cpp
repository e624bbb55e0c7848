#include "tests/csg/Flaws.h"

#include "core/mesh/Measures.h"
#include "core/mesh/Topology.h"
#include "core/mesh/Triangulation.h"

#include <set>

namespace bw {
namespace {

constexpr double Touching = 1e-9;

QString flawOfFace(const Mesh& mesh, FaceId face)
{
    const FaceLoop loop = mesh.loop(face);
    if (std::set(loop.begin(), loop.end()).size() != loop.size())
        return "a face passes a vertex twice";
    const Vec3 area = faceAreaVector(mesh, face);
    if (glm::length(area) < 1e-16)
        return "a face has no area";
    const Vec3 normal = glm::normalize(area);
    for (const VertexId vertex : loop)
        if (std::abs(glm::dot(mesh.position(vertex) - mesh.position(loop[0]), normal)) > 1e-7)
            return "a face is not flat";
    std::vector<CornerTriangle> triangles;
    triangulateFace(mesh, face, triangles);
    for (const auto& [a, b, c] : triangles) {
        const Vec3& corner = mesh.position(loop[a]);
        if (glm::dot(glm::cross(mesh.position(loop[b]) - corner, mesh.position(loop[c]) - corner),
                     normal) < -1e-9)
            return "a face crosses itself";
    }
    return {};
}

bool hasJunctionOn(const Mesh& mesh, const EdgeEnds& edge, std::span<const Vec3> points)
{
    const Vec3& from = mesh.position(edge[0]);
    const Vec3& to = mesh.position(edge[1]);
    const Vec3 low = glm::min(from, to) - Touching;
    const Vec3 high = glm::max(from, to) + Touching;
    for (VertexId vertex = 0; vertex < points.size(); ++vertex) {
        const Vec3& p = points[vertex];
        if (p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y && p.z >= low.z &&
            p.z <= high.z && vertex != edge[0] && vertex != edge[1] &&
            glm::length(glm::cross(p - from, to - from)) <= Touching * glm::distance(from, to))
            return true;
    }
    return false;
}

} // namespace

QString flawOf(const Mesh& mesh)
{
    if (mesh.faceCount() == 0)
        return mesh.empty() ? "" : "vertices are left over";
    if (!isClosed(mesh))
        return "it is open";
    for (FaceId face = 0; face < mesh.faceCount(); ++face)
        if (QString flaw = flawOfFace(mesh, face); !flaw.isEmpty())
            return flaw;
    const std::vector points(mesh.data().positions.begin(), mesh.data().positions.end());
    const auto topology = mesh.topology();
    for (EdgeId edge = 0; edge < topology->edgeCount(); ++edge) {
        if (hasJunctionOn(mesh, topology->edge(edge), points))
            return "a vertex lies on an edge";
        const auto faces = topology->facesOfEdge(edge);
        if (faces.size() == 2 &&
            glm::length(faceNormal(mesh, faces[0]) + faceNormal(mesh, faces[1])) < 1e-9)
            return "a skin has no thickness";
    }
    return {};
}

} // namespace bw
