#include "core/ops/VertexOps.h"
#include "core/ops/editing/MeshEditor.h"

#include <algorithm>
#include <vector>

namespace bw {

Result<MeshEdit> extrudeVertices(const Mesh& mesh, const Mat4& toWorld, Ids vertices,
                                 const Vec3& offset)
{
    MeshEditor editor(mesh, toWorld);
    std::vector<EdgeEnds> edges = editor.looseEdges();
    std::vector<VertexId> made;
    for (const VertexId vertex : vertices) {
        made.push_back(editor.addVertexBeside(vertex, editor.vectorFromWorld(offset)));
        edges.push_back({vertex, made.back()});
    }
    editor.setLooseEdges(std::move(edges));
    return editor.finishWithVertices(made);
}

Result<MeshEdit> traceEdges(const Mesh& mesh, const Mat4& toWorld, VertexId from,
                            std::span<const Vec3> points)
{
    constexpr double SamePlace = 1e-6;
    MeshEditor editor(mesh, toWorld);
    std::vector<EdgeEnds> edges = editor.looseEdges();
    const auto liesAt = [&](VertexId vertex, const Vec3& point) {
        return vertex != NoIndex && glm::distance(editor.point(vertex), point) < SamePlace;
    };
    VertexId first = NoIndex;
    for (std::size_t at = 0; at < points.size(); ++at) {
        const Vec3 point = editor.pointFromWorld(points[at]);
        if (liesAt(from, point))
            continue;
        const bool last = at + 1 == points.size();
        VertexId next = last && liesAt(first, point) ? first : NoIndex;
        for (VertexId vertex = 0; last && next == NoIndex && vertex < mesh.vertexCount(); ++vertex)
            next = liesAt(vertex, point) ? vertex : NoIndex;
        const bool joined = next != NoIndex && std::ranges::count(edges, EdgeEnds{next, from}) > 0;
        next = next != NoIndex ? next : editor.addVertex(point);
        if (from != NoIndex && !joined)
            edges.push_back({from, next});
        first = first != NoIndex ? first : next;
        from = next;
    }
    editor.setLooseEdges(std::move(edges));
    return editor.finishWithVertices({&from, 1});
}

} // namespace bw
