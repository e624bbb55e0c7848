#pragma once

#include "core/level/Problem.h"
#include "core/level/Trail.h"

namespace bw {

/// Thinner, shorter and a better climber. What stops this player too is a wall, and is meant.
[[nodiscard]] Player nimbler(const Player& player);

/// The narrowest place along a trail.
struct Gap {
    Vec3 middle;
    double width;
    std::array<EntityId, 2> sides;
};

/// What the trail of a nimbler player passes, measured on the faces themselves.
struct Hindrance {
    /// The limit of the real player that it breaks, without its text. Empty if it breaks none, or
    /// several, as a window does.
    std::optional<Problem> problem;
    /// It has jambs and a lintel, so it is meant to be passed even if there is another way.
    bool doorway = false;
    std::optional<Gap> gap;
};

[[nodiscard]] Hindrance hindranceOn(const Trail& trail, const World& world, const Player& player);

} // namespace bw
