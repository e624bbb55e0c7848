#include "core/level/graph/Route.h"

#include "core/level/graph/Search.h"

#include <algorithm>

namespace bw {
namespace {

/// How often a way is looked for anew, because the body only made a part of it by luck.
constexpr int MostRetries = 24;

/// Turns a row of nodes into legs that are as long and straight as the body can walk.
class RouteMaker {
public:
    explicit RouteMaker(const Survey& survey)
        : m_survey(survey), m_player(survey.player()), m_walker(survey.sharedWorld()),
          m_body(survey.world(), survey.player())
    {}

    /// Fails with a walk that cannot be relied on.
    std::optional<Search::Ban> make(const Search& search, const Spot& goal, const Vec3& from,
                                    const Vec3& to);
    Route finished();

private:
    /// A node or, at either end, the place that was asked for.
    struct Stop {
        Stance stance;
        Spot spot;
        const Exit* through = nullptr;
    };

    Stop stopNear(const Spot& spot, const Vec3& point);
    std::optional<Search::Ban> addWalk(std::span<const Stop> stops);
    bool walks(const Stop& from, const Stop& to, bool crouched, bool straight, Trail& trail);
    void addTrail(const Trail& trail, bool crouched);
    void addExit(const Exit& exit);
    void addToPiece(const Vec3& point);

