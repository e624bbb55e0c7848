#include "core/level/Body.h"

#include <algorithm>

namespace bw {
namespace {

/// An overlap of less than this is a touch, and a push leaves as much room.
constexpr double Skin = 1e-5;
constexpr int MostPushes = 10;
/// How far beyond the body a ladder is still held, in radii.
constexpr double LadderReach = 0.25;

bool holdsBox(const Box& outer, const Box& inner)
{
    return glm::all(glm::lessThanEqual(outer.min, inner.min)) &&
           glm::all(glm::lessThanEqual(inner.max, outer.max));
}

/// Round the axis of a capsule.
Box axisOf(const Capsule& capsule)
{
    return {capsule.feet + Upward * capsule.radius,
            capsule.feet + Upward * glm::max(capsule.height - capsule.radius, capsule.radius)};
}

bool liesFurtherThan(double distance, const Box& one, const Box& other)
{
    const Vec3 gap = glm::max(glm::max(one.min - other.max, other.min - one.max), Vec3(0));
    return glm::dot(gap, gap) > distance * distance;
}

/// How far a capsule's axis keeps from the plane of a triangle: positive in front of it, negative
/// behind, and 0 if it crosses.
double clearanceOf(const WorldFacet& facet, const Capsule& capsule)
{
    const double base = glm::dot(capsule.feet - facet.corners[0], facet.normal);
    const double low = base + facet.normal.y * capsule.radius;
    const double high = base + facet.normal.y * (capsule.height - capsule.radius);
    return low > 0 ? glm::max(glm::min(low, high), 0.0) : glm::min(glm::max(low, high), 0.0);
}

} // namespace

Body::Body(const World& world, const Player& player)
    : m_world(&world), m_player(player), m_leastUpward(leastUpward(player.slope)),
      m_strideRise(stride() * std::tan(glm::radians(player.slope)) + Skin)
{}

bool Body::place(const Vec3& feet)
{
    constexpr int Tries = 40;
    for (int raised = 0; raised <= Tries; ++raised) {
        const Vec3 at = feet + Upward * (m_player.height * raised / Tries);
        for (const Vec3& aside :
             {Vec3(0), Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
            const Stance from{
                .feet = at + aside * m_player.radius, .grounded = true, .footing = at.y};
            if (const auto fit = fitted(from.feet, from)) {
                m_stance = *fit;
                return true;
            }
        }
    }
    return false;
}

bool Body::standAt(const Vec3& floor)
{
    const auto fit = fitted(floor, {.feet = floor, .grounded = true, .footing = floor.y});
    if (!fit || !fit->grounded)
        return false;
    m_stance = *fit;
    return true;
}

bool Body::floatAt(const Vec3& feet)
{
    const auto fit = fitted(feet, {.feet = feet, .footing = feet.y});
    if (!fit || fit->grounded)
        return false;
    m_stance = *fit;
    return true;
}

void Body::takeOver(const Body& earlier)
{
    m_stance = earlier.m_stance;
    m_crouched = earlier.m_crouched;
    if (const auto fit = fitted(m_stance.feet, m_stance))
        m_stance = *fit;
    else
        place(m_stance.feet);
}

void Body::advance(const Vec2& by)
{
    // A shorter move often fits where the pushes of two walls did not settle.
    for (const double part : {1.0, 0.25}) {
        if (const auto fit = fitted(m_stance.feet + Vec3(by.x, 0, by.y) * part, m_stance)) {
            m_stance = *fit;
            return;
        }
    }
}

bool Body::lift(double by)
{
    for (const double part : {1.0, 0.125}) {
        const auto fit = fitted(m_stance.feet + Upward * (by * part), m_stance);
        if (!fit)
            continue;
        m_stance = *fit;
        return !m_stance.grounded;
    }
    // Wedged between faces that are too steep to stand on. They carry all the same.
    if (by < 0) {
        m_stance.grounded = true;
        m_stance.footing = m_stance.feet.y;
    }
    return false;
}

void Body::leaveGround()
{
    m_stance.grounded = false;
}

void Body::setCrouched(bool crouched)
{
    if (m_crouched && !crouched) {
        gatherRound(m_stance.feet);
        if (nearestTo({m_stance.feet, m_player.radius, m_player.height}).distance <
            m_player.radius - Skin)
            return;
    }
    m_crouched = crouched;
}

Capsule Body::capsuleAt(const Vec3& feet) const
{
    return {feet, m_player.radius, m_player.heightWhen(m_crouched)};
}

void Body::gatherRound(const Vec3& feet)
{
    const double radius = m_player.radius;
    const Box needed = grown(Capsule{feet, radius, m_player.height}.bounds(),
                             {radius, glm::max(m_player.step, m_strideRise) + radius, radius});
    if (holdsBox(m_nearBox, needed))
        return;
    const Box near = grown(needed, Vec3(radius));
    if (!holdsBox(m_wideBox, near))
        gather(grown(near, Vec3(3, 5, 3) * radius));
    m_nearBox = near;
    m_near.clear();
    for (Index at = 0; at < m_wide.size(); ++at)
        if (touching(m_wide[at].bounds, near))
            m_near.push_back(at);
}

std::span<const WorldFacet> Body::gather(const Box& box)
{
    m_wideBox = box;
    m_nearBox = {};
    m_wide.clear();
    m_world->addSolidFacets(box, m_wide);
    return m_wide;
}

bool Body::hasClearWay(const Vec3& from, const Vec3& to)
{
    const Capsule first = capsuleAt(from);
    const Capsule last = capsuleAt(to);
    Box swept = first.bounds();
    swept.add(last.bounds());
    gatherRound(from);
    if (!holdsBox(m_nearBox, swept))
        return false;
    swept = grown(swept, Vec3(-Skin));
    const double room = m_player.radius - 2 * Skin;
    Box axis = axisOf(first);
    axis.add(axisOf(last));
    return std::ranges::all_of(m_near, [&](Index at) {
        const WorldFacet& facet = m_wide[at];
        if (!touching(facet.bounds, swept) || liesFurtherThan(room, facet.bounds, axis))
            return true;
        const double before = clearanceOf(facet, first);
        const double after = clearanceOf(facet, last);
        return glm::min(before, after) > room || glm::max(before, after) < -room;
    });
}

std::optional<double> Body::towardsLadder(const Vec2& direction)
{
    gatherRound(m_stance.feet);
    const Vec3& feet = m_stance.feet;
    // Straight down to the soles, so that the top of a ladder is climbed to its end.
    const Capsule hands{feet - Upward * m_player.radius, m_player.radius, m_player.height};
    std::optional<double> best;
    for (const Index at : m_near) {
        const WorldFacet& facet = m_wide[at];
        if (!facet.ladder || std::abs(facet.normal.y) >= m_leastUpward ||
            facet.bounds.max.y < feet.y + Skin ||
            approachOf(facet, hands).distance > (1 + LadderReach) * m_player.radius)
            continue;
        const double side = glm::dot(feet - facet.corners[0], facet.normal) < 0 ? 1 : -1;
        best = glm::max(best.value_or(-1),
                        side * glm::dot(unitOrZero(inPlan(facet.normal)), unitOrZero(direction)));
    }
    return best;
}

/// The highest triangle that the player may get onto from where they are.
std::optional<Body::Support> Body::supportAt(const Vec2& at, const Stance& from) const
{
    const double radius = m_player.radius;
    const double highest = Skin + (from.grounded ? from.footing + m_player.step
                                                 : glm::min(from.footing, from.feet.y + radius));
    const Box column{{at.x - radius, -Infinity, at.y - radius},
                     {at.x + radius, glm::max(highest, from.feet.y + radius), at.y + radius}};
    std::optional<Support> best;
    for (const Index near : m_near) {
        const WorldFacet& facet = m_wide[near];
        if (best && best->walkable && facet.bounds.max.y <= best->rest.level)
            continue;
        const bool walkable = std::abs(facet.normal.y) >= m_leastUpward;
        // A steep face carries only as the bevel of a step does.
        if (!touching(facet.bounds, column) ||
            (!walkable && (!from.grounded || facet.bounds.max.y > highest)))
            continue;
        const auto rest = restOn(facet, at, radius);
        if (!rest || (!walkable && rest->contact.y < from.footing - m_player.step))
            continue;
        // A ramp is no step: its plane runs on under the feet.
        if (rest->contact.y > highest &&
            (facet.bounds.size().y < Skin ||
             levelOnPlane(facet, at, radius) > from.feet.y + m_strideRise))
            continue;
        // The edge of a tread is also that of its riser.
        const auto rank = [](const Support& one) {
            return one.rest.level + (one.walkable ? 1e-7 : 0);
        };
        if (const Support support{*rest, &facet, walkable}; !best || rank(support) > rank(*best))
            best = support;
    }
    return best;
}

Stance Body::carried(const Vec3& feet, const Stance& from) const
{
    Stance stance = from;
    stance.feet = feet;
    const auto support = supportAt(inPlan(feet), from);
    const double stepDown = from.grounded ? glm::max(m_player.step, m_strideRise) + Skin : 0;
    stance.grounded = support && support->rest.level >= feet.y - stepDown;
    if (!support || !stance.grounded) {
        stance.footing = glm::max(from.footing, feet.y);
        return stance;
    }
    stance.feet.y = support->rest.level;
    if (support->walkable) {
        stance.contact = support->rest.contact;
        stance.footing = stance.contact.y;
        stance.steepness = support->facet->steepness();
        stance.floor = support->facet->entity;
    }
    return stance;
}

[[gnu::flatten]] Approach Body::nearestTo(const Capsule& capsule) const
{
    const Box inner = grown(capsule.bounds(), Vec3(-Skin / 2));
    const Box axis = axisOf(capsule);
    Approach nearest;
    for (const Index at : m_near)
        if (const WorldFacet& facet = m_wide[at];
            touching(facet.bounds, inner) && !facet.deck &&
            !liesFurtherThan(glm::min(nearest.distance, capsule.radius - Skin / 2), facet.bounds,
                             axis) &&
            std::abs(clearanceOf(facet, capsule)) < capsule.radius - Skin / 2)
            if (const Approach one = approachOf(facet, capsule); one.distance < nearest.distance)
                nearest = one;
    return nearest;
}

/// The deepest overlap is pushed out first. That is a wall's face and never the seam in it.
std::optional<Stance> Body::fitted(Vec3 feet, const Stance& from)
{
    gatherRound(from.feet);
    for (int push = 0; push < MostPushes; ++push) {
        Stance stance = carried(feet, from);
        const Approach nearest = nearestTo(capsuleAt(stance.feet));
        const double overlap = m_player.radius - nearest.distance;
        if (overlap < Skin)
            return stance;
        const Vec2 away = inPlan(nearest.onAxis - nearest.onFacet);
        const double sideways = glm::dot(away, away);
        if (sideways < 1e-12)
            break;
        const Vec2 by = away * ((overlap + Skin) * nearest.distance / sideways);
        feet += Vec3(by.x, 0, by.y);
        if (glm::distance(inPlan(feet), inPlan(from.feet)) > m_player.radius)
            break;
    }
    return std::nullopt;
}

} // namespace bw
