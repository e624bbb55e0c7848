#include "core/level/Body.h"

namespace bw {
namespace {

/// An overlap of less than this is a touch, and a push leaves as much room.
constexpr double Skin = 1e-5;
constexpr int MostPushes = 10;

} // namespace

Body::Body(const SceneIndex& index, const Player& player)
    : m_index(&index), m_player(player), m_leastUpward(leastUpward(player.slope)),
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

bool Body::placeOnFloor(const Vec3& feet, double reach)
{
    gatherRound(feet);
    const Vec3 above = feet + Upward * reach;
    const auto support = supportAt(inPlan(feet), {.feet = above, .footing = above.y});
    if (!support || support->rest.contact.y < feet.y - reach)
        return false;
    const Stance from{.feet = {feet.x, support->rest.level, feet.z},
                      .grounded = true,
                      .footing = support->rest.contact.y};
    const auto fit = fitted(from.feet, from);
    if (!fit || !fit->grounded)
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
    Box both = m_gathered;
    both.add(needed);
    if (both == m_gathered)
        return;
    m_gathered = grown(needed, Vec3(radius));
    m_near.clear();
    addSolidFacets(*m_index, m_gathered, m_near);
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
    for (const WorldFacet& facet : m_near) {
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

Approach Body::nearestTo(const Capsule& capsule) const
{
    const Box inner = grown(capsule.bounds(), Vec3(-Skin / 2));
    Approach nearest;
    for (const WorldFacet& facet : m_near)
        if (touching(facet.bounds, inner))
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
