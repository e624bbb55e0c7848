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
    /// From -1 to 1: swims down or up. Below 0 it also leads down a ladder.
    double rise = 0;
};

/// The player in time: a body with a pace, gravity and a jump, at a fixed step.
class Walker {
public:
    static constexpr double TickSeconds = 1.0 / 120;
    static constexpr double SprintPace = 1.7;
    static constexpr double CrouchPace = 0.5;
    static constexpr double SwimPace = 0.7;
    static constexpr double ClimbPace = 0.6;
    /// How long a player stands still on a lift before it starts.
    static constexpr double LiftWaitSeconds = 0.3;

    /// What has happened to the player, counted from the start of the walk.
    struct Events {
        /// They fell out of the level, or met a hazard, and were put back at the start.
        int falls = 0;
        int deaths = 0;
        int teleports = 0;
        int pads = 0;
        int lifts = 0;

        bool operator==(const Events&) const = default;
    };

    /// Nowhere yet: call `resume`.
    explicit Walker(std::shared_ptr<const World> world);
    /// Takes the player's sizes from the scene. Fails if there is no room, or no floor below.
    static Result<Walker> start(std::shared_ptr<const SceneIndex> index, const Vec3& feet);
    /// Begins anew, at rest, where a body has been.
    void resume(const Stance& stance, bool crouched = false);
    /// Carries on in another state of the level, and gets out of what has moved in.
    void follow(std::shared_ptr<const SceneIndex> index);
    void tick(const Steering& steering);

    const World& world() const { return *m_world; }
    const SceneIndex& index() const { return m_world->index(); }
    const Player& player() const { return m_world->player(); }
    /// For trying places out. Call `resume` afterwards.
    Body& body() { return m_body; }
    const Stance& stance() const { return m_body.stance(); }
    const Vec3& feet() const { return stance().feet; }
    bool grounded() const { return stance().grounded; }
    bool crouched() const { return m_body.crouched(); }
    bool swimming() const { return m_swimming; }
    bool climbing() const { return m_climbing; }
    bool riding() const { return m_ride.has_value(); }
    bool rising() const { return m_climb > 0; }
    /// Whether ticks without steering would change nothing.
    bool atRest() const;
    const Events& events() const { return m_events; }
    /// The way that the last teleport left them looking.
    const Vec3& facing() const { return m_facing; }

private:
    struct Ride {
        Stance end;
        double speed;
    };

    bool hasFloorBelow() const;
    bool rideLift(const Steering& steering);
    void chooseClimb(const Steering& steering);
    void rise(double by);
    void fly();
    void meetTriggers();
    void respawn();

    std::shared_ptr<const World> m_world;
    Body m_body;
    Vec3 m_start{0};
    /// Upward, in metres a second.
    double m_climb = 0;
    /// What a jump pad has given them, until they land.
    Vec2 m_thrown{0};
    Vec3 m_facing{0};
    Events m_events;
    std::optional<Ride> m_ride;
    /// Negative after a ride, until they move.
    double m_stillSeconds = 0;
    bool m_swimming = false;
    bool m_climbing = false;
    bool m_onPad = false;
    /// A teleport has put them into another, which waits until they have left it.
    bool m_arrived = false;
    /// The floor under the start is gone too, so the player waits in the air until they move.
    bool m_stranded = false;
};

/// Upward, at the start of a jump.
[[nodiscard]] double jumpSpeedOf(const Player& player);
/// How far a swimmer's feet rise above where they float, as they get out of the water.
[[nodiscard]] double waterJumpOf(const Player& player);
/// The pace of a running jump: a sprint, up to 10 m/s, which is already a run in any game.
[[nodiscard]] double runSpeedOf(const Player& player);

} // namespace bw
