#include "core/mesh/Topology.h"

#include <algorithm>

namespace bw {

Topology::Topology(const Mesh& mesh) : m_faceStarts(mesh.data().faceStarts)
{
    findEdges(mesh);
    m_vertexEdges = Buckets<EdgeId>(mesh.vertexCount(), [&](auto add) {
        for (EdgeId id = 0; id < edgeCount(); ++id) {
            add(m_edges[id][0], id);
            add(m_edges[id][1], id);
        }
    });
    m_edgeFaces = Buckets<FaceId>(edgeCount(), [&](auto add) {
        for (FaceId face = 0; face < mesh.faceCount(); ++face)
            for (const EdgeId id : edgesOfFace(face))
                add(id, face);
    });
}

void Topology::findEdges(const Mesh& mesh)
{
    struct Side {
        VertexId higher;
        Index corner;
    };
    // Bucketing on the lower vertex is ten times faster than a hash map, and gives a fixed order.
    Buckets<Side> sides(mesh.vertexCount(), [&](auto add) {
        const auto addSide = [&](VertexId from, VertexId to, Index corner) {
            add(std::min(from, to), Side{std::max(from, to), corner});
        };
        const auto& corners = mesh.data().corners;
        for (FaceId face = 0; face < mesh.faceCount(); ++face) {
            const Index first = mesh.firstCorner(face);
            const Index last = mesh.firstCorner(face + 1) - 1;
            for (Index corner = first; corner <= last; ++corner)
                addSide(corners[corner], corners[corner == last ? first : corner + 1], corner);
        }
        for (const EdgeEnds& loose : mesh.data().looseEdges)
            addSide(loose[0], loose[1], NoIndex);
    });

    m_sides.resize(mesh.data().corners.size());
    m_edges.reserve(mesh.vertexCount() + mesh.faceCount());
    for (VertexId lower = 0; lower < mesh.vertexCount(); ++lower) {
        std::ranges::sort(sides[lower], {}, &Side::higher);
        VertexId previous = NoIndex;
        for (const Side& side : sides[lower]) {
            if (side.higher != previous)
                m_edges.push_back({lower, side.higher});
            previous = side.higher;
            if (side.corner != NoIndex)
                m_sides[side.corner] = edgeCount() - 1;
        }
    }
}

std::optional<EdgeId> Topology::edgeBetween(VertexId from, VertexId to) const
{
    if (edgesAtVertex(from).size() > edgesAtVertex(to).size())
        std::swap(from, to);
    for (const EdgeId id : edgesAtVertex(from))
        if (otherEnd(id, from) == to)
            return id;
    return std::nullopt;
}

bool edgeHidden(const Mesh& mesh, const Topology& topology, EdgeId edge)
{
    const auto faces = topology.facesOfEdge(edge);
    return !faces.empty() &&
           std::ranges::all_of(faces, [&](FaceId face) { return mesh.faceHidden(face); });
}

bool vertexHidden(const Mesh& mesh, const Topology& topology, VertexId vertex)
{
    const auto edges = topology.edgesAtVertex(vertex);
    return !edges.empty() && std::ranges::all_of(edges, [&](EdgeId edge) {
        return edgeHidden(mesh, topology, edge);
    });
}

} // namespace bw
