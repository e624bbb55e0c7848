#pragma once

#include "core/level/Body.h"

namespace bw {

/// What the player is told to do.
struct Steering {
    /// Along X and Z. A length of less than 1 is a slower pace.
    Vec2 direction{0};
    bool jump = false;
    bool crouch = false;
    bool sprint = false;
};

/// The player in time: a body with a pace, gravity and a jump, at a fixed step.
class Walker {
public:
    static constexpr double TickSeconds = 1.0 / 120;
    static constexpr double Gravity = 20;
    static constexpr double SprintPace = 1.7;
    static constexpr double CrouchPace = 0.5;

    /// Takes the player's sizes from the scene. Fails if there is no room, or no floor below.
    static Result<Walker> start(std::shared_ptr<const SceneIndex> index, const Vec3& feet);

    /// Carries on in another state of the level, and gets out of what has moved in.
    void follow(std::shared_ptr<const SceneIndex> index);
    void tick(const Steering& steering);

    const SceneIndex& index() const { return *m_index; }
    const Player& player() const;
    const Vec3& feet() const { return m_body.stance().feet; }
    bool grounded() const { return m_body.stance().grounded; }
    bool crouched() const { return m_body.crouched(); }
    /// Whether ticks without steering would change nothing.
    bool atRest() const { return grounded() || m_stranded; }
    /// How often the player fell out of the level and was put back at the start.
    int falls() const { return m_falls; }

private:
    explicit Walker(std::shared_ptr<const SceneIndex> index);

    bool hasFloorBelow() const;
    void fly();

    std::shared_ptr<const SceneIndex> m_index;
    Body m_body;
    Vec3 m_start{0};
    /// Upward, in metres a second.
    double m_climb = 0;
    int m_falls = 0;
    /// The floor under the start is gone too, so the player waits in the air until they move.
    bool m_stranded = false;
};

} // namespace bw
