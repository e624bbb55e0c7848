#include "core/level/graph/Manoeuvre.h"

#include "core/level/Leap.h"

#include <algorithm>

namespace bw {
namespace {

constexpr int TicksInASecond = 120;
constexpr int LongestFlightTicks = 20 * TicksInASecond;
constexpr int LongestRideTicks = 300 * TicksInASecond;
// In radii.
constexpr double LongestApproach = 4;
/// A drop goes this far beyond the edge, so that one who stops a little short falls too.
constexpr double Overshoot = 0.2;

class Pilot {
public:
    Pilot(const Attempt& attempt, const FloorGraph& floor, Walker& walker)
        : m_attempt(attempt), m_floor(floor), m_walker(walker), m_player(walker.player()),
          m_crouch(attempt.from.node().low || (attempt.target && attempt.target.node().low))
    {
        restart(attempt.from.stance());
    }

    Outcome finished();

private:
    using End = Outcome::End;

    void restart(const Stance& stance);
    void tick(Steering steering);
    bool interrupted() const { return m_walker.events() != Walker::Events(); }
    bool lost() const { return m_walker.events().falls + m_walker.events().deaths > 0; }
    void addLeg(Move move, const Vec3& to)
    {
        m_done.legs.push_back({.move = move, .to = to, .crouch = m_crouch});
    }

    End walkOn();
    End jumpBlindly();
    End comeToRest();
    End joinFloor();
    End jumpToTarget();
    End climbToTarget();
    End rideLift();
    Stance takeOff(const Vec2& direction);
    bool steerTo(const Spot& target, double speed, bool jump);

