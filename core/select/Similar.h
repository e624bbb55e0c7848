#pragma once

#include "core/document/Selection.h"

namespace bw {

class SceneIndex;

/// Points this close in the world, in metres, are in one place.
inline constexpr double CoincidentWithin = 1e-5;

/// Adds the vertices of any selectable entity that lie where a selected vertex does. Selections
/// of other kinds stay as they are.
[[nodiscard]] Selection withCoincident(const SceneIndex& index, const Selection& selection);

/// Adds the faces that are tied to selected ones. Selections of other kinds stay as they are.
[[nodiscard]] Selection withTiedPieces(const SceneIndex& index, const Selection& selection);

/// How many elements the artist sees in it: faces that are tied together count as one.
[[nodiscard]] std::size_t countOfWholes(const SceneIndex& index, const Selection& selection);

/// Spreads selected faces over the flat areas that they are part of: across edges, and on to
/// other entities whose faces touch them, while a face looks the same way within `degrees`.
[[nodiscard]] Selection withCoplanar(const SceneIndex& index, const Selection& faces,
                                     double degrees);

/// The materials of the selected faces or entities, ascending.
[[nodiscard]] std::vector<Index> materialsOf(const Scene& scene, const Selection& selection);
/// The faces that have one of `materials`, or for the kind `Entity`, the entities with such a face.
[[nodiscard]] Selection havingMaterial(const Scene& scene, std::span<const Index> materials,
                                       ElementKind kind);

} // namespace bw
