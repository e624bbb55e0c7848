#pragma once

#include "core/document/Selection.h"

namespace bw {

/// Everything of `kind` that is shown and not locked. Groups are left out, since their members
/// are in.
[[nodiscard]] Selection everything(const Scene& scene, ElementKind kind);
/// What `everything` holds and `selection` does not. A selected group stands for its members.
[[nodiscard]] Selection inverted(const Scene& scene, const Selection& selection, ElementKind kind);

/// Adds what shares an edge with a selected vertex, or a vertex with a selected edge or face.
[[nodiscard]] Selection grown(const Scene& scene, const Selection& selection);
/// Drops what has such a neighbour outside the selection.
[[nodiscard]] Selection shrunk(const Scene& scene, const Selection& selection);

/// The connected pieces that the selection lies on. Faces connect across edges, the other kinds
/// through vertices. For entities, it adds their instances.
[[nodiscard]] Selection withLinked(const Scene& scene, const Selection& selection);

/// The edges round the selected faces. For any other kind, the open borders that it lies on.
[[nodiscard]] Selection borderOf(const Scene& scene, const Selection& selection);

} // namespace bw
