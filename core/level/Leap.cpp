#include "core/level/Leap.h"

namespace bw {
namespace {

/// Floors are looked for this many of the player's heights below, and this many reaches away.
constexpr double DeepestLanding = 3;
constexpr double WidestGap = 1.6;

/// The heights of the floor along a line in the plan.
class Profile {
public:
    Profile(const World& world, const Vec3& feet, const Vec2& direction)
        : m_world(world), m_player(world.player()), m_feet(feet), m_direction(direction),
          m_step(m_player.radius / 3),
          m_rise(m_player.step + m_step * std::tan(glm::radians(m_player.slope)) + 1e-6)
    {}

    std::optional<Leap> firstLeap(double reach) const;

private:
    Vec3 at(double along, double height) const
    {
        return {m_feet.x + m_direction.x * along, height, m_feet.z + m_direction.y * along};
    }
    double floorAt(double along, double top) const;
    double edgeBetween(double on, double off, double height, double top) const;
    std::optional<Leap> leapFrom(double last, double height) const;

    const World& m_world;
    const Player& m_player;
    Vec3 m_feet;
    Vec2 m_direction;
    double m_step;
    /// The most that a floor that is walked changes in one step.
    double m_rise;
};

/// Minus infinity over the void or a hazard, and infinity inside a wall.
double Profile::floorAt(double along, double top) const
{
    const auto floor = m_world.floorUnder(at(along, top));
    if (!floor || m_world.inHazard(floor->point))
        return -Infinity;
    const auto above = m_world.firstSolid(at(along, top), Upward);
    return above && above->normal.y > 0 && floor->normal.y < 0 ? Infinity : floor->point.y;
}

double Profile::edgeBetween(double on, double off, double height, double top) const
{
    for (int round = 0; round < 12; ++round)
        (std::abs(floorAt((on + off) / 2, top) - height) <= m_rise ? on : off) = (on + off) / 2;
    return on;
}

std::optional<Leap> Profile::firstLeap(double reach) const
{
    double height = m_feet.y;
    for (int step = 1; step * m_step <= reach; ++step) {
        const double top = height + m_rise + 1e-3;
        const double next = floorAt(step * m_step, top);
        if (std::abs(next - height) > m_rise ||
            m_world.firstSolid(at((step - 1) * m_step, top), onLevel(m_direction), m_step))
            return leapFrom((step - 1) * m_step, height);
        height = next;
    }
    return std::nullopt;
}

std::optional<Leap> Profile::leapFrom(double last, double height) const
{
    const double overhead = height + m_player.jump + m_player.height / 2;
    const auto ceiling = m_world.firstSolid(at(last, height + m_player.radius), Upward);
    const double top = ceiling ? glm::min(overhead, ceiling->point.y - 1e-3) : overhead;
    const double widest =
        WidestGap * leapReach(m_player, runSpeedOf(m_player), 0) + m_player.height;
    const auto wall = m_world.firstSolid(at(last, top), onLevel(m_direction), widest);
    const double edge = edgeBetween(last, last + m_step, height, top);
    double before = height;
    for (int step = 1; step * m_step < (wall ? wall->distance : widest); ++step) {
        const double along = last + step * m_step;
        const double floor = floorAt(along, top);
        if (floor == Infinity)
            break;
        if (floor > before + m_rise && floor > height - DeepestLanding * m_player.height)
            return Leap{.from = at(edge, height),
                        .to = at(edgeBetween(along, along - m_step, floor, top), floor),
                        .gap = step > 1};
        before = floor;
    }
    return std::nullopt;
}

Leap flown(Leap leap, const std::shared_ptr<const World>& world, const Vec2& direction)
{
    const Player& player = world->player();
    const double rise = leap.to.y - leap.from.y;
    const double width = glm::distance(inPlan(leap.from), inPlan(leap.to));
    const auto marginAt = [&](double speed) {
        return leapReach(player, speed, rise) - width - TakeOffLeeway * player.radius;
    };
    leap.upward = !leap.gap || leapReach(player, player.speed, rise) < 0;
    leap.run = !leap.upward && marginAt(player.speed) < 0 && runSpeedOf(player) > player.speed;
    const double speed = leap.run ? runSpeedOf(player) : player.speed;
    leap.margin = leap.upward ? player.jump - rise : marginAt(speed);

    Walker walker(world);
    const double back = (leap.gap ? TakeOffLeeway : 2) * player.radius;
    if (!walker.body().standAt(leap.from - onLevel(direction) * back))
        return leap;
    walker.resume(Stance(walker.stance()));
    const Vec2 goal = inPlan(leap.to) + direction * player.radius;
    leap.arc = {walker.feet()};
    const double lowest = glm::min(leap.from.y, leap.to.y) - player.height;
    for (int tick = 0; tick == 0 || (tick < 2000 && !walker.grounded() && !walker.swimming() &&
                                     walker.feet().y > lowest);
         ++tick) {
        Steering steering = steeringTo(walker, goal, speed);
        steering.jump = tick == 0;
        walker.tick(steering);
        if (walker.events() != Walker::Events())
            return leap;
        leap.arc.push_back(walker.feet());
    }
    leap.made =
        walker.grounded() && leap.margin > -1e-6 &&
        std::abs(walker.stance().footing - leap.to.y) <= glm::max(player.step, player.radius) &&
        glm::distance(inPlan(walker.feet()), inPlan(leap.to)) < 1.1 * player.radius;
    return leap;
}

} // namespace

double leapReach(const Player& player, double speed, double rise)
{
    if (rise > player.jump + 1e-6)
        return -1;
    // The round foot of the body catches an edge from beside it, and so from lower down.
    constexpr int Angles = 12;
    const double up = std::sqrt(2 * player.jump / Gravity);
    double reach = 0;
    for (int at = 0; at < Angles; ++at) {
        const Vec2 touch = compassPoint(at, 4 * Angles) * player.radius;
        const double fall = glm::max(player.jump - rise, 0.0) + player.radius - touch.x;
        reach = glm::max(reach, speed * (up + std::sqrt(2 * fall / Gravity)) + touch.y);
    }
    // Less the ticks in which take-off and landing fall.
    return reach - 2 * speed * Walker::TickSeconds;
}

Steering steeringTo(const Walker& walker, const Vec2& goal, double speed)
{
    const Player& player = walker.player();
    const bool sprint = speed > player.speed;
    const double pace = walker.swimming()   ? Walker::SwimPace
                        : walker.crouched() ? Walker::CrouchPace
                                            : (sprint ? Walker::SprintPace : 1);
    const Vec2 left = goal - inPlan(walker.feet());
    const double wanted = glm::min(glm::length(left) / Walker::TickSeconds, speed);
    return {.direction = unitOrZero(left) * (wanted / (pace * player.speed)), .sprint = sprint};
}

std::optional<Leap> leapAlong(const std::shared_ptr<const World>& world, const Vec3& feet,
                              const Vec2& direction, double reach)
{
    const auto leap = Profile(*world, feet, direction).firstLeap(reach);
    return leap ? std::optional(flown(*leap, world, direction)) : std::nullopt;
}

std::optional<Leap> leapNear(const std::shared_ptr<const World>& world, const Vec3& feet,
                             bool ledges)
{
    constexpr int Directions = 16;
    constexpr int Finer = 32;
    const double reach = 3 * world->player().radius;
    std::optional<Leap> best;
    int way = 0;
    const auto leapTowards = [&](int which) {
        const auto leap =
            Profile(*world, feet, compassPoint(which, Directions * Finer)).firstLeap(reach);
        return leap && (leap->gap || ledges) ? leap : std::nullopt;
    };
    const auto distanceTo = [&](const Vec3& point) { return glm::length(inPlan(point - feet)); };
    // Nearly square to the edge, so that it does not merely cut a corner.
    constexpr double MostAslant = 1.1;
    double edge = Infinity;
    for (int which = 0; which < Directions; ++which)
        if (const auto leap = leapTowards(which * Finer))
            edge = glm::min(edge, MostAslant * distanceTo(leap->from) + 1e-4);
    const auto consider = [&](int which) {
        const auto leap = leapTowards(which);
        if (leap && distanceTo(leap->from) <= edge &&
            (!best || distanceTo(leap->to) < distanceTo(best->to))) {
            best = leap;
            way = which;
        }
    };
    for (int which = 0; which < Directions; ++which)
        consider(which * Finer);
    for (int turn = Finer / 2; turn > 0 && best; turn /= 2)
        for (const int which : {way - turn, way + turn})
            consider(which);
    return best ? std::optional(flown(*best, world, compassPoint(way, Directions * Finer))) : best;
}

} // namespace bw
