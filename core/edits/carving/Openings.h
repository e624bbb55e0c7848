#pragma once

#include "core/document/Scene.h"

namespace bw {

/// Whether it is a box that a live boolean subtracts. Its own Z runs through the wall.
[[nodiscard]] bool isOpening(const Scene& scene, const Entity& entity);

/// The opening, and those that cut the same hole through other walls. Oldest first.
[[nodiscard]] std::vector<EntityId> twinsOf(const Scene& scene, const Entity& opening);

} // namespace bw
