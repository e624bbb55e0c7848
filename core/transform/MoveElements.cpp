#include "core/transform/MoveElements.h"

#include "core/document/Parts.h"
#include "core/document/SetForm.h"
#include "core/mesh/Topology.h"
#include "core/ops/editing/IdMap.h"
#include "core/recipe/Descend.h"
#include "core/recipe/Provenance.h"
#include "core/recipe/Recipe.h"
#include "core/recipe/Rework.h"
#include "core/transform/Extent.h"
#include "core/transform/MoveEntities.h"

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
    /// The first of them, with the mesh as it was.
    Entity entity;
    MeshData data;
    /// Ascending.
    std::vector<VertexId> moved;
};

/// `local` is in the space of the mesh.
Status moveVertex(MovingMesh& mesh, const Entity& instance, VertexId vertex, const Motion& local)
{
    const Vec3 position = local(instance.mesh.position(vertex));
    if (!withinLimits(position) || !withinLimits(transformPoint(instance.transform, position)))
        return failure("\"%1\" would reach further than %2 m from the origin. Keep it nearer.",
                       instance.name, MaxCoordinate);
    if (position != instance.mesh.position(vertex))
        mesh.data.positions.set(vertex, position);
    return {};
}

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
        if (Status moved = moveVertex(mesh, instance, vertex, local); !moved)
            return moved;
        mesh.moved.push_back(vertex);
    }
    std::inplace_merge(mesh.moved.begin(), mesh.moved.begin() + earlier, mesh.moved.end());
    return {};
}

