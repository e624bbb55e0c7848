#include "core/io/model/JoinTriangles.h"

#include "core/mesh/Topology.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

namespace bw {
namespace {

using Quad = std::array<VertexId, 4>;

/// In radians. Single-precision files are flat to no better than this.
constexpr double JoinTolerance = 1e-3;
constexpr float Unjoinable = std::numeric_limits<float>::infinity();

/// `vertex` is a corner of the face.
Uv uvAtVertex(const Mesh& mesh, FaceId face, VertexId vertex)
{
    const FaceLoop loop = mesh.loop(face);
    const auto corner = std::distance(loop.begin(), std::ranges::find(loop, vertex));
    return mesh.hasCornerUvs(face) ? mesh.cornerUv(face, static_cast<Index>(corner)) : NoUv;
}

/// The quad whose diagonal from corner 0 to corner 2 is `edge`, if two like triangles meet there.
std::optional<Quad> quadAcross(const Mesh& mesh, const Topology& topology, EdgeId edge)
{
    const auto faces = topology.facesOfEdge(edge);
    if (faces.size() != 2 || mesh.material(faces[0]) != mesh.material(faces[1]))
        return std::nullopt;
    Quad quad{};
    for (const Index half : {0U, 1U}) {
        const FaceLoop loop = mesh.loop(faces[half]);
        if (loop.size() != 3)
            return std::nullopt;
        const auto sides = topology.edgesOfFace(faces[half]);
        const auto side = static_cast<Index>(std::ranges::find(sides, edge) - sides.begin());
        quad[2 * half] = loop[(side + 1) % 3];
        quad[2 * half + 1] = loop[(side + 2) % 3];
    }
    const bool woundAlike = quad[0] != quad[2];
    const auto seamless = [&](VertexId end) {
        return uvAtVertex(mesh, faces[0], end) == uvAtVertex(mesh, faces[1], end);
    };
    return woundAlike && seamless(quad[0]) && seamless(quad[2]) ? std::optional(quad)
                                                                : std::nullopt;
}

/// 0 for a rectangle, and `Unjoinable` for a quad that is bent or not convex.
float skewOf(const Mesh& mesh, const Quad& quad)
{
    std::array<Vec3, 4> sides;
    for (std::size_t at = 0; at < 4; ++at)
        sides[at] = glm::normalize(mesh.position(quad[(at + 1) % 4]) - mesh.position(quad[at]));
    const Vec3 normal = glm::normalize(glm::cross(sides[0], sides[1]));
    const Vec3 otherNormal = glm::normalize(glm::cross(sides[2], sides[3]));
    bool fits = glm::distance(normal, otherNormal) <= JoinTolerance;
    double skew = 0;
    for (std::size_t at = 0; at < 4; ++at) {
        const Vec3& next = sides[(at + 1) % 4];
        fits = fits && glm::dot(glm::cross(sides[at], next), normal) > JoinTolerance;
        skew += std::abs(glm::dot(sides[at], next));
    }
    return fits ? static_cast<float>(skew) : Unjoinable;
}

/// For each face, the edge across which it joins another, or `NoIndex`.
std::vector<EdgeId> chooseDiagonals(const Mesh& mesh, const Topology& topology)
{
    std::vector<std::pair<float, EdgeId>> candidates(topology.edgeCount());
    tbb::parallel_for(EdgeId{0}, topology.edgeCount(), [&](EdgeId edge) {
        const auto quad = quadAcross(mesh, topology, edge);
        candidates[edge] = {quad ? skewOf(mesh, *quad) : Unjoinable, edge};
    });
    std::erase_if(candidates, [](const auto& candidate) { return candidate.first == Unjoinable; });
    tbb::parallel_sort(candidates);

    std::vector<EdgeId> diagonals(mesh.faceCount(), NoIndex);
    for (const auto& [skew, edge] : candidates) {
        const auto faces = topology.facesOfEdge(edge);
        if (diagonals[faces[0]] == NoIndex && diagonals[faces[1]] == NoIndex)
            diagonals[faces[0]] = diagonals[faces[1]] = edge;
    }
    return diagonals;
}

} // namespace

Mesh withTrianglesJoined(const Mesh& mesh)
{
    const auto topology = mesh.topology();
    const std::vector<EdgeId> diagonals = chooseDiagonals(mesh, *topology);
    MeshData data{.positions = mesh.data().positions, .looseEdges = mesh.data().looseEdges};
    const bool hasUvs = !mesh.data().cornerUvs.empty();
    std::vector<VertexId> loop;
    for (FaceId face = 0; face < mesh.faceCount(); ++face) {
        if (diagonals[face] == NoIndex) {
            loop.assign(mesh.loop(face).begin(), mesh.loop(face).end());
            data.addFace(loop, mesh.material(face));
            for (Index corner = 0; hasUvs && corner < loop.size(); ++corner)
                data.cornerUvs.append(mesh.hasCornerUvs(face) ? mesh.cornerUv(face, corner) : NoUv);
        } else if (const auto pair = topology->facesOfEdge(diagonals[face]); pair[0] == face) {
            const Quad quad = *quadAcross(mesh, *topology, diagonals[face]);
            data.addFace(quad, mesh.material(face));
            for (Index corner = 0; hasUvs && corner < quad.size(); ++corner)
                data.cornerUvs.append(uvAtVertex(mesh, pair[corner / 2], quad[corner]));
        }
    }
    return Mesh(std::move(data));
}

} // namespace bw
