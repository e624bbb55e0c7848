#include "core/mesh/Topology.h"
#include "core/ops/Modifiers.h"
#include "core/ops/editing/FaceAttributes.h"
#include "core/ops/editing/IdMap.h"

namespace bw {
namespace {

/// For each element of the base, its place in `copy`; or in an earlier one, with which it is
/// shared.
std::vector<Index> placesIn(const std::vector<ModifiedMesh::Origin>& origins, Index count,
                            Index copy)
{
    std::vector<Index> places(count, NoIndex);
    for (Index id = 0; id < origins.size() && origins[id].copy <= copy; ++id)
        places[origins[id].id] = id;
    return places;
}

/// Carries elements from one mesh to another, given where each vertex or face goes.
template <class PlaceOf>
std::vector<Index> carried(const Mesh& from, const Mesh& to, ElementKind kind, Ids ids,
                           PlaceOf placeOf)
{
    std::vector<Index> result;
    if (kind == ElementKind::Edge) {
        const auto ours = from.topology();
        const auto theirs = to.topology();
        for (const EdgeId edge : ids) {
            const VertexId one = placeOf(ours->edge(edge)[0]);
            const VertexId other = placeOf(ours->edge(edge)[1]);
            if (one != NoIndex && other != NoIndex)
                result.push_back(theirs->edgeBetween(one, other).value_or(NoIndex));
        }
    } else {
        std::ranges::transform(ids, std::back_inserter(result), placeOf);
    }
    std::erase(result, NoIndex);
    sortIds(result);
    return result;
}

const std::vector<ModifiedMesh::Origin>& originsOf(const ModifiedMesh& modified, ElementKind kind)
{
    return kind == ElementKind::Face ? modified.faces : modified.vertices;
}

} // namespace

std::vector<Index> idsInBase(const Mesh& base, const ModifiedMesh& modified, ElementKind kind,
                             Ids ids)
{
    return carried(modified.mesh, base, kind, ids,
                   [&](Index id) { return originsOf(modified, kind)[id].id; });
}

std::vector<Index> idsInCopy(const Mesh& base, const ModifiedMesh& modified, ElementKind kind,
                             Ids ids, Index copy)
{
    const auto places =
        placesIn(originsOf(modified, kind),
                 kind == ElementKind::Face ? base.faceCount() : base.vertexCount(), copy);
    return carried(base, modified.mesh, kind, ids, [&](Index id) { return places[id]; });
}

Index copyHolding(const ModifiedMesh& modified, ElementKind kind, Index id)
{
    const bool edge = kind == ElementKind::Edge;
    return originsOf(modified, kind)[edge ? modified.mesh.topology()->edge(id)[1] : id].copy;
}

Mesh baseAfterEdit(const Mesh& base, const ModifiedMesh& modified, const Mesh& edited)
{
    MeshData data = base.data();
    for (VertexId vertex = edited.vertexCount(); vertex-- > 0;)
        if (edited.position(vertex) != modified.mesh.position(vertex)) {
            const auto [id, copy] = modified.vertices[vertex];
            data.positions.set(
                id, transformPoint(glm::inverse(modified.copies[copy]), edited.position(vertex)));
        }
    for (FaceId face = edited.faceCount(); face-- > 0;)
        if (!sameAttributes(edited, face, modified.mesh, face))
            copyAttributes(data, modified.faces[face].id, edited, face,
                           glm::inverse(modified.copies[modified.faces[face].copy]));
    return base.withSameTopology(std::move(data));
}

} // namespace bw