/// The mesh with its moved faces turned over, unless some are joined to what stayed behind.
std::optional<Mesh> withPiecesTurnedOver(const MovingMesh& moving)
{
    const Mesh& mesh = moving.entity.mesh;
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

/// Whole pieces that a mirror has turned inside out are turned back, in the mesh that they are
/// from.
std::optional<Form> withPiecesMirrored(const MovingMesh& moving, const Motion& motion)
{
    const Entity& entity = moving.entity;
    if (!entity.isBody() || !withPiecesTurnedOver(moving))
        return std::nullopt;
    const Descent descent = descend(entity.form(), ElementKind::Vertex, moving.moved,
                                    entity.transform, {.freezeCarving = true, .joinSeams = false});
    MovingMesh own{{.transform = entity.transform * descent.placing, .mesh = descent.mesh},
                   descent.mesh.data()};
    const auto turned = moveVertices(own, own.entity, descent.ids, motion)
                            ? withPiecesTurnedOver(own)
                            : std::nullopt;
    const auto edited = turned ? descent.ascend({*turned}) : Error();
    return edited ? std::optional(edited->form) : std::nullopt;
}

/// What a move of some of a mesh's vertices makes of its entity.
Result<Form> formAfter(const MovingMesh& moving, const Motion& motion)
{
    if (auto form =
            glm::determinant(motion.linear) < 0 ? withPiecesMirrored(moving, motion) : std::nullopt)
        return *form;
    const Entity& entity = moving.entity;
    return reworked(entity.form(), entity.mesh.withSameTopology(moving.data), entity.transform,
                    Effort::Light);
}

bool isAllOf(const Entity& entity, ElementKind kind, std::span<const Index> ids,
             std::span<const VertexId> vertices)
{
    return vertices.size() == entity.mesh.vertexCount() ||
           (kind == ElementKind::Face && ids.size() == entity.mesh.faceCount());
}

/// The owner's elements decide, since a marquee takes the outlines of its parts along with them.
bool ownerIsSelected(const Scene& scene, const Selection& selection, const Entity& entity)
{
    const Entity* owner = ownerOf(scene, entity);
    return owner != nullptr &&
           (selection.holds(owner->id) || ownerIsSelected(scene, selection, *owner));
}

/// Moves the entities of which all is selected as entities, and returns all that went with them.
Result<std::vector<EntityId>> moveWholes(Scene& scene, const Selection& selection,
                                         const Motion& motion)
{
    // Flattening is for vertices only.
    const std::vector<EntityId> wholes = std::abs(glm::determinant(motion.linear)) > 1e-9
                                             ? wholesAmong(scene, selection).entities()
                                             : std::vector<EntityId>();
    std::vector<EntityId> members;
    for (const Assembly& assembly :
         wholes.empty() ? std::vector<Assembly>() : assembliesOf(scene, wholes)) {
        if (const Status moved = moveAssembly(scene, assembly, motion); !moved)
            return moved.error();
        std::ranges::copy(assembly.members, std::back_inserter(members));
    }
    std::ranges::sort(members);
    return members;
}

/// The same elements in meshes that have been renumbered, found by where the move has put them.
Selection renumbered(const Selection& selection, const Scene& before, const Scene& after,
                     const std::unordered_map<Stamp, Mesh>& moved)
{
    std::vector<Selection::Item> items(selection.items().begin(), selection.items().end());
    bool any = false;
    for (auto& [id, ids] : items) {
        const Entity* now = after.find(id);
        const Mesh& old = before.entity(id).mesh;
        if (now == nullptr || ids.empty() || now->mesh.topologyStamp() == old.topologyStamp())
            continue;
        any = true;
        const auto found = moved.find(old.stamp());
        // A piece that was only turned over keeps all ids but those of its edges.
        if (found != moved.end() && selection.kind() != ElementKind::Edge &&
            now->mesh.data().positions == found->second.data().positions &&
            now->mesh.data().faceStarts == old.data().faceStarts)
            continue;
        ids = ElementFinder(found != moved.end() ? found->second : old, selection.kind(), ids)
                  .foundIn(now->mesh);
    }
    return any ? Selection(selection.kind(), std::move(items)) : selection;
}

Result<Selection> takeMoves(Scene& scene, const Scene& before, const Selection& selection,
                            std::span<const MovingMesh> meshes, const Motion& motion)
{
    std::vector<FormChange> changes;
    std::unordered_map<Stamp, Mesh> moved;
    for (const MovingMesh& moving : meshes) {
        const Mesh& old = moving.entity.mesh;
        if (moving.data.positions == old.data().positions)
            continue;
        const auto form = formAfter(moving, motion);
        if (!form)
            return failure("\"%1\": %2", moving.entity.name, form.error().message);
        changes.push_back({moving.entity.id, *form});
        moved.emplace(old.stamp(), old.withSameTopology(moving.data));
    }
    setForms(scene, changes);
    return renumbered(selection, before, scene, moved);
}

/// The place in `meshes` of the one that an entity shares with its instances. It is added if new.
std::size_t placeOfMesh(const Entity& entity, std::vector<MovingMesh>& meshes,
                        std::map<std::pair<Stamp, Stamp>, std::size_t>& placeOfInstances)
{
    const std::size_t place =
        entity.link == Stamp::None
            ? meshes.size()
            : placeOfInstances.try_emplace({entity.link, entity.mesh.stamp()}, meshes.size())
                  .first->second;
    if (place == meshes.size())
        meshes.push_back({entity, entity.mesh.data()});
    return place;
}

/// The move that all the twins of a vertex follow.
struct LeadingMove {
    const Entity* instance = nullptr;
    VertexMove move{};
};

/// By the vertex of the mesh that is repeated.
void offerMoves(IdMap<LeadingMove>& leaders, const Entity& entity,
                std::span<const VertexMove> moves)
{
    // The stack of a form has been evaluated before.
    const auto origins = entity.repeats() ? evaluate(entity.recipe->stack())->vertices
                                          : std::vector<ModifiedMesh::Origin>();
    for (const VertexMove& move : moves) {
        LeadingMove& leader = leaders[origins.empty() ? move.vertex : origins[move.vertex].id];
        if (leader.instance == nullptr || move.rank > leader.move.rank + 1e-9)
            leader = {&entity, move};
    }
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
    const auto wholes = moveWholes(scene, selection, motion);
    if (!wholes)
        return wholes.error();

    std::vector<MovingMesh> meshes;
    std::map<std::pair<Stamp, Stamp>, std::size_t> placeOfInstances;
    for (const auto& [id, ids] : selection.items()) {
        const Entity& entity = before.entity(id);
        if (std::ranges::binary_search(*wholes, id) || ownerIsSelected(before, selection, entity))
            continue;
        const std::size_t place = placeOfMesh(entity, meshes, placeOfInstances);
        const auto vertices = verticesOfElements(entity.mesh, selection.kind(), ids);
        if (const Status moved = moveVertices(meshes[place], entity, vertices, motion); !moved)
            return moved.error();
    }

    return takeMoves(scene, before, selection, meshes, motion);
}

Selection wholesAmong(const Scene& scene, const Selection& selection)
{
    std::vector<Selection::Item> wholes;
    for (const auto& [id, ids] : selection.items())
        if (const Entity& entity = scene.entity(id);
            !ownerIsSelected(scene, selection, entity) &&
            isAllOf(entity, selection.kind(), ids,
                    verticesOfElements(entity.mesh, selection.kind(), ids)))
            wholes.push_back({id, ids});
    return {selection.kind(), std::move(wholes)};
}

Result<Selection> placeVertices(Scene& scene, const Selection& selection,
                                std::span<const EntityMoves> moves)
{
    const Scene before = scene;
    std::vector<MovingMesh> meshes;
    std::map<std::pair<Stamp, Stamp>, std::size_t> placeOfInstances;
    std::map<std::size_t, IdMap<LeadingMove>> leadersOfMesh;
    for (const EntityMoves& own : moves) {
        const Entity& entity = before.entity(own.entity);
        if (ownerIsSelected(before, selection, entity))
            continue;
        if (const Status invertible = checkInvertible(entity); !invertible)
            return invertible.error();
        offerMoves(leadersOfMesh[placeOfMesh(entity, meshes, placeOfInstances)], entity, own.moves);
    }
    for (const auto& [place, leaders] : leadersOfMesh)
        for (const Index origin : leaders.ids()) {
            const auto& [instance, move] = leaders.at(origin);
            const Vec3 from =
                transformPoint(instance->transform, instance->mesh.position(move.vertex));
            if (from == move.to)
                continue;
            if (const Status moved =
                    moveVertex(meshes[place], *instance, move.vertex,
                               Motion::onto(from, move.to).inSpaceOf(instance->transform));
                !moved)
                return moved.error();
        }
    return takeMoves(scene, before, selection, meshes, {});
}

} // namespace bw
