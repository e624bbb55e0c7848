#pragma once

#include "core/document/Entity.h"
#include "core/document/LevelRules.h"
#include "core/math/Box.h"

namespace bw {

/// A place on the edge of a floor.
struct Brink {
    Vec3 at{0};
    /// Of unit length, in the plan, away from that floor.
    Vec2 outward{0};
    EntityId floor = EntityId::None;
};

/// A place where the level fails its player.
struct Problem {
    ProblemKind kind = ProblemKind::Step;
    Vec3 at{0};
    /// A direction from which `at` can be seen.
    Vec3 seenFrom{0, 1, 0};
    std::vector<EntityId> entities;
    /// The opening or the space in the first of those at which it lies, if any.
    EntityId part = EntityId::None;
    /// The rise, the angle, the width, the headroom, the area, the length of edge or the seconds.
    double measure = 0;
    /// Points all over a leak, a trap, a room or an overlap.
    std::vector<Vec3> extent;
    /// Where the player goes over into a leak or a trap, or the edge of a step.
    std::vector<Brink> brinks;
    /// The marker is a start that has no floor, or no room.
    bool stranded = false;
    /// The name of a timed route.
    QString route;
    /// Plain text.
    QString text;
};

} // namespace bw
