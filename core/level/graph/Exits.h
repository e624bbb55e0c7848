#pragma once

#include "core/level/graph/Manoeuvre.h"
#include "core/level/graph/NearMiss.h"

namespace bw {

/// A way from a node to one that is no neighbour.
struct Exit {
    enum class Verdict : std::uint8_t { Untried, Holds, Fails };

    Attempt attempt;
    Spot to;
    Move move = Move::Drop;
    /// For the search: an estimate, and no measurement.
    double seconds = 0;
    /// See `Outcome::awkward`.
    bool awkward = false;
    /// Where a drop leaves the floor.
    Brink brink;
    /// Most jumps are never needed, so they are tried when they are. Ask `Survey::holds`.
    mutable Verdict verdict = Verdict::Untried;
};

/// What lies beyond the rim of a region.
struct Exits {
    /// In the order of the nodes that they leave.
    std::vector<Exit> ways;
    /// Where the player falls out of the level.
    std::vector<Brink> leaks;
    /// Whether a hazard can be reached.
    bool deadly = false;
    std::vector<NearMiss> nearMisses;
    /// They hold while nothing in here changes.
    Box reach;
};

/// Without any move, a fall of more than this many of the player's heights is no way down.
inline constexpr double DeepestDrop = 5;

[[nodiscard]] Exits exitsOf(const std::shared_ptr<const World>& world, const FloorGraph& floor,
                            Index region);

} // namespace bw
