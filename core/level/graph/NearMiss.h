#pragma once

#include "core/level/Problem.h"
#include "core/level/graph/FloorGraph.h"

namespace bw {

/// A way that the player only just cannot take.
struct NearMiss {
    Spot from;
    Spot to;
    Problem problem;
    bool doorway = false;
};

/// Sends a thinner, shorter and nimbler body on from where the player is stopped. Where that
/// arrives on other floor there is a near miss, which is then measured.
class NearMissFinder {
public:
    NearMissFinder(const World& world, const FloorGraph& floor);

    /// `reach` grows round all that the answer depends on.
    void probe(const Spot& from, const Vec2& direction, std::vector<NearMiss>& into, Box& reach);

private:
    bool facesAWall(const Vec3& feet, const Vec2& direction) const;
    std::vector<Spot> joinedTo(const Spot& from) const;
    Spot crossOver(const Spot& from, Vec2 direction, Trail& trail);

    const World& m_world;
    const FloorGraph& m_floor;
    Body m_nimble;
};

} // namespace bw
