#pragma once

#include "core/transform/MoveEntities.h"

namespace bw {

class SceneIndex;

enum class BoxSide : std::uint8_t { Min, Centre, Max };

/// Puts that side of each assembly at `to` along an axis, or else at that side of them all.
Status align(Scene& scene, std::span<const Assembly> assemblies, int axis, BoxSide side,
             std::optional<double> to);

/// Spaces assemblies along an axis, in the order of their centres. With no `gap` the first and the
/// last stay and the gaps become equal; with one, only the first stays.
Status distribute(Scene& scene, std::span<const Assembly> assemblies, int axis,
                  std::optional<double> gap);

/// Stands the bounds of each assembly on the highest shown surface that lies under them and below
/// their middle, or else on the ground, at height 0. Those dropped together stack. `index` is that
/// of the scene as it is.
Status dropToFloor(Scene& scene, const SceneIndex& index, std::span<const Assembly> assemblies);

} // namespace bw
