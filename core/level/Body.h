#pragma once

#include "core/document/Player.h"
#include "core/level/Capsule.h"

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
    /// `index` must outlive the body.
    Body(const SceneIndex& index, const Player& player);

    const SceneIndex& index() const { return *m_index; }
    const Player& player() const { return m_player; }
    const Stance& stance() const { return m_stance; }
    bool crouched() const { return m_crouched; }
    /// The longest move that `advance` and `lift` take.
    double stride() const { return m_player.radius / 4; }

    /// Stands at `feet`, or at the nearest place beside or above it that has room. False, and
    /// nothing changes, if there is none.
    bool place(const Vec3& feet);
    /// The same on the floor within `reach` above or below `feet`, and nowhere else.
    bool placeOnFloor(const Vec3& feet, double reach);
    /// Goes back to where it has been.
    void resume(const Stance& stance) { m_stance = stance; }
    /// Carries on from where a body in an earlier state of the level was.
    void takeOver(const Body& earlier);

    /// Moves level, along the floor, up steps and along walls, as far as it can.
    void advance(const Vec2& by);
    /// Moves up or down through the air. False if it could not, or has landed.
    bool lift(double by);
    void leaveGround();
    /// Stays down where there is no room to stand.
    void setCrouched(bool crouched);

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

    const SceneIndex* m_index;
    Player m_player;
    double m_leastUpward;
    /// The most that a floor rises in one stride.
    double m_strideRise;
    Stance m_stance;
    bool m_crouched = false;

    /// The triangles in `m_gathered`, so that most moves ask nothing of the index.
    std::vector<WorldFacet> m_near;
    Box m_gathered;
};

} // namespace bw
