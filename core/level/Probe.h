#pragma once

#include "core/level/NavMesh.h"
#include "core/level/Problem.h"

namespace bw {

/// A way, in one direction, that the player's own body has walked between two pieces of floor:
/// through a tight door, up a step at the limit, along a plank, or down a drop.
struct Passage {
    Spot from;
    Spot to;
    std::vector<Vec3> corners;
};

/// A way that the player only just cannot take.
struct NearMiss {
    Spot from;
    Spot to;
    Problem problem;
    bool doorway = false;
};

/// What lies beyond the borders of one tile's floor.
struct TileProbes {
    std::vector<Passage> passages;
    std::vector<NearMiss> nearMisses;
    /// They hold while nothing in here changes.
    Box reach;
};

/// Cells are too coarse to tell a door of 68 cm from one of 72. So from every border the body
/// walks outward, and the faces themselves decide.
[[nodiscard]] TileProbes probeTile(const SceneIndex& index, const NavMesh& mesh, TileKey tile);

} // namespace bw
