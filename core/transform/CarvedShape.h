#pragma once

#include "core/base/Result.h"
#include "core/document/Scene.h"

// A room with a door in it is a live boolean, but to a designer it is still a room.

namespace bw {

/// The entity if it is a parametric shape, or the shape that it is carved from, or else null.
[[nodiscard]] const Entity* shapeBehind(const Scene& scene, const Entity& entity);

/// After the base of `result`, which was `oldBase`, is built anew: an opening goes with the side
/// that it is cut in, and the inside of a hollowed box keeps its distance from each side.
Status carryCutters(Scene& scene, EntityId result, const Entity& oldBase);

} // namespace bw
