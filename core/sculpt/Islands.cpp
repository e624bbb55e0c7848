#include "core/sculpt/Islands.h"

#include "core/document/Scene.h"
#include "core/mesh/Topology.h"
#include "core/ops/editing/IdMap.h"

namespace bw {
namespace {

/// Groups ids, given a function that calls `visit` for the neighbours of one.
template <class Neighbours>
std::vector<std::vector<Index>> floodedGroups(std::span<const Index> ids, Neighbours neighboursOf)
{
    const IdList members(ids);
    std::vector<bool> met(members.size());
    std::vector<std::vector<Index>> groups;
    for (const Index seed : ids) {
        std::vector<Index> group;
        const auto visit = [&](Index id) {
            if (const Index place = members.placeOf(id); place != NoIndex && !met[place]) {
                met[place] = true;
                group.push_back(id);
            }
        };
        visit(seed);
        for (std::size_t done = 0; done < group.size();)
            neighboursOf(group[done++], visit);
        if (!group.empty())
            groups.push_back(std::move(group));
    }
    return groups;
}

std::vector<std::vector<Index>> touchingGroups(const Mesh& mesh, ElementKind kind,
                                               std::span<const Index> ids)
{
    const auto topology = mesh.topology();
    if (kind == ElementKind::Vertex)
        return joinedGroups(*topology, ids);
    if (kind == ElementKind::Edge)
        return floodedGroups(ids, [&](EdgeId edge, const auto& visit) {
            for (const VertexId end : topology->edge(edge))
                std::ranges::for_each(topology->edgesAtVertex(end), visit);
        });
    return floodedGroups(ids, [&](FaceId face, const auto& visit) {
        for (const VertexId corner : mesh.loop(face))
            for (const EdgeId edge : topology->edgesAtVertex(corner))
                std::ranges::for_each(topology->facesOfEdge(edge), visit);
    });
}

} // namespace

std::vector<std::vector<VertexId>> joinedGroups(const Topology& topology,
                                                std::span<const VertexId> vertices)
{
    return floodedGroups(vertices, [&](VertexId vertex, const auto& visit) {
        for (const EdgeId edge : topology.edgesAtVertex(vertex))
            visit(topology.otherEnd(edge, vertex));
    });
}

std::vector<Selection> islandsOf(const Scene& scene, const Selection& selection)
{
    std::vector<Selection> islands;
    for (const auto& [id, ids] : selection.items())
        for (std::vector<Index>& group :
             touchingGroups(scene.entity(id).mesh, selection.kind(), ids))
            islands.emplace_back(selection.kind(),
                                 std::vector<Selection::Item>{{id, std::move(group)}});
    return islands;
}

} // namespace bw
