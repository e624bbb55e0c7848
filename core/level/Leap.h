#pragma once

#include "core/level/Walker.h"

namespace bw {

/// How far from their take-off, at that speed, a player still catches an edge that is `rise`
/// higher. Negative if it is too high.
[[nodiscard]] double leapReach(const Player& player, double speed, double rise);
/// A jump begins this far before the edge, in radii, since nobody hits it exactly.
inline constexpr double TakeOffLeeway = 0.125;

/// Steering for a flight at `speed` that stops over a goal.
[[nodiscard]] Steering steeringTo(const Walker& walker, const Vec2& goal, double speed);

/// A jump from the edge of one floor to the nearest edge of the next.
struct Leap {
    Vec3 from{0};
    Vec3 to{0};
    /// Whether the floor falls away in between. If not, it is a jump up onto a ledge.
    bool gap = false;
    /// By how much the best jump clears it, or falls short if negative.
    double margin = 0;
    /// The margin is a height, and not a distance.
    bool upward = false;
    /// It takes a run.
    bool run = false;
    /// The walker got there. It may not in spite of the margin, as under a ceiling.
    bool made = false;
    /// The feet.
    std::vector<Vec3> arc;
};

/// The next gap or ledge that a player meets from `feet` within `reach`, in that direction.
[[nodiscard]] std::optional<Leap> leapAlong(const std::shared_ptr<const World>& world,
                                            const Vec3& feet, const Vec2& direction, double reach);
/// The shortest way over a gap whose edge is near `feet` or, with `ledges`, up a ledge.
[[nodiscard]] std::optional<Leap> leapNear(const std::shared_ptr<const World>& world,
                                           const Vec3& feet, bool ledges);

} // namespace bw
