#pragma once

#include "core/level/Problem.h"
#include "core/level/Walker.h"
#include "core/level/graph/FloorGraph.h"

namespace bw {

enum class Move : std::uint8_t { Walk, Drop, Jump, Crouch, Climb, Swim, Door, Lift, Teleport, Pad };
/// As replies spell them, in the order of `Move`.
inline constexpr std::array MoveNames{"walk", "drop", "jump", "crouch",   "climb",
                                      "swim", "door", "lift", "teleport", "pad"};

/// How the player gets to the next point of a way.
struct Leg {
    Move move = Move::Walk;
    Vec3 to{0};
    /// The direction in which to push against a ladder, or to go on into a teleport or a pad.
    Vec2 aim{0};
    /// After a pad, the steering from the top of the arc on.
    Vec2 steer{0};
    bool run = false;
    bool crouch = false;
};

/// Something to try from a node, other than a walk to its neighbour.
struct Attempt {
    Spot from;
    /// A drop walks on, off an edge or into a trigger.
    Move move = Move::Drop;
    /// With none, it ends wherever it may.
    Spot target;
    Vec2 aim{0};
    Vec2 steer{0};
};

/// What came of it, when the walker made it against the real faces.
struct Outcome {
    enum class End : std::uint8_t { Arrived, Blocked, Astray, FellOut, Died };

    End end = End::Astray;
    Spot to;
    /// The most telling of its moves.
    Move move = Move::Walk;
    std::vector<Leg> legs;
    /// The feet, at each tick.
    std::vector<Vec3> trace;
    double seconds = 0;
    /// Where the floor was left.
    Brink brink;
    /// How far it fell from there, unless into water.
    double depth = 0;
    /// A drop that winds, squeezes or slides, and so is hard to make again.
    bool awkward = false;
};

[[nodiscard]] Outcome perform(const Attempt& attempt, const FloorGraph& floor, Walker& walker);

} // namespace bw
