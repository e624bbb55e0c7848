#include "core/level/graph/NearMiss.h"

#include "core/level/graph/Hindrance.h"

#include <algorithm>

namespace bw {
namespace {

/// Of a quarter of the nimble body's radius each: some 40 m for the default player.
constexpr int MostNimbleStrides = 800;
constexpr int StridesToATurn = 12;
/// Nodes this many ways apart lie on the same side of whatever stops the player.
constexpr int SameSide = 3;

} // namespace

NearMissFinder::NearMissFinder(const World& world, const FloorGraph& floor)
    : m_world(world), m_floor(floor), m_nimble(world, nimbler(world.player()))
{}

bool NearMissFinder::facesAWall(const Vec3& feet, const Vec2& direction) const
{
    const Player& nimble = m_nimble.player();
    const auto wall =
        m_world.firstSolid(feet + Upward * glm::min(nimble.step + 1e-3, nimble.height - 1e-3),
                           onLevel(direction), 2 * m_world.player().radius);
    return wall && std::abs(wall->normal.y) < leastUpward(nimble.slope) &&
           std::abs(glm::dot(inPlan(wall->normal), direction)) > 0.55;
}

std::vector<Spot> NearMissFinder::joinedTo(const Spot& from) const
{
    std::vector<Spot> joined{from};
    for (std::size_t ring = 0, at = 0; ring < SameSide; ++ring)
        for (const std::size_t end = joined.size(); at < end; ++at)
            for (std::size_t way = 0; way < 8; ++way)
                if (const Spot next = m_floor.along(joined[at], way);
                    next && std::ranges::find(joined, next) == joined.end())
                    joined.push_back(next);
    return joined;
}

Spot NearMissFinder::crossOver(const Spot& from, Vec2 direction, Trail& trail)
{
    const double radius = m_world.player().radius;
    m_nimble.resume(from.stance());
    trail = {m_nimble.stance()};
    std::vector<Spot> joined;
    for (int stride = 1; stride < MostNimbleStrides; ++stride) {
        if (!strideOn(m_nimble, direction * m_nimble.stride(), &trail))
            break;
        const Vec3& feet = m_nimble.stance().feet;
        // A passage that is met at an angle is followed.
        if (stride % StridesToATurn == 0)
            direction = unitOrZero(inPlan(feet - trail[trail.size() - StridesToATurn / 2].feet));
        if (stride % 2 != 0 || glm::distance(feet, trail.front().feet) < 0.75 * radius)
            continue;
        const auto near = m_floor.spotsIn(grown({feet, feet}, Vec3(0.6, 0.5, 0.6) * radius));
        if (near.empty() || near.front().node().afloat)
            continue;
        if (joined.empty())
            joined = joinedTo(from);
        if (std::ranges::find(joined, near.front()) == joined.end()) {
            strideTo(m_nimble, inPlan(near.front().feet()), &trail);
            return near.front();
        }
        if (glm::distance(feet, trail.front().feet) > 1.5 * radius)
            break;
    }
    return {};
}

void NearMissFinder::probe(const Spot& from, const Vec2& direction, std::vector<NearMiss>& into,
                           Box& reach)
{
    const Player& player = m_world.player();
    if (from.node().afloat || facesAWall(from.feet(), direction))
        return;
    Trail trail;
    const Spot to = crossOver(from, direction, trail);
    for (const Stance& stance : trail)
        reach.add(stance.feet);
    if (!to || std::ranges::any_of(into, [&](const NearMiss& known) {
            return known.to.sharesRegion(to) &&
                   glm::distance(known.from.feet(), from.feet()) < 3 * player.radius;
        }))
        return;
    const Hindrance hindrance = hindranceOn(trail, m_world, player);
    const auto& problem = hindrance.problem;
    if (problem && (problem->kind != ProblemKind::Low || !m_world.rules().crouch ||
                    problem->measure < player.heightWhen(true)))
        into.push_back({from, to, *problem, hindrance.doorway});
}

} // namespace bw
