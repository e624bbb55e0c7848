#include "core/document/SceneIndex.h"

#include <tbb/parallel_for_each.h>

#include <unordered_map>

namespace bw {
namespace {

using SharedIndex = std::shared_ptr<const MeshIndex>;

/// One for each entity; instances get the same one.
std::vector<SharedIndex> meshIndexesOf(std::span<const Entity* const> entities,
                                       const SceneIndex* previous)
{
    std::vector<SharedIndex> indexes(entities.size());
    std::vector<std::size_t> lacking;
    for (std::size_t at = 0; at < entities.size(); ++at) {
        const PlacedEntity* old = previous != nullptr ? previous->find(entities[at]->id) : nullptr;
        if (old != nullptr && old->placed.mesh().stamp() == entities[at]->mesh.stamp())
            indexes[at] = old->placed.sharedIndex();
        else
            lacking.push_back(at);
    }
    if (lacking.empty())
        return indexes;

    struct Wanted {
        const Mesh* mesh;
        SharedIndex index;
        /// The entity's mesh before this change, if it had one.
        const MeshIndex* before;
    };
    std::unordered_map<Stamp, Wanted> wanted;
    for (const std::size_t at : lacking) {
        const PlacedEntity* old = previous != nullptr ? previous->find(entities[at]->id) : nullptr;
        wanted[entities[at]->mesh.stamp()] = {&entities[at]->mesh, nullptr,
                                              old != nullptr ? &old->placed.index() : nullptr};
    }
    if (previous != nullptr)
        for (const PlacedEntity& old : previous->entities())
            if (const auto found = wanted.find(old.placed.mesh().stamp()); found != wanted.end())
                found->second.index = old.placed.sharedIndex();
    tbb::parallel_for_each(wanted.begin(), wanted.end(), [](auto& entry) {
        Wanted& one = entry.second;
        if (!one.index && one.before != nullptr)
            one.index = one.before->refitted(*one.mesh);
        if (!one.index)
            one.index = std::make_shared<const MeshIndex>(*one.mesh);
    });
    for (const std::size_t at : lacking)
        indexes[at] = wanted[entities[at]->mesh.stamp()].index;
    return indexes;
}

} // namespace

SceneIndex::SceneIndex(Scene scene, const SceneIndex* previous) : m_scene(std::move(scene))
{
    auto entities = m_scene.entities();
    std::erase_if(entities, [](const Entity* entity) { return entity->mesh.empty(); });
    auto indexes = meshIndexesOf(entities, previous);

    std::vector<PlacedEntity> unordered;
    unordered.reserve(entities.size());
    Box bounds;
    for (std::size_t at = 0; at < entities.size(); ++at) {
        const Entity& entity = *entities[at];
        PlacedMesh placed(std::move(indexes[at]), entity.transform);
        if (placed.vanishes())
            continue;
        const bool shown = m_scene.shown(entity);
        bounds.add(placed.bounds());
        m_shownBounds.add(shown ? placed.bounds() : Box());
        m_hasLooseParts = m_hasLooseParts || placed.index().hasLooseParts();
        unordered.push_back({entity.id, shown, m_scene.locked(entity), entity.layer,
                             m_scene.layers()[entity.layer].order, std::move(placed)});
    }

    std::vector<Index> order;
    const auto boxOf = [&](Index at) { return unordered[at].placed.bounds(); };
    m_tree = WideTree(static_cast<Index>(unordered.size()), bounds, boxOf, order);
    m_itemOfEntity.assign(unordered.empty() ? 0 : indexOf(unordered.back().id) + 1, NoIndex);
    m_entities.reserve(unordered.size());
    for (const Index at : order) {
        m_itemOfEntity[indexOf(unordered[at].id)] = static_cast<Index>(m_entities.size());
        m_entities.push_back(std::move(unordered[at]));
    }
}

const PlacedEntity* SceneIndex::find(EntityId id) const
{
    const Index item = indexOf(id) < m_itemOfEntity.size() ? m_itemOfEntity[indexOf(id)] : NoIndex;
    return item != NoIndex ? &m_entities[item] : nullptr;
}

} // namespace bw
