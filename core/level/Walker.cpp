#include "core/level/Walker.h"

#include <utility>

namespace bw {
namespace {

constexpr double FastestFall = 55;
/// How far below everything the player has left the level, in their own heights.
constexpr double LostDepth = 3;

int stridesIn(double distance, const Body& body)
{
    return static_cast<int>(std::ceil(std::abs(distance) / body.stride()));
}

} // namespace

double jumpSpeedOf(const Player& player)
{
    // The top of the arc falls between two ticks, and a ledge of just that height is made.
    constexpr double BetweenTicks = 5e-4;
    return player.jump > 0 ? std::sqrt(2 * Gravity * (player.jump + BetweenTicks)) : 0;
}

double waterJumpOf(const Player& player)
{
    return 0.75 * player.height + player.step;
}

double runSpeedOf(const Player& player)
{
    constexpr double FastestRun = 10;
    return glm::max(glm::min(player.speed * Walker::SprintPace, FastestRun), player.speed);
}

Walker::Walker(std::shared_ptr<const World> world)
    : m_world(std::move(world)), m_body(*m_world, m_world->player())
{}

Result<Walker> Walker::start(std::shared_ptr<const SceneIndex> index, const Vec3& feet)
{
    Walker walker(std::make_shared<const World>(std::move(index)));
    if (!walker.m_body.place(feet))
        return failure("The player has no room at (%1, %2, %3). Start in a more open place.",
                       feet.x, feet.y, feet.z);
    if (!walker.hasFloorBelow())
        return failure("There is no floor under (%1, %2, %3). Start above one, or draw one first.",
                       feet.x, feet.y, feet.z);
    walker.resume(Stance(walker.stance()));
    return walker;
}

void Walker::resume(const Stance& stance, bool crouched)
{
    m_body.resume(stance, crouched);
    m_start = stance.feet;
    m_climb = m_stillSeconds = 0;
    m_thrown = Vec2(0);
    m_events = {};
    m_ride.reset();
    m_climbing = m_onPad = m_arrived = m_stranded = false;
    m_swimming = !grounded() && m_world->inWater(feet());
}

void Walker::follow(std::shared_ptr<const SceneIndex> index)
{
    if (index == m_world->sharedIndex())
        return;
    m_world = std::make_shared<const World>(std::move(index));
    const Body earlier = std::exchange(m_body, Body(*m_world, player()));
    m_body.takeOver(earlier);
    m_ride.reset();
    m_stranded = m_swimming = m_climbing = false;
}

bool Walker::atRest() const
{
    if (m_ride || m_onPad ||
        (grounded() && m_stillSeconds >= 0 && m_world->liftAt(feet()) != nullptr))
        return false;
    return grounded() || m_stranded || m_swimming || m_climbing;
}

void Walker::tick(const Steering& steering)
{
    if (rideLift(steering))
        return;
    m_body.setCrouched(steering.crouch && !m_swimming && !m_climbing);
    chooseClimb(steering);
    if (m_climb > 0)
        m_body.leaveGround();
    if (!m_onPad && (grounded() || m_swimming || m_climbing))
        m_thrown = Vec2(0);

    const double pace =
        m_swimming ? SwimPace : (crouched() ? CrouchPace : (steering.sprint ? SprintPace : 1));
    const Vec2 way = (steering.direction / glm::max(glm::length(steering.direction), 1.0) *
                          (player().speed * pace) +
                      m_thrown) *
                     TickSeconds;
    const int strides = stridesIn(glm::length(way), m_body);
    for (int stride = 0; stride < strides; ++stride)
        m_body.advance(way / static_cast<double>(strides));
    m_stranded = m_stranded && strides == 0;
    // A jump that brushes a slope or an edge goes on.
    if (m_climb > 0)
        m_body.leaveGround();

    if (m_swimming || m_climbing)
        rise(m_climb * TickSeconds);
    else if (!grounded() && !m_stranded)
        fly();
    const bool wet = !grounded() && m_world->inWater(feet());
    if (m_swimming && !wet && !grounded() && steering.rise > 0.5)
        m_climb = std::sqrt(2 * Gravity * waterJumpOf(player()));
    m_swimming = wet && !m_onPad;
    m_climbing = m_climbing && !grounded();
    meetTriggers();
}

void Walker::chooseClimb(const Steering& steering)
{
    const auto ladder =
        m_world->has(Role::Ladder) ? m_body.towardsLadder(steering.direction) : std::nullopt;
    const bool pushes = ladder && *ladder > 0.5;
    const bool letsGo = m_climbing && steering.jump && !pushes;
    m_climbing = !m_onPad && !letsGo && (pushes || (m_climbing && ladder && *ladder > -0.3));
    m_swimming =
        !m_onPad && !m_climbing && (!grounded() || steering.rise > 0) && m_world->inWater(feet());
    if (m_climbing)
        m_climb = (steering.rise < 0 ? -1 : (pushes ? 1 : 0)) * ClimbPace * player().speed;
    else if (m_swimming)
        m_climb = glm::clamp(steering.rise, -1.0, 1.0) * SwimPace * player().speed;
    else if ((grounded() && !m_onPad) || letsGo)
        m_climb = steering.jump ? jumpSpeedOf(player()) : 0;
}

bool Walker::rideLift(const Steering& steering)
{
    if (m_ride) {
        Stance now = stance();
        const double left = m_ride->end.feet.y - now.feet.y;
        const double step = m_ride->speed * TickSeconds;
        now.feet.y += glm::clamp(left, -step, step);
        m_body.resume(std::abs(left) <= step ? m_ride->end : now, crouched());
        if (std::abs(left) <= step)
            m_ride.reset();
        return true;
    }
    const bool still = steering.direction == Vec2(0) && !steering.jump && grounded();
    const LevelLink* lift = still ? m_world->liftAt(feet()) : nullptr;
    if (lift == nullptr || m_stillSeconds < 0) {
        m_stillSeconds = lift == nullptr ? 0 : m_stillSeconds;
        return false;
    }
    m_stillSeconds += TickSeconds;
    if (m_stillSeconds < LiftWaitSeconds)
        return false;
    m_stillSeconds = -1;
    const Stance here = stance();
    const bool up = here.feet.y - lift->from.y < lift->to.y - here.feet.y;
    // The lower deck may lie a little under the floor.
    for (const double above : {0.0, player().step}) {
        if (!m_ride &&
            m_body.standAt({here.feet.x, (up ? lift->to : lift->from).y + above, here.feet.z})) {
            m_ride = {stance(), lift->speed};
            ++m_events.lifts;
        }
    }
    m_body.resume(here, crouched());
    return m_ride.has_value();
}

bool Walker::hasFloorBelow() const
{
    return grounded() || m_world->inWater(feet()) ||
           m_world->floorUnder(feet() + Upward * player().radius);
}

void Walker::rise(double by)
{
    const int strides = stridesIn(by, m_body);
    for (int stride = 0; stride < strides; ++stride) {
        if (!m_body.lift(by / strides)) {
            m_climb = 0;
            return;
        }
        // Water breaks a fall at its surface.
        if (by < 0 && !m_swimming && m_world->inWater(feet()))
            return;
    }
}

void Walker::fly()
{
    const double before =
        std::exchange(m_climb, glm::max(m_climb - Gravity * TickSeconds, -FastestFall));
    rise((before + m_climb) / 2 * TickSeconds);
    if (feet().y < glm::min(index().bounds().min.y, m_start.y) - LostDepth * player().height) {
        ++m_events.falls;
        respawn();
    }
}

void Walker::meetTriggers()
{
    const LevelLink* link = m_world->triggerAt(feet());
    const bool pad = link != nullptr && link->kind == LinkKind::Pad;
    m_events.pads += pad && !m_onPad ? 1 : 0;
    m_onPad = pad;
    m_arrived = m_arrived && link != nullptr;
    if (pad) {
        const Vec3 velocity = link->velocityAt(feet());
        m_thrown = inPlan(velocity);
        m_climb = velocity.y;
    } else if (link != nullptr && !m_arrived && m_body.place(link->to)) {
        ++m_events.teleports;
        m_facing = link->heading;
        m_climb = 0;
        m_thrown = Vec2(0);
        m_arrived = true;
        m_swimming = m_climbing = false;
    } else if (m_world->inHazard(feet()) && !m_world->inHazard(m_start)) {
        ++m_events.deaths;
        respawn();
    }
}

void Walker::respawn()
{
    m_climb = 0;
    m_thrown = Vec2(0);
    m_swimming = m_climbing = m_onPad = false;
    m_stranded = !m_body.place(m_start) || !hasFloorBelow();
}

} // namespace bw
