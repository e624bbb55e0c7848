#include "core/transform/MoveElements.h"

#include "core/document/ReplaceMesh.h"
#include "core/mesh/Topology.h"
#include "core/transform/Extent.h"

#include <unordered_map>

namespace bw {
namespace {

/// Ascending.
std::vector<VertexId> verticesOfElements(const Mesh& mesh, ElementKind kind,
                                         const std::vector<Index>& ids)
{
    if (kind == ElementKind::Vertex)
        return ids;
    std::vector<VertexId> vertices;
    const auto topology = kind == ElementKind::Edge ? mesh.topology() : nullptr;
    for (const Index id : ids)
        if (topology)
            std::ranges::copy(topology->edge(id), std::back_inserter(vertices));
        else
            std::ranges::copy(mesh.loop(id), std::back_inserter(vertices));
    std::ranges::sort(vertices);
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
    return vertices;
}

/// The changes to one mesh, which several instances may ask for.
struct MovingMesh {
    const Entity* entity;
    MeshData data;
    /// Ascending.
    std::vector<VertexId> moved;
};

Status moveVertices(MovingMesh& mesh, const Entity& instance, std::span<const VertexId> vertices,
                    const Motion& motion)
{
    if (Status invertible = checkInvertible(instance); !invertible)
        return invertible;
    const Motion local = motion.inSpaceOf(instance.transform);
    const auto earlier = std::ssize(mesh.moved);
    for (const VertexId vertex : vertices) {
        if (std::binary_search(mesh.moved.begin(), mesh.moved.begin() + earlier, vertex))
            continue;
        const Vec3 position = local(instance.mesh.position(vertex));
        if (!withinLimits(position) || !withinLimits(transformPoint(instance.transform, position)))
            return failure("\"%1\" would reach further than %2 m from the origin. Keep it nearer.",
                           instance.name, MaxCoordinate);
        if (position != instance.mesh.position(vertex))
            mesh.data.positions.set(vertex, position);
        mesh.moved.push_back(vertex);
    }
    std::inplace_merge(mesh.moved.begin(), mesh.moved.begin() + earlier, mesh.moved.end());
    return {};
}

/// The mesh with its moved faces turned over, unless some are joined to what stayed behind.
std::optional<Mesh> withPiecesTurnedOver(const MovingMesh& moving)
{
    const Mesh& mesh = moving.entity->mesh;
    std::vector<bool> moved(mesh.vertexCount());
    for (const VertexId vertex : moving.moved)
        moved[vertex] = true;
    MeshData data = moving.data;
    for (FaceId face = 0; face < mesh.faceCount(); ++face) {
        const FaceLoop loop = mesh.loop(face);
        const auto count = std::ranges::count_if(loop, [&](VertexId at) { return moved[at]; });
        if (count != 0 && count != loop.size())
            return std::nullopt;
        for (Index at = 1; at < count; ++at)
            data.corners.set(mesh.firstCorner(face) + at, loop[loop.size() - at]);
    }
    return Mesh(std::move(data));
}

Selection sameEdges(const Selection& edges, const Scene& before, const Scene& after)
{
    std::vector<Selection::Item> items(edges.items().begin(), edges.items().end());
    for (auto& [entity, ids] : items) {
        const auto old = before.entity(entity).mesh.topology();
        const auto now = after.entity(entity).mesh.topology();
        for (Index& id : ids)
            id = now->edgeBetween(old->edge(id)[0], old->edge(id)[1]).value_or(id);
    }
    return {ElementKind::Edge, std::move(items)};
}

} // namespace

Selection verticesOf(const Scene& scene, const Selection& selection)
{
    if (selection.kind() == ElementKind::Vertex)
        return selection;
    std::vector<Selection::Item> items;
    for (const auto& [id, ids] : selection.items())
        items.push_back({id, verticesOfElements(scene.entity(id).mesh, selection.kind(), ids)});
    return {ElementKind::Vertex, std::move(items)};
}

Box elementBounds(const Scene& scene, const Selection& selection)
{
    Box bounds;
    for (const auto& [id, ids] : selection.items()) {
        const Entity& entity = scene.entity(id);
        for (const VertexId vertex : verticesOfElements(entity.mesh, selection.kind(), ids))
            bounds.add(transformPoint(entity.transform, entity.mesh.position(vertex)));
    }
    return bounds;
}

Result<Selection> moveElements(Scene& scene, const Selection& selection, const Motion& motion)
{
    const Scene before = scene;
    std::vector<MovingMesh> meshes;
    std::unordered_map<Stamp, std::size_t> placeOfLink;
    for (const auto& [id, ids] : selection.items()) {
        const Entity& entity = before.entity(id);
        const std::size_t place =
            entity.link == Stamp::None
                ? meshes.size()
                : placeOfLink.try_emplace(entity.link, meshes.size()).first->second;
        if (place == meshes.size())
            meshes.push_back({&entity, entity.mesh.data()});
        const auto vertices = verticesOfElements(entity.mesh, selection.kind(), ids);
        if (const Status moved = moveVertices(meshes[place], entity, vertices, motion); !moved)
            return moved.error();
    }

    const bool mirrored = glm::determinant(motion.linear) < 0;
    std::vector<MeshChange> changes;
    for (MovingMesh& moving : meshes) {
        const Mesh& old = moving.entity->mesh;
        if (moving.data.positions == old.data().positions)
            continue;
        const auto turnedOver = mirrored ? withPiecesTurnedOver(moving) : std::nullopt;
        changes.push_back({moving.entity->id, turnedOver
                                                  ? *turnedOver
                                                  : old.withSameTopology(std::move(moving.data))});
    }
    replaceMeshes(scene, changes);
    const bool renumbered = mirrored && selection.kind() == ElementKind::Edge;
    return renumbered ? sameEdges(selection, before, scene) : selection;
}

} // namespace bw
