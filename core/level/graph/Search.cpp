#include "core/level/graph/Search.h"

#include <algorithm>

namespace bw {
namespace {

/// A jump costs this many seconds more than it takes, so that open floor is preferred.
constexpr double JumpToll = 0.25;
/// And a step along the very edge of a floor this many.
constexpr double EdgeToll = 0.15;
/// So that a path takes a clean drop if there is one near.
constexpr double AwkwardToll = 3;

double tollOf(const Spot& to, const Exit* exit)
{
    return (to.node().onEdge ? EdgeToll : 0) +
           (exit != nullptr && exit->awkward ? AwkwardToll : 0) +
           (exit != nullptr && exit->attempt.move == Move::Jump ? JumpToll : 0);
}

/// The neighbour that way, if any, and whether the player must crouch to get there. A diagonal is
/// open if both ways round it are.
std::pair<Spot, bool> stepAlong(const FloorGraph& floor, const Spot& from, std::size_t way)
{
    const FloorNode& node = from.node();
    if (const Spot to = floor.along(from, way))
        return {to, (node.ways[way] & FloorNode::Crouching) != 0};
    if (way % 2 == 0 || !node.leads(way - 1) || !node.leads(way + 1))
        return {};
    const Spot left = floor.along(from, way - 1);
    const Spot right = floor.along(from, way + 1);
    const Spot to = left && right ? floor.along(left, way + 1) : Spot();
    if (!to || to != floor.along(right, way - 1))
        return {};
    return {to,
            ((node.ways[way - 1] | left.node().ways[(way + 1) % 8]) & FloorNode::Crouching) != 0};
}

} // namespace

Search::Search(const Survey& survey, std::vector<Ban> bans)
    : m_survey(survey), m_bans(std::move(bans)), m_arrivals(survey.floor().tiles().size()),
      m_shortcuts(std::ranges::any_of(survey.world().links(), &LevelLink::isTrigger))
{}

void Search::addSource(const Spot& spot, std::uint16_t source)
{
    offer(spot, {.seconds = 0, .source = source});
}

Search::Arrival& Search::entryOf(const Spot& spot)
{
    std::vector<Arrival>& arrivals = m_arrivals[m_survey.floor().numberOf(*spot.tile)];
    arrivals.resize(spot.tile->nodes.size());
    return arrivals[spot.index];
}

const Search::Arrival* Search::arrivalAt(const Spot& spot) const
{
    const std::vector<Arrival>& arrivals = m_arrivals[m_survey.floor().numberOf(*spot.tile)];
    return !arrivals.empty() && arrivals[spot.index].settled ? &arrivals[spot.index] : nullptr;
}

double Search::leastSecondsFrom(const Vec3& feet) const
{
    if (!m_goal || m_shortcuts)
        return 0;
    // As the lattice leads, and a little more, so that among equal ways one is followed to its end.
    const Vec2 left = glm::abs(inPlan(*m_goal - feet));
    return 1.001 * (glm::max(left.x, left.y) + 0.414 * glm::min(left.x, left.y)) /
           m_survey.player().speed;
}

void Search::offer(const Spot& to, const Arrival& arrival)
{
    Arrival& known = entryOf(to);
    if (known.settled || arrival.seconds >= known.seconds)
        return;
    // An exit may yet fail, and must not keep others from being offered.
    if (arrival.through == nullptr)
        known.seconds = arrival.seconds;
    m_pending.push({arrival.seconds + leastSecondsFrom(to.feet()), to, arrival});
}

bool Search::banned(const Spot& from, const Spot& to) const
{
    return std::ranges::find(m_bans, Ban(from, to)) != m_bans.end();
}

void Search::leave(const Spot& from)
{
    const FloorGraph& floor = m_survey.floor();
    const FloorNode& node = from.node();
    const Vec3 feet = from.feet();
    const Arrival here = entryOf(from);
    const auto go = [&](const Spot& to, double seconds, const Exit* exit) {
        if (!banned(from, to))
            offer(to, {here.seconds + static_cast<float>(seconds + (m_goal ? tollOf(to, exit) : 0)),
                       here.source, false, from, exit});
    };
    for (std::size_t way = 0; way < 8; ++way) {
        const auto [to, crouches] = stepAlong(floor, from, way);
        if (to)
            go(to,
               glm::distance(feet, to.feet()) / m_survey.player().speed /
                   (crouches ? Walker::CrouchPace : (node.afloat ? Walker::SwimPace : 1)),
               nullptr);
    }
    for (const Exit& exit : m_survey.exitsAt(from))
        go(exit.to, exit.seconds, &exit);
}

bool Search::run(const Spot& goal, const Progress& progress)
{
    if (goal)
        m_goal = goal.feet();
    while (!m_pending.empty() && !progress.cancelled()) {
        const Offer next = m_pending.top();
        m_pending.pop();
        Arrival& known = entryOf(next.to);
        if (known.settled ||
            (next.arrival.through != nullptr && !m_survey.holds(*next.arrival.through)))
            continue;
        known = next.arrival;
        known.settled = true;
        if (next.to == goal)
            return true;
        leave(next.to);
    }
    return false;
}

} // namespace bw
