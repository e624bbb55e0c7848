#include "core/sculpt/MeshPoints.h"

#include "core/document/Parts.h"
#include "core/recipe/Recipe.h"
#include "core/select/Convert.h"
#include "core/transform/MoveElements.h"

#include <algorithm>
#include <unordered_set>

namespace bw {
namespace {

void keepFirstCopy(const Entity& entity, std::vector<VertexId>& vertices)
{
    const ModifierStack stack = entity.recipe->stack();
    Index joined = 1;
    for (const Modifier& modifier : stack.modifiers) {
        const auto onSeam = [&](const Vec3& position) {
            return glm::distance(transformPoint(modifier.step, position), position) < SeamWidth;
        };
        if (modifier.kind != ModifierKind::Mirror ||
            std::ranges::none_of(stack.base.data().positions, onSeam))
            break;
        joined *= 2;
    }
    // The stack of a form has been evaluated before.
    const auto origins = evaluate(stack)->vertices;
    std::erase_if(vertices, [&](VertexId vertex) { return origins[vertex].copy >= joined; });
}

} // namespace

Result<std::vector<MeshPoints>> pointsOf(const Scene& scene, const Selection& selection)
{
    const bool entities = selection.kind() == ElementKind::Entity;
    const Selection vertices = entities ? Selection() : verticesOf(scene, selection);
    std::vector<MeshPoints> meshes;
    std::unordered_set<Stamp> links;
    for (const EntityId id :
         entities ? withMembers(scene, selection.entities()) : selection.entities()) {
        const Entity& entity = scene.entity(id);
        const Entity* owner = ownerOf(scene, entity);
        if (!entity.isBody() || !scene.selectable(entity) ||
            (owner != nullptr && selection.holds(owner->id)))
            continue;
        const auto selected = vertices.idsOf(id);
        MeshPoints own{entity, entities ? shownIds(entity.mesh, ElementKind::Vertex)
                                        : std::vector(selected.begin(), selected.end())};
        const bool whole = entities || selected.size() == entity.mesh.vertexCount();
        if (whole && entity.link != Stamp::None && !links.insert(entity.link).second)
            continue;
        if (whole && entity.repeats())
            keepFirstCopy(entity, own.vertices);
        for (const VertexId vertex : own.vertices)
            own.points.push_back(own.startOf(vertex));
        if (!own.vertices.empty())
            meshes.push_back(std::move(own));
    }
    if (meshes.empty())
        return failure("No mesh is selected. Select an entity, or some of its vertices, edges or "
                       "faces.");
    return meshes;
}

Result<Selection> placePoints(Scene& scene, const Selection& selection,
                              std::span<const MeshPoints> meshes)
{
    std::vector<EntityMoves> moves;
    for (const MeshPoints& mesh : meshes) {
        moves.push_back({mesh.entity.id});
        for (std::size_t at = 0; at < mesh.vertices.size(); ++at)
            moves.back().moves.push_back({mesh.vertices[at], mesh.points[at]});
    }
    return placeVertices(scene, selection, moves);
}

} // namespace bw
