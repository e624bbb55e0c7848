#include "core/mesh/Measures.h"

#include "core/mesh/Topology.h"
#include "core/mesh/Triangulation.h"

namespace bw {

Vec3 faceAreaVector(const Mesh& mesh, FaceId face)
{
    const FaceLoop loop = mesh.loop(face);
    const Vec3& first = mesh.position(loop[0]);
    Vec3 sum(0);
    for (Index at = 2; at < loop.size(); ++at)
        sum += glm::cross(mesh.position(loop[at - 1]) - first, mesh.position(loop[at]) - first);
    return sum / 2.0;
}

Vec3 faceNormal(const Mesh& mesh, FaceId face)
{
    const Vec3 area = faceAreaVector(mesh, face);
    const double length = glm::length(area);
    return length > 0 ? area / length : Vec3(0);
}

Vec3 faceCentre(const Mesh& mesh, FaceId face)
{
    Vec3 sum(0);
    for (const VertexId vertex : mesh.loop(face))
        sum += mesh.position(vertex);
    return sum / static_cast<double>(mesh.loop(face).size());
}

Box boundsOf(const Mesh& mesh)
{
    Box bounds;
    for (const Vec3& position : mesh.data().positions)
        bounds.add(position);
    return bounds;
}

Box boundsOf(const Mesh& mesh, const Mat4& toWorld)
{
    Box bounds;
    for (const Vec3& position : mesh.data().positions)
        bounds.add(transformPoint(toWorld, position));
    return bounds;
}

double areaOf(const Mesh& mesh, const Mat4& toWorld)
{
    double twice = 0;
    forEachTriangle(mesh, [&](VertexId a, VertexId b, VertexId c, FaceId) {
        twice +=
            glm::length(glm::cross(transformVector(toWorld, mesh.position(b) - mesh.position(a)),
                                   transformVector(toWorld, mesh.position(c) - mesh.position(a))));
    });
    return twice / 2;
}

double volumeOf(const Mesh& mesh, const Mat4& toWorld)
{
    double sixfold = 0;
    forEachTriangle(mesh, [&](VertexId a, VertexId b, VertexId c, FaceId) {
        // From one of the mesh's own points, so that its distance from the origin costs no digits.
        const Vec3& apex = mesh.position(0);
        sixfold += glm::dot(mesh.position(a) - apex,
                            glm::cross(mesh.position(b) - apex, mesh.position(c) - apex));
    });
    return sixfold / 6 * std::abs(glm::determinant(Mat3(toWorld)));
}

bool isClosed(const Mesh& mesh)
{
    const auto topology = mesh.topology();
    std::vector<int> balance(topology->edgeCount(), 0);
    for (FaceId face = 0; face < mesh.faceCount(); ++face) {
        const FaceLoop loop = mesh.loop(face);
        const auto sides = topology->edgesOfFace(face);
        for (Index at = 0; at < loop.size(); ++at)
            balance[sides[at]] += topology->edge(sides[at])[0] == loop[at] ? 1 : -1;
    }
    return mesh.faceCount() > 0 && std::ranges::all_of(balance, [](int sum) { return sum == 0; });
}

} // namespace bw
