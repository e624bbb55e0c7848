#pragma once

#include "core/level/Body.h"

namespace bw {

/// Where a body was after each of its strides.
using Trail = std::vector<Stance>;

/// A fall of more than this many of the player's heights does not count as a way down.
inline constexpr double DeepestDrop = 5;

/// Takes one stride, or the part of one that `by` measures, and drops straight down if that leaves
/// the floor. False if it gains no ground, or if there is nothing to land on.
bool strideOn(Body& body, const Vec2& by, Trail& trail);
/// Strides straight towards a place in the plan. False if it stops short.
bool strideTo(Body& body, const Vec2& goal, Trail& trail);

/// Whether a body that starts as `trail` does also gets through its `corners` in short steps and a
/// little to either side. What succeeds only along one exact line is luck, and no way.
[[nodiscard]] bool isRepeatable(Body& body, const Trail& trail, std::span<const Vec3> corners);

/// The feet along a trail: both ends, and as few points between as a walker needs.
[[nodiscard]] std::vector<Vec3> cornersOf(const Trail& trail, const Player& player);

} // namespace bw
