#pragma once

#include "core/document/Scene.h"

// A door through two walls that stand back to back is one opening in each. They are twins.

namespace bw {

/// Whether it is a box that a live boolean subtracts. Its own Z runs through the wall.
[[nodiscard]] bool isOpening(const Scene& scene, const Entity& entity);

/// The opening, and those that cut the same hole through other walls. Oldest first.
[[nodiscard]] std::vector<EntityId> twinsOf(const Scene& scene, const Entity& opening);

/// Where an opening was moved, resized or deleted without its wall, does the same to its twins.
void keepTwinsTogether(Scene& scene, const Scene& before);

} // namespace bw
