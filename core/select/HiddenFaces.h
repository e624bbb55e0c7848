#pragma once

#include "core/document/Selection.h"

namespace bw {

// Hidden faces belong to the mesh, so instances hide and show them together. A parametric shape
// stays one.

void hideFaces(Scene& scene, const Selection& faces);
/// Hides the other faces of the entities that hold `faces`.
void hideOtherFaces(Scene& scene, const Selection& faces);
void showAllFaces(Scene& scene, std::span<const EntityId> entities);

} // namespace bw
