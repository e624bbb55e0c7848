#include "core/mesh/TopologyChange.h"

#include <algorithm>
#include <map>

namespace bw {
namespace {

/// Once more than one face in this many has changed, it is quicker to start afresh.
constexpr std::size_t FacesPerChange = 32;

EdgeEnds lowerFirst(VertexId a, VertexId b)
{
    return {std::min(a, b), std::max(a, b)};
}

FaceId faceOfCorner(const Mesh& mesh, Index corner)
{
    FaceId low = 0;
    for (FaceId high = mesh.faceCount(); high - low > 1;) {
        const FaceId middle = low + (high - low) / 2;
        (mesh.firstCorner(middle) <= corner ? low : high) = middle;
    }
    return low;
}

} // namespace

std::optional<TopologyChange> TopologyChange::between(const Topology& before, const Mesh& after)
{
    const MeshData& data = after.data();
    if (2 * data.corners.bytesBeyond(before.m_corners) >= data.corners.size() * sizeof(VertexId) ||
        data.looseEdges != before.m_looseEdges)
        return std::nullopt;
    TopologyChange change;
    change.findFaces(before, after);
    if (change.m_faces.size() * FacesPerChange > after.faceCount())
        return std::nullopt;
    change.findEdges(before, after);
    change.numberEdges(before);
    return change;
}

void TopologyChange::findFaces(const Topology& before, const Mesh& after)
{
    Index done = 0;
    after.data().corners.forEachDifference(before.m_corners, [&](Index corner) {
        if (corner < done)
            return;
        m_faces.push_back(faceOfCorner(after, corner));
        done = after.firstCorner(m_faces.back() + 1);
    });
    after.data().faceStarts.forEachDifference(before.m_faceStarts, [&](FaceId face) {
        m_faces.push_back(face - 1);
        if (face < after.faceCount())
            m_faces.push_back(face);
    });
    for (FaceId face = after.faceCount(); face + 1 < before.m_faceStarts.size(); ++face)
        m_faces.push_back(face);
    std::ranges::sort(m_faces);
    m_faces.erase(std::unique(m_faces.begin(), m_faces.end()), m_faces.end());
}

void TopologyChange::findEdges(const Topology& before, const Mesh& after)
{
    std::map<EdgeEnds, Edge> edges;
    for (const FaceId face : m_faces) {
        if (face + 1 < before.m_faceStarts.size())
            for (const EdgeId edge : before.edgesOfFace(face))
                edges.try_emplace(before.edge(edge));
        if (face >= after.faceCount())
            continue;
        const FaceLoop loop = after.loop(face);
        for (Index at = 0; at < loop.size(); ++at) {
            Edge& edge = edges[lowerFirst(loop[at], loop[(at + 1) % loop.size()])];
            edge.faces.push_back(face);
            edge.corners.push_back(after.firstCorner(face) + at);
        }
    }
    const auto old = before.edges();
    for (auto& [ends, edge] : edges) {
        edge.ends = ends;
        edge.place = static_cast<EdgeId>(std::ranges::lower_bound(old, ends) - old.begin());
        edge.existed = edge.place < old.size() && old[edge.place] == ends;
        if (edge.existed)
            for (const FaceId face : before.facesOfEdge(edge.place))
                if (!std::ranges::binary_search(m_faces, face))
                    edge.faces.push_back(face);
        std::ranges::sort(edge.faces);
        m_edges.push_back(std::move(edge));
    }
}

void TopologyChange::numberEdges(const Topology& before)
{
    std::vector<EdgeEnds> loose;
    for (const auto& [a, b] : before.m_looseEdges)
        if (touches(lowerFirst(a, b)))
            loose.push_back(lowerFirst(a, b));
    std::ranges::sort(loose);

    m_shifts = {{0, 0}};
    for (Edge& edge : m_edges) {
        const Index by = m_shifts.back().by;
        const bool exists = !edge.faces.empty() || std::ranges::binary_search(loose, edge.ends);
        edge.after = exists ? edge.place + by : NoIndex;
        if (exists != edge.existed)
            m_shifts.push_back({edge.place, exists ? by + 1 : by - 1});
    }
    m_shifts.push_back({NoIndex, 0});

    m_oldEdgeCount = before.edgeCount();
    Index shift = 0;
    for (EdgeId edge = 0; edge < m_oldEdgeCount; edge += BlockSize) {
        while (m_shifts[shift + 1].from <= edge)
            ++shift;
        m_shiftOfBlock.push_back(shift);
    }
}

bool TopologyChange::touches(const EdgeEnds& ends) const
{
    return std::ranges::binary_search(m_edges, ends, {}, &Edge::ends);
}

void TopologyChange::renumber(std::span<EdgeId> edges) const
{
    std::ranges::for_each(edges, Renumbering(*this));
}

} // namespace bw
