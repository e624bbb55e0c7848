#pragma once

#include "core/document/Scene.h"
#include "core/document/Selection.h"

namespace bw {

/// A selection of `kind` with the ids that `choose(mesh, ids)` gives for each entity's part of
/// `selection`.
template <class Choose>
[[nodiscard]] Selection perEntity(const Scene& scene, const Selection& selection, ElementKind kind,
                                  Choose choose)
{
    std::vector<Selection::Item> items;
    items.reserve(selection.items().size());
    for (const Selection::Item& item : selection.items()) {
        const Mesh& mesh = scene.entity(item.entity).mesh;
        items.push_back({item.entity, choose(mesh, std::span<const Index>(item.ids))});
    }
    return {kind, std::move(items)};
}

} // namespace bw
