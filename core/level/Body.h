#pragma once

#include "core/level/Capsule.h"
#include "core/level/World.h"

namespace bw {

/// Where the player is, and what carries them.
struct Stance {
    Vec3 feet{0};
    bool grounded = false;
    /// The height that steps are measured from: that of the last floor touched or, in the air,
    /// the highest that the feet have been.
    double footing = 0;
    // Of the last floor touched.
    Vec3 contact{0};
    double steepness = 0;
    EntityId floor = EntityId::None;
};

/// The player's capsule among the triangles of one state of the level. It knows space, not time.
/// No move is longer than the radius, and each ends clear of every face, so none passes through.
class Body {
public:
    /// `world` must outlive the body.
    Body(const World& world, const Player& player);

    const World& world() const { return *m_world; }
    const Player& player() const { return m_player; }
    const Stance& stance() const { return m_stance; }
    bool crouched() const { return m_crouched; }
    /// The longest move that `advance` and `lift` take.
    double stride() const { return m_player.radius / 4; }

    /// Stands at `feet`, or at the nearest place beside or above it that has room. False, and
    /// nothing changes, if there is none.
    bool place(const Vec3& feet);
    /// Stands on the floor at that very point, or as far beside it as walls push the body.
    bool standAt(const Vec3& floor);
    /// The same in the air, or in water.
    bool floatAt(const Vec3& feet);
    /// Goes back to where it has been.
    void resume(const Stance& stance, bool crouched = false)
    {
        m_stance = stance;
        m_crouched = crouched;
    }
    /// Carries on from where a body in an earlier state of the level was.
    void takeOver(const Body& earlier);

    /// Moves level, along the floor, up steps and along walls, as far as it can.
    void advance(const Vec2& by);
    /// Moves up or down through the air. False if it could not, or has landed.
    bool lift(double by);
    void leaveGround();
    /// Stays down where there is no room to stand.
    void setCrouched(bool crouched);

    /// True if nothing comes near the straight way between two places within a radius or two of
    /// each other. False proves nothing.
    bool hasClearWay(const Vec3& from, const Vec3& to);
    /// How squarely a direction leads into a ladder that the body touches, from -1 to 1.
    std::optional<double> towardsLadder(const Vec2& direction);
    /// Fetches the triangles in a box at once, for a body that is going to stay within it.
    std::span<const WorldFacet> gather(const Box& box);

private:
    struct Support {
        Resting rest;
        const WorldFacet* facet;
        bool walkable;
    };

    Capsule capsuleAt(const Vec3& feet) const;
    void gatherRound(const Vec3& feet);
    std::optional<Support> supportAt(const Vec2& at, const Stance& from) const;
    Stance carried(const Vec3& feet, const Stance& from) const;
    Approach nearestTo(const Capsule& capsule) const;
    std::optional<Stance> fitted(Vec3 feet, const Stance& from);

    const World* m_world;
    Player m_player;
    double m_leastUpward;
    /// The most that a floor rises in one stride.
    double m_strideRise;
    Stance m_stance;
    bool m_crouched = false;

    /// The triangles in a wide box, so that most moves ask nothing of the index, and the places
    /// among them of those in a tight one.
    std::vector<WorldFacet> m_wide;
    Box m_wideBox;
    std::vector<Index> m_near;
    Box m_nearBox;
};

} // namespace bw