    const Attempt& m_attempt;
    const FloorGraph& m_floor;
    Walker& m_walker;
    const Player& m_player;
    bool m_crouch;
    Outcome m_done;
};

Outcome Pilot::finished()
{
    m_done.move = m_attempt.move;
    m_done.to = m_attempt.target;
    m_done.brink = {m_walker.feet(), m_attempt.aim};
    switch (m_attempt.move) {
    case Move::Jump:
        m_done.end = m_attempt.target ? jumpToTarget() : jumpBlindly();
        break;
    case Move::Climb:
        m_done.end = climbToTarget();
        break;
    case Move::Swim:
        m_crouch = false;
        m_done.end = steerTo(m_attempt.target, m_player.speed, false) ? End::Arrived : End::Astray;
        addLeg(Move::Swim, m_attempt.target.feet());
        break;
    case Move::Lift:
        m_done.end = rideLift();
        break;
    default:
        m_done.end = walkOn();
    }
    return std::move(m_done);
}

void Pilot::restart(const Stance& stance)
{
    m_walker.resume(stance, m_crouch);
    m_done.trace.push_back(stance.feet);
}

void Pilot::tick(Steering steering)
{
    steering.crouch = m_crouch;
    m_walker.tick(steering);
    m_done.seconds += Walker::TickSeconds;
    if (!lost())
        m_done.trace.push_back(m_walker.feet());
}

Outcome::End Pilot::walkOn()
{
    const double radius = m_player.radius;
    const Vec3 start = m_walker.feet();
    const Vec2 aim = m_attempt.aim;
    const double speed = m_player.speed * (m_crouch ? Walker::CrouchPace
                                                    : (m_walker.swimming() ? Walker::SwimPace : 1));
    const double step = glm::min(speed * Walker::TickSeconds, radius / 4);
    const double pace = step / (speed * Walker::TickSeconds);
    const auto carried = [&] { return m_walker.grounded() || m_walker.swimming(); };
    Vec2 direction = aim;
    for (int left = static_cast<int>(LongestApproach * radius / step);
         left > 0 && carried() && !interrupted(); --left) {
        const Stance before = m_walker.stance();
        // Away from an edge that it hangs on, which leads to the middle of a tight hole.
        if (const Vec2 hanging = inPlan(before.feet - before.contact);
            before.grounded && glm::length(hanging) > radius / 4 &&
            glm::dot(hanging, aim) > -radius / 2) {
            direction = unitOrZero(aim + unitOrZero(hanging) * 1.5);
            m_done.brink = {before.contact, unitOrZero(hanging), before.floor};
        }
        tick({.direction = direction * pace});
        if (!interrupted() &&
            (m_walker.climbing() ||
             glm::dot(inPlan(m_walker.feet() - before.feet), direction) < 0.3 * step ||
             std::abs(cross2(inPlan(m_walker.feet() - start), aim)) > 1.5 * radius))
            return End::Blocked;
    }
    const bool falls = !carried() && !interrupted();
    const Stance off = m_walker.stance();
    const std::size_t traced = m_done.trace.size();
    for (double gone = 0; falls && gone < Overshoot * radius && !interrupted(); gone += step)
        tick({.direction = direction * pace});

    // In a tight hole, that would reach the other side.
    if (falls && !interrupted() && m_walker.grounded() && m_walker.stance().footing > off.feet.y) {
        m_done.trace.resize(traced - 1);
        restart(off);
        m_done.awkward = true;
    }

    // A teleport's first tick is already at its other end.
    const std::size_t walked = m_done.trace.size() - (m_walker.events().teleports > 0 ? 1 : 0);
    const auto corners = cornersOf(std::span(m_done.trace).first(walked), m_player);
    for (const Vec3& corner : std::span(corners).subspan(1))
        addLeg(m_attempt.from.node().afloat ? Move::Swim : Move::Walk, corner);
    m_done.move = falls ? Move::Drop : Move::Walk;
    return falls || interrupted() ? comeToRest() : joinFloor();
}

Outcome::End Pilot::jumpBlindly()
{
    const Steering steering{.direction = m_attempt.aim};
    tick({.direction = m_attempt.aim, .jump = true});
    for (int ticks = 0;
         ticks < LongestFlightTicks && !m_walker.atRest() && !m_walker.grounded() && !interrupted();
         ++ticks)
        tick(steering);
    const std::size_t flown = m_done.trace.size() - (m_walker.events().teleports > 0 ? 1 : 0);
    addLeg(Move::Jump, m_done.trace[flown - 1]);
    return interrupted() ? comeToRest() : joinFloor();
}

Outcome::End Pilot::comeToRest()
{
    const double top = m_walker.feet().y;
    const Vec2 over = inPlan(m_walker.feet());
    const Walker::Events& events = m_walker.events();
    const bool falling = !interrupted();
    bool steers = false;
    for (int ticks = 0; !lost() && !m_walker.atRest() &&
                        (m_walker.rising() || !m_walker.grounded() ||
                         m_walker.world().triggerAt(m_walker.feet()) != nullptr);
         ++ticks) {
        if (ticks == LongestFlightTicks)
            return End::Astray;
        steers = steers || (events.pads > 0 && !m_walker.rising());
        tick({.direction = steers ? m_attempt.steer : Vec2(0)});
    }
    if (events.pads + events.teleports > 0)
        m_done.move = events.pads > 0 ? Move::Pad : Move::Teleport;
    if (lost())
        return events.falls > 0 ? End::FellOut : End::Died;
    m_done.depth = m_done.move == Move::Drop && !m_walker.swimming() ? top - m_walker.feet().y : 0;
    m_done.awkward |=
        m_done.move == Move::Drop &&
        (m_done.legs.size() > 3 || glm::distance(over, inPlan(m_walker.feet())) > 1e-3);
    m_done.legs.push_back({.move = m_done.move,
                           .to = m_walker.feet(),
                           .aim = falling ? Vec2(0) : m_attempt.aim,
                           .steer = m_attempt.steer,
                           .crouch = m_crouch});
    return joinFloor();
}

Outcome::End Pilot::joinFloor()
{
    const Vec3 feet = m_walker.feet();
    if (m_walker.swimming()) {
        constexpr std::size_t MostTries = 4;
        const Stance here = m_walker.stance();
        const double near = 2 * m_player.radius;
        auto spots = m_floor.spotsIn(grown({feet, feet}, {near, 4 * m_player.height, near}));
        std::erase_if(spots, [](const Spot& spot) { return !spot.node().wet; });
        m_crouch = false;
        for (const Spot& spot : std::span(spots).first(glm::min(spots.size(), MostTries))) {
            restart(here);
            if (steerTo(spot, m_player.speed, false)) {
                m_done.to = spot;
                addLeg(Move::Swim, spot.feet());
                return End::Arrived;
            }
        }
        return End::Astray;
    }
    Trail trail{m_walker.stance()};
    m_done.to = m_walker.grounded() ? m_floor.walkToNode(m_walker.body(), &trail) : Spot();
    if (!m_done.to)
        return End::Astray;
    const auto corners = cornersOf(trail, m_player);
    for (const Vec3& corner : std::span(corners).subspan(1)) {
        addLeg(Move::Walk, corner);
        m_done.trace.push_back(corner);
    }
    m_done.seconds += glm::distance(feet, m_done.to.feet()) / m_player.speed;
    return End::Arrived;
}

/// As far towards the edge as there is floor under the body's middle.
Stance Pilot::takeOff(const Vec2& direction)
{
    constexpr int MostSteps = 16;
    const double radius = m_player.radius;
    Body& body = m_walker.body();
    Stance last = body.stance();
    for (int step = 0; step < MostSteps; ++step) {
        const Vec2 by = direction * (radius / 8);
        if (!strideOn(body, by) ||
            glm::distance(inPlan(body.stance().feet), inPlan(last.feet) + by) > radius / 32 ||
            !body.world().floorUnder(body.stance().feet + Upward * radius, 1.5 * radius) ||
            body.world().interferes(body.stance().feet + onLevel(by)))
            break;
        last = body.stance();
    }
    return last;
}

Outcome::End Pilot::jumpToTarget()
{
    const Vec3 goal = m_attempt.target.feet();
    const Vec2 direction = unitOrZero(inPlan(goal - m_walker.feet()));
    const Stance edge = takeOff(direction);
    Body& body = m_walker.body();
    body.resume(edge, m_crouch);
    const Stance early =
        strideOn(body, direction * (-TakeOffLeeway * m_player.radius)) ? body.stance() : edge;
    addLeg(Move::Walk, edge.feet);
    const double walking = glm::distance(m_done.trace.front(), edge.feet) / m_player.speed;
    const double least = glm::length(inPlan(goal - edge.feet)) - 2 * m_player.radius;
    for (const bool run : {false, true}) {
        const double speed = run ? runSpeedOf(m_player) : m_player.speed;
        if ((run && (speed == m_player.speed || m_crouch)) ||
            leapReach(m_player, speed, glm::min(goal.y - edge.feet.y, m_player.jump)) < least)
            continue;
        const auto lands = [&](const Stance& from) {
            m_done.trace.resize(1);
            m_done.seconds = walking;
            restart(from);
            return steerTo(m_attempt.target, speed, true);
        };
        if (lands(early) && lands(edge)) {
            addLeg(Move::Jump, goal);
            m_done.legs.back().run = run;
            return End::Arrived;
        }
    }
    return End::Astray;
}

Outcome::End Pilot::climbToTarget()
{
    const Vec3 goal = m_attempt.target.feet();
    bool held = false;
    for (int stalled = 0; m_walker.feet().y < goal.y && stalled < 4 && !interrupted();) {
        const Vec3 before = m_walker.feet();
        tick({.direction = m_attempt.aim});
        if (held && !m_walker.climbing())
            break;
        held = held || m_walker.climbing();
        // It has to get nearer to the ladder, and then higher.
        const Vec3 gain = m_walker.feet() - before;
        const bool gains =
            held ? gain.y > 1e-4
                 : glm::dot(inPlan(gain), m_attempt.aim) > 1e-4 &&
                       glm::distance(before, m_done.trace.front()) < 2 * m_player.radius;
        stalled += gains ? 0 : 1;
    }
    m_done.legs.push_back(
        {.move = Move::Climb, .to = goal, .aim = m_attempt.aim, .crouch = m_crouch});
    return held && steerTo(m_attempt.target, m_player.speed, false) ? End::Arrived : End::Astray;
}

Outcome::End Pilot::rideLift()
{
    for (int ticks = 0; !m_walker.atRest() && !lost(); ++ticks) {
        if (ticks == LongestRideTicks)
            return End::Astray;
        tick({});
    }
    if (m_walker.events() != Walker::Events{.lifts = 1})
        return End::Astray;
    addLeg(Move::Lift, m_walker.feet());
    return joinFloor();
}

/// Below 0.5 a swimmer stays at the surface, and above it they get out.
double riseTowards(const FloorNode& target, double height, double near, double stroke)
{
    if (!target.wet && height > 0)
        return 1;
    return glm::clamp((height - (target.afloat || height > 0 ? 0 : near)) / stroke, -1.0, 1.0);
}

/// Heads straight for it, on foot, in the air or in water, until it is there or gains no more.
bool Pilot::steerTo(const Spot& target, double speed, bool jump)
{
    const Vec3 goal = target.feet();
    const double near = m_player.radius / 16;
    const double stroke = Walker::SwimPace * m_player.speed * Walker::TickSeconds;
    const bool swims = m_attempt.move == Move::Swim || target.node().wet;
    double nearest = Infinity;
    for (int ticks = 0, stalled = 0; ticks < LongestRideTicks && !interrupted(); ++ticks) {
        const Vec3 left = goal - m_walker.feet();
        if (glm::length(inPlan(left)) < near && std::abs(left.y) < m_player.radius / 2 &&
            (target.node().afloat ? m_walker.swimming() : m_walker.grounded()))
            return true;
        const bool carried = m_walker.grounded() || m_walker.swimming() || m_walker.climbing();
        stalled = glm::length(left) < nearest - 1e-6 ? 0 : stalled + (carried ? 1 : 0);
        nearest = glm::min(nearest, glm::length(left));
        if (stalled > (swims ? 30 : 6) ||
            (!swims && !carried && !m_walker.rising() &&
             left.y > m_player.step + 2 * m_player.radius + m_player.height))
            return false;
        Steering steering = steeringTo(m_walker, inPlan(goal), speed);
        steering.jump = jump && ticks == 0;
        if (swims)
            steering.rise = riseTowards(target.node(), left.y, near, stroke);
        tick(steering);
    }
    return false;
}

} // namespace

Outcome perform(const Attempt& attempt, const FloorGraph& floor, Walker& walker)
{
    return Pilot(attempt, floor, walker).finished();
}

} // namespace bw
