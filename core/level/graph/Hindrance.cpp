#include "core/level/graph/Hindrance.h"

namespace bw {
namespace {

/// A limit is broken by more than this many metres, or degrees.
constexpr double Leeway = 1e-4;

std::optional<Problem> highestStep(const Trail& trail, const Player& player)
{
    Problem worst{.kind = ProblemKind::Step};
    for (std::size_t at = 1; at < trail.size(); ++at)
        if (const double rise = trail[at].footing - trail[at - 1].footing;
            rise > worst.measure + Leeway)
            worst = {.kind = worst.kind,
                     .at = trail[at].contact,
                     .entities = {trail[at].floor},
                     .measure = rise,
                     .brinks = {{trail[at].contact,
                                 unitOrZero(inPlan(trail[at].feet - trail[at].contact)),
                                 trail[at].floor}}};
    return worst.measure > player.step + Leeway ? std::optional(worst) : std::nullopt;
}

std::optional<Problem> steepestSlope(const Trail& trail, const Player& player)
{
    std::vector<const Stance*> steep;
    double climbed = 0;
    for (std::size_t at = 1; at < trail.size(); ++at) {
        if (trail[at].grounded && trail[at].steepness > player.slope + Leeway) {
            steep.push_back(&trail[at]);
            climbed += trail[at].footing - trail[at - 1].footing;
        }
    }
    if (climbed <= player.step)
        return std::nullopt;
    const Stance& middle = *steep[steep.size() / 2];
    return Problem{.kind = ProblemKind::Slope,
                   .at = middle.contact,
                   .entities = {middle.floor},
                   .measure = middle.steepness};
}

/// Between the nearest wall at the waist and the nearest one opposite.
std::optional<Gap> gapAt(const Stance& stance, std::span<const WorldFacet> facets,
                         const Player& player)
{
    const Capsule waist{stance.feet + Upward * (0.45 * player.height), 0, 0.05 * player.height};
    const Box reach = grown(waist.bounds(), {2 * player.radius, 0, 2 * player.radius});
    std::vector<Approach> walls;
    for (const WorldFacet& facet : facets)
        if (touching(facet.bounds, reach))
            if (const Approach one = approachOf(facet, waist);
                std::abs(one.onFacet.y - one.onAxis.y) < 0.3 * one.distance)
                walls.push_back(one);
    std::ranges::sort(walls, {}, &Approach::distance);
    const auto way = [](const Approach& one) { return (one.onFacet - one.onAxis) / one.distance; };
    for (const Approach& other : walls)
        if (const Approach& nearest = walls.front(); glm::dot(way(nearest), way(other)) < -0.7)
            return Gap{(nearest.onFacet + other.onFacet) / 2.0,
                       glm::distance(inPlan(nearest.onFacet), inPlan(other.onFacet)),
                       {nearest.entity, other.entity}};
    return std::nullopt;
}

std::optional<Gap> narrowestGap(const Trail& trail, const World& world, const Player& player)
{
    Box round;
    for (const Stance& stance : trail)
        round.add(Capsule{stance.feet, 2 * player.radius, player.height}.bounds());
    std::vector<WorldFacet> facets;
    world.addSolidFacets(round, facets);
    std::vector<Gap> narrowest;
    for (const Stance& stance : trail) {
        const auto gap = gapAt(stance, facets, player);
        if (gap && !narrowest.empty() && gap->width < narrowest[0].width - Leeway)
            narrowest.clear();
        if (gap && (narrowest.empty() || gap->width < narrowest[0].width + Leeway))
            narrowest.push_back(*gap);
    }
    return narrowest.empty() ? std::nullopt : std::optional(narrowest[narrowest.size() / 2]);
}

double ceilingOver(const World& world, const Vec3& point, const Player& player)
{
    const auto hit =
        world.firstSolid(point + Upward * (player.radius / 2), Upward, 2 * player.height);
    return hit ? hit->point.y : Infinity;
}

/// Headroom is taken above the highest floor within `spread` of each place.
std::optional<Problem> lowestPlace(const Trail& trail, const World& world, const Player& player,
                                   double spread)
{
    Problem lowest{.kind = ProblemKind::Low, .measure = Infinity};
    for (const Stance& stance : trail) {
        const auto hit =
            world.firstSolid(stance.feet + Upward * (player.radius / 2), Upward, 2 * player.height);
        if (!hit || !stance.grounded)
            continue;
        double floor = stance.feet.y;
        for (const Stance& near : trail)
            if (glm::distance(inPlan(near.feet), inPlan(stance.feet)) < spread)
                floor = glm::max(floor, near.feet.y);
        if (hit->point.y - floor < lowest.measure - Leeway)
            lowest = {.kind = lowest.kind,
                      .at = hit->point,
                      .entities = {hit->entity},
                      .measure = hit->point.y - floor};
    }
    return lowest.measure < player.height - Leeway ? std::optional(lowest) : std::nullopt;
}

bool isDoorway(const Vec3& waist, const Trail& trail, const World& world, const Player& player)
{
    const Vec2 along = inPlan(trail.back().feet - trail.front().feet);
    if (glm::length(along) > 8 * player.radius)
        return false;
    const double lintel = ceilingOver(world, waist, player) + player.radius / 4;
    // The trail may cross it at any angle.
    constexpr int Directions = 48;
    bool jambs = false;
    for (int way = 0; way < Directions / 2 && !jambs; ++way) {
        const Vec2 across = compassPoint(way, Directions);
        jambs = std::abs(glm::dot(across, unitOrZero(along))) < 0.75 &&
                world.firstSolid(waist, onLevel(across), player.height) &&
                world.firstSolid(waist, -onLevel(across), player.height);
    }
    return jambs && lintel < ceilingOver(world, trail.front().feet, player) &&
           lintel < ceilingOver(world, trail.back().feet, player);
}

} // namespace

Player nimbler(const Player& player)
{
    return {.height = 0.55 * player.height,
            .radius = 0.5 * player.radius,
            .step = player.step + 0.25 * player.height,
            .slope = glm::max(glm::min(player.slope + 25, 80.0), player.slope)};
}

Hindrance hindranceOn(const Trail& trail, const World& world, const Player& player)
{
    Hindrance found{.gap = narrowestGap(trail, world, player)};
    const auto slope = steepestSlope(trail, player);
    const auto climb = slope ? slope : highestStep(trail, player);
    std::optional<Problem> squeeze = lowestPlace(trail, world, player, 0);
    // Too low and too narrow is a slit, or a grille.
    if (squeeze && found.gap && found.gap->width < 2 * player.radius - Leeway &&
        world.rules().any())
        return {};
    if (const auto& gap = found.gap; gap && gap->width < 2 * player.radius - Leeway)
        squeeze = {.kind = ProblemKind::Narrow,
                   .at = gap->middle,
                   .entities = {gap->sides[0], gap->sides[1]},
                   .measure = gap->width};
    if (climb && squeeze)
        return {};
    if (squeeze) {
        const Vec3 waist(squeeze->at.x, trail.front().feet.y + 0.4 * player.height, squeeze->at.z);
        found.doorway = isDoorway(waist, trail, world, player);
    }
    found.problem =
        climb ? climb : (squeeze ? squeeze : lowestPlace(trail, world, player, player.radius));
    if (found.problem)
        found.problem->seenFrom =
            trail.front().feet + Upward * player.eyeHeight(false) - found.problem->at;
    return found;
}

} // namespace bw
