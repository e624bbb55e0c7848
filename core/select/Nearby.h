#pragma once

#include "core/document/SceneIndex.h"
#include "core/document/Selection.h"
#include "core/select/IdSet.h"

#include <unordered_map>

namespace bw {

/// Sets of elements that a search gathers across entities.
using IdsByEntity = std::unordered_map<EntityId, IdSet>;

[[nodiscard]] inline Selection selectionOf(ElementKind kind, const IdsByEntity& sets)
{
    std::vector<Selection::Item> items;
    for (const auto& [entity, ids] : sets)
        items.push_back({entity, ids.ascending()});
    return {kind, std::move(items)};
}

/// Calls `visit(entity, item)` for the patches that may lie within `reach` metres of a box in the
/// world, of every selectable entity but `skipped`.
template <class Visit>
void forEachPatchNear(const SceneIndex& index, const Box& box, double reach, EntityId skipped,
                      Visit visit)
{
    const Box wider{box.min - reach, box.max + reach};
    index.tree().forEachNear(wider, [&](Index at) {
        const PlacedEntity& entity = index.entities()[at];
        if (entity.shown && !entity.locked && entity.id != skipped)
            entity.placed.index().tree().forEachNear(wider.transformed(entity.placed.toLocal()),
                                                     [&](Index item) { visit(entity, item); });
    });
}

} // namespace bw
