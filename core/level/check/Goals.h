#pragma once

#include "core/level/graph/Survey.h"

namespace bw {

/// A marker that the player has to get to.
struct Goal {
    EntityId marker;
    Vec3 at;
    /// The regions from which they would touch it.
    std::vector<Index> regions;
};

/// The starts, triggers, pickups, and notes that stand on a floor, which cannot be reached.
[[nodiscard]] std::vector<Goal> missedGoals(const Survey& survey);

} // namespace bw
