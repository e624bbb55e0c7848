#include "core/mesh/Ties.h"

#include "core/mesh/Measures.h"

#include <unordered_map>

namespace bw {
namespace {

/// Both as a slope. They allow for rounding, and for no bend that could be seen.
constexpr double MostWarpOfPiece = 1e-5;
constexpr double MostBendAtTie = 1e-4;

/// Zero for a face that is warped.
Vec3 normalIfFlat(const Mesh& mesh, FaceId face)
{
    const Vec3 normal = faceNormal(mesh, face);
    const Vec3& origin = mesh.position(mesh.loop(face)[0]);
    double height = 0;
    double reach = 0;
    for (const VertexId vertex : mesh.loop(face)) {
        height = std::max(height, std::abs(glm::dot(normal, mesh.position(vertex) - origin)));
        reach = std::max(reach, largestMagnitude(mesh.position(vertex) - origin));
    }
    return height <= MostWarpOfPiece * reach ? normal : Vec3(0);
}

void sortOnceEach(std::vector<Index>& ids)
{
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

} // namespace

Ties::Ties(const Mesh& mesh)
{
    if (mesh.data().ties.empty())
        return;
    m_topology = mesh.topology();
    // One long face may have a tie to each of many holes.
    std::unordered_map<FaceId, Vec3> normals;
    const auto normalOf = [&](FaceId face) {
        const auto [known, isNew] = normals.try_emplace(face);
        if (isNew)
            known->second = normalIfFlat(mesh, face);
        return known->second;
    };
    forEachListedTie(mesh, [&](VertexId from, VertexId to) {
        const auto edge = m_topology->edgeBetween(from, to);
        if (!edge)
            return;
        const auto faces = m_topology->facesOfEdge(*edge);
        if (faces.size() == 2 && sameAttributes(mesh, faces[0], mesh, faces[1]) &&
            normalOf(faces[0]) != Vec3(0) &&
            glm::distance(normalOf(faces[0]), normalOf(faces[1])) <= MostBendAtTie) {
            m_edges.push_back(*edge);
            m_faces.insert(m_faces.end(), faces.begin(), faces.end());
        }
    });
    sortOnceEach(m_edges);
    sortOnceEach(m_faces);
    findPieces();
}

void Ties::findPieces()
{
    const auto placeOf = [&](FaceId face) {
        return static_cast<std::size_t>(std::ranges::lower_bound(m_faces, face) - m_faces.begin());
    };
    // Both ways for each tie, and sorted, so that the sides of a face need not be searched.
    std::vector<std::pair<FaceId, FaceId>> links;
    links.reserve(2 * m_edges.size());
    for (const EdgeId edge : m_edges) {
        const auto faces = m_topology->facesOfEdge(edge);
        links.insert(links.end(), {{faces[0], faces[1]}, {faces[1], faces[0]}});
    }
    std::ranges::sort(links);
    std::vector<bool> reached(m_faces.size());
    const auto reach = [&](FaceId face) {
        if (auto seen = reached[placeOf(face)]; !seen) {
            m_pieces.push_back(face);
            seen = true;
        }
    };
    m_runs.resize(m_faces.size());
    for (const FaceId start : m_faces) {
        const auto first = static_cast<Index>(m_pieces.size());
        reach(start);
        for (Index at = first; at < m_pieces.size(); ++at)
            for (auto link = std::ranges::lower_bound(links, std::pair(m_pieces[at], FaceId{0}));
                 link != links.end() && link->first == m_pieces[at]; ++link)
                reach(link->second);
        const auto run = std::span(m_pieces).subspan(first);
        std::ranges::sort(run);
        for (const FaceId piece : run)
            m_runs[placeOf(piece)] = {first, static_cast<Index>(run.size())};
    }
}

std::span<const FaceId> Ties::piecesWith(FaceId face) const
{
    const auto found = std::ranges::lower_bound(m_faces, face);
    if (found == m_faces.end() || *found != face)
        return {};
    const auto [first, count] = m_runs[static_cast<std::size_t>(found - m_faces.begin())];
    return std::span(m_pieces).subspan(first, count);
}

std::vector<FaceId> Ties::completed(std::vector<FaceId> faces) const
{
    if (empty())
        return faces;
    for (FaceId& face : faces)
        face = firstPiece(face);
    sortOnceEach(faces);
    std::vector<FaceId> all;
    for (const FaceId face : faces)
        forEachPiece(face, [&](FaceId piece) { all.push_back(piece); });
    std::ranges::sort(all);
    return all;
}

} // namespace bw
