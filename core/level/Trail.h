#pragma once

#include "core/level/Body.h"

namespace bw {

/// Where a body was after each of its strides.
using Trail = std::vector<Stance>;

/// Takes one stride, or the part of one that `by` measures. False if it gains no ground, or if a
/// body that stood leaves the floor.
bool strideOn(Body& body, const Vec2& by, Trail* trail = nullptr);
/// Strides straight towards a place in the plan. False if it stops short.
bool strideTo(Body& body, const Vec2& goal, Trail* trail = nullptr);
/// The same, and it must end at that height too.
bool strideOnto(Body& body, const Vec3& feet, Trail* trail = nullptr);

/// Whether a body that starts at `first` also gets through `corners` in short steps and a little
/// to either side. What succeeds only along one exact line is luck, and no way.
[[nodiscard]] bool isRepeatable(Body& body, const Stance& first, std::span<const Vec3> corners);

/// Both ends of a row of feet, and as few points between as a walker needs.
[[nodiscard]] std::vector<Vec3> cornersOf(std::span<const Vec3> feet, const Player& player);
[[nodiscard]] std::vector<Vec3> cornersOf(const Trail& trail, const Player& player);

} // namespace bw