    const Survey& m_survey;
    const Player& m_player;
    Walker m_walker;
    Body m_body;
    Route m_route;
};

RouteMaker::Stop RouteMaker::stopNear(const Spot& spot, const Vec3& point)
{
    Trail trail{spot.stance()};
    m_body.resume(spot.stance(), spot.node().low);
    if (!spot.node().afloat)
        strideTo(m_body, inPlan(point), &trail);
    const auto end =
        std::ranges::find_if(trail.begin() + 1, trail.end(), [&](const Stance& stance) {
            return !stance.grounded || m_survey.world().interferes(stance.feet);
        });
    const Stop there{*(end - 1), spot};
    const Stop node{spot.stance(), spot};
    return walks(there, node, spot.node().low, false, trail) &&
                   walks(node, there, spot.node().low, false, trail)
               ? there
               : node;
}

std::optional<Search::Ban> RouteMaker::make(const Search& search, const Spot& goal,
                                            const Vec3& from, const Vec3& to)
{
    std::vector<Stop> stops{stopNear(goal, to)};
    for (Spot spot = goal; spot; spot = search.arrivalAt(spot)->before)
        stops.push_back({spot.stance(), spot, search.arrivalAt(spot)->through});
    stops.push_back(stopNear(stops.back().spot, from));
    std::ranges::reverse(stops);

    m_route = {.from = stops.front().stance.feet};
    m_route.pieces = {{m_route.from}};
    for (std::size_t first = 0, end = 1; end <= stops.size(); ++end) {
        if (end < stops.size() && stops[end].through == nullptr)
            continue;
        if (const auto ban = addWalk(std::span(stops).subspan(first, end - first)))
            return ban;
        if (end < stops.size())
            addExit(*stops[end].through);
        first = end;
    }
    return std::nullopt;
}

bool RouteMaker::walks(const Stop& from, const Stop& to, bool crouched, bool straight, Trail& trail)
{
    const World& world = m_survey.world();
    trail = {from.stance};
    m_body.resume(from.stance, crouched);
    if (!strideOnto(m_body, to.stance.feet, &trail))
        return false;
    const Vec2 along = unitOrZero(inPlan(to.stance.feet - from.stance.feet));
    const auto isSafe = [&](const Stance& stance) {
        if (world.interferes(stance.feet) || (!stance.grounded && !world.inWater(stance.feet)))
            return false;
        const Vec3 aside = Vec3(-along.y, 0, along.x) * (m_player.radius / 4);
        if (straight &&
            (world.interferes(stance.feet + aside) || world.interferes(stance.feet - aside)))
            return false;
        // A body can hang on an edge with its middle over nothing, but that is no way to walk.
        return !straight ||
               (std::abs(cross2(inPlan(stance.feet - from.stance.feet), along)) <
                    m_player.radius / 16 &&
                (!stance.grounded ||
                 glm::length(inPlan(stance.feet - stance.contact)) < m_player.radius / 4 ||
                 world.floorUnder(stance.feet + Upward * m_player.radius,
                                  2 * m_player.radius + m_player.step)));
    };
    return std::ranges::all_of(trail, isSafe) &&
           isRepeatable(m_body, from.stance, cornersOf(trail, m_player));
}

/// `last` if that is reached, else the furthest after `first` that doubling and halving find.
template <class Reaches>
std::size_t furthestReached(std::size_t first, std::size_t last, const Reaches& reaches)
{
    if (reaches(last))
        return last;
    std::size_t good = first;
    std::size_t span = 2;
    for (; first + span < last && reaches(first + span); span *= 2)
        good = first + span;
    for (std::size_t bad = glm::min(first + span, last); bad > good + 1 && good > first;) {
        const std::size_t middle = (good + bad) / 2;
        (reaches(middle) ? good : bad) = middle;
    }
    return good;
}

std::optional<Search::Ban> RouteMaker::addWalk(std::span<const Stop> stops)
{
    Trail best;
    Trail trail;
    for (std::size_t at = 0; at + 1 < stops.size();) {
        bool crouched = stops[at].spot.node().low || stops[at + 1].spot.node().low;
        std::size_t last = stops.size() - 1;
        for (std::size_t low = at + 1; crouched && low < last; ++low)
            last = stops[low].spot.node().low ? last : low;
        std::size_t good = furthestReached(at, last, [&](std::size_t to) {
            const bool made = walks(stops[at], stops[to], crouched, true, trail);
            if (made)
                std::swap(best, trail);
            return made;
        });
        if (good == at) {
            good = at + 1;
            bool made = walks(stops[at], stops[good], crouched, false, best);
            if (!made && !crouched && m_survey.world().rules().crouch)
                made = walks(stops[at], stops[good], crouched = true, false, best);
            if (!made)
                return Search::Ban(stops[at].spot, stops[good].spot);
        }
        addTrail(best, crouched);
        at = good;
    }
    return std::nullopt;
}

void RouteMaker::addToPiece(const Vec3& point)
{
    m_route.length += glm::distance(m_route.pieces.back().back(), point);
    m_route.pieces.back().push_back(point);
}

void RouteMaker::addTrail(const Trail& trail, bool crouched)
{
    if (trail.size() < 2)
        return;
    const bool swims = !trail.back().grounded;
    const double before = m_route.length;
    const auto corners = cornersOf(trail, m_player);
    for (const Vec3& corner : std::span(corners).subspan(1)) {
        m_route.legs.push_back(
            {.move = swims ? Move::Swim : Move::Walk, .to = corner, .crouch = crouched});
        addToPiece(corner);
    }
    m_route.seconds += (m_route.length - before) / m_player.speed /
                       (swims ? Walker::SwimPace : (crouched ? Walker::CrouchPace : 1));
    if (std::ranges::any_of(trail,
                            [&](const Stance& one) { return m_survey.world().inDoor(one.feet); }))
        m_route.moves.push_back(Move::Door);
}

void RouteMaker::addExit(const Exit& exit)
{
    constexpr std::size_t TicksToAPoint = 4;
    const Outcome outcome = perform(exit.attempt, m_survey.floor(), m_walker);
    m_route.legs.insert(m_route.legs.end(), outcome.legs.begin(), outcome.legs.end());
    m_route.seconds += outcome.seconds;
    const std::vector<Vec3>& trace = outcome.trace;
    for (std::size_t at = 1; at < trace.size(); ++at) {
        const LevelLink* link =
            m_survey.world().triggerAt(trace[at - 1] + onLevel(exit.attempt.aim) * m_player.radius);
        if (link != nullptr && link->kind == LinkKind::Teleport &&
            glm::distance(trace[at - 1], trace[at]) > 2 * m_player.radius)
            m_route.pieces.push_back({trace[at]});
        else if (at % TicksToAPoint == 0 || at + 1 == trace.size())
            addToPiece(trace[at]);
    }
}

Route RouteMaker::finished()
{
    std::vector<Move>& moves = m_route.moves;
    for (const Leg& leg : m_route.legs) {
        moves.push_back(leg.move);
        moves.push_back(leg.crouch ? Move::Crouch : Move::Walk);
    }
    std::ranges::sort(moves);
    moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
    std::erase(moves, Move::Walk);
    return std::move(m_route);
}

} // namespace

std::optional<Route> findRoute(const Survey& survey, const Vec3& from, const Vec3& to,
                               const Progress& progress)
{
    const Spot start = survey.spotFor(from);
    const Spot goal = survey.spotFor(to);
    if (!start || !goal)
        return std::nullopt;
    // Regions tell far sooner than nodes that there is no way.
    const FloorGraph& floor = survey.floor();
    if (survey.reached()[floor.regionOf(start)] && !survey.reached()[floor.regionOf(goal)])
        return std::nullopt;
    RouteMaker maker(survey);
    std::vector<Search::Ban> bans;
    for (int retry = 0; retry < MostRetries; ++retry) {
        Search search(survey, bans);
        search.addSource(start);
        if (!search.run(goal, progress))
            break;
        const auto ban = maker.make(search, goal, from, to);
        if (!ban)
            return maker.finished();
        bans.push_back(*ban);
    }
    return std::nullopt;
}

} // namespace bw
