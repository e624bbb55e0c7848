#include "core/select/Similar.h"

#include "core/select/Convert.h"
#include "core/select/Nearby.h"

namespace bw {

std::size_t countOfWholes(const SceneIndex& index, const Selection& selection)
{
    std::size_t count = selection.count();
    if (selection.kind() != ElementKind::Face)
        return count;
    for (const Selection::Item& item : selection.items()) {
        const PlacedEntity* entity = index.find(item.entity);
        if (entity == nullptr)
            continue;
        const Ties& ties = entity->placed.index().ties();
        const auto holds = [&](FaceId face) { return std::ranges::binary_search(item.ids, face); };
        count -= std::ranges::count_if(ties.faces(), [&](FaceId face) {
            return ties.firstPiece(face) != face && holds(face) && holds(ties.firstPiece(face));
        });
    }
    return count;
}

Selection withTiedPieces(const SceneIndex& index, const Selection& selection)
{
    if (selection.kind() != ElementKind::Face)
        return selection;
    std::vector<Selection::Item> items;
    for (const Selection::Item& item : selection.items())
        if (const PlacedEntity* entity = index.find(item.entity);
            entity != nullptr && !entity->placed.index().ties().empty())
            items.push_back({item.entity, entity->placed.index().ties().completed(item.ids)});
    if (items.empty())
        return selection;
    return selection.combined({ElementKind::Face, std::move(items)}, Combine::Add);
}

Selection withCoincident(const SceneIndex& index, const Selection& selection)
{
    if (selection.kind() != ElementKind::Vertex)
        return selection;
    IdsByEntity found;
    // Vertices exactly where a search was made need none of their own, however many pile up.
    IdsByEntity searched;
    const auto searchAt = [&](const Vec3& point, EntityId skipped) {
        const auto testCorners = [&](const PlacedEntity& entity, Index item) {
            for (const VertexId vertex : entity.placed.index().verticesOf(item, item + 1)) {
                const double gap = glm::distance(entity.placed.worldPosition(vertex), point);
                if (gap <= CoincidentWithin)
                    found[entity.id].insert(vertex);
                if (gap == 0)
                    searched[entity.id].insert(vertex);
            }
        };
        forEachPatchNear(index, {point, point}, CoincidentWithin, skipped, testCorners);
    };

    for (const Selection::Item& item : selection.items()) {
        const PlacedEntity* entity = index.find(item.entity);
        if (entity == nullptr)
            continue;
        const bool whole = item.ids.size() == entity->placed.mesh().vertexCount();
        const IdSet& done = searched[item.entity];
        for (const VertexId vertex : item.ids)
            if (!done.contains(vertex))
                searchAt(entity->placed.worldPosition(vertex),
                         whole ? item.entity : EntityId::None);
    }
    return selection.combined(selectionOf(ElementKind::Vertex, found), Combine::Add);
}

std::vector<Index> materialsOf(const Scene& scene, const Selection& selection)
{
    const Selection faces = converted(scene, selection, ElementKind::Face, Cover::Part);
    IdSet materials;
    for (const Selection::Item& item : faces.items())
        for (const FaceId face : item.ids)
            materials.insert(scene.entity(item.entity).mesh.material(face));
    return materials.ascending();
}

Selection havingMaterial(const Scene& scene, std::span<const Index> materials, ElementKind kind)
{
    const IdSet wanted(materials);
    std::vector<Selection::Item> items;
    for (const Entity* entity : scene.entities()) {
        const Mesh& mesh = entity->mesh;
        // Faces beyond the array of materials have material 0.
        const Index end = wanted.contains(0) ? mesh.faceCount() : mesh.data().materials.size();
        if (end == 0 || !scene.selectable(*entity))
            continue;
        items.push_back({entity->id, {}});
        for (FaceId face = 0; face < end; ++face)
            if (wanted.contains(mesh.material(face)) && !mesh.faceHidden(face))
                items.back().ids.push_back(face);
    }
    return converted(scene, {ElementKind::Face, std::move(items)}, kind);
}

} // namespace bw
