#include "core/level/Route.h"

#include "core/level/Trail.h"

#include <queue>

namespace bw {
namespace {

/// How the search got into a polygon.
struct Arrival {
    Vec3 at{0};
    double cost = Infinity;
    Index before = NoIndex;
    const Passage* through = nullptr;
};

/// Where the shortest way from `from` to `goal` crosses an opening.
Vec3 crossingOf(const NavSide& opening, const Vec3& from, const Vec3& goal)
{
    const Vec2 along = inPlan(opening.to - opening.from);
    const double squared = glm::dot(along, along);
    const Vec2 start = inPlan(from - opening.from);
    const Vec2 end = inPlan(goal - opening.from);
    const double startAside = std::abs(cross2(along, start));
    const double bothAside = startAside + std::abs(cross2(along, end));
    if (squared == 0)
        return opening.from;
    const Vec2 crossing = bothAside > 0 ? glm::mix(start, end, startAside / bothAside) : start;
    return glm::mix(opening.from, opening.to,
                    std::clamp(glm::dot(crossing, along) / squared, 0.0, 1.0));
}

double lengthOf(std::span<const Vec3> points)
{
    double length = 0;
    for (std::size_t at = 1; at < points.size(); ++at)
        length += glm::distance(points[at - 1], points[at]);
    return length;
}

/// A*, of our own since Detour's links reach only as far as the next tile. Empty if there is no
/// way.
std::vector<Arrival> search(const Survey& survey, const Spot& from, const Spot& to)
{
    const NavMesh& mesh = survey.mesh();
    std::vector<Arrival> arrivals(mesh.polygonCount());
    std::vector<bool> settled(arrivals.size());
    using Pending = std::pair<double, Index>;
    std::priority_queue<Pending, std::vector<Pending>, std::greater<>> pending;
    const auto offer = [&](Index polygon, const Arrival& arrival) {
        if (settled[polygon] ||
            arrival.cost + glm::distance(arrival.at, to.at) >=
                arrivals[polygon].cost + glm::distance(arrivals[polygon].at, to.at))
            return;
        arrivals[polygon] = arrival;
        pending.emplace(arrival.cost + glm::distance(arrival.at, to.at), polygon);
    };
    offer(mesh.polygonOf(from), {from.at, 0});
    std::vector<NavSide> openings;
    for (const Index goal = mesh.polygonOf(to); !pending.empty();) {
        const Index polygon = pending.top().second;
        pending.pop();
        if (polygon == goal)
            return arrivals;
        if (settled[polygon])
            continue;
        settled[polygon] = true;
        const Arrival here = arrivals[polygon];
        mesh.openingsOf(polygon, openings);
        for (const NavSide& opening : openings) {
            const Vec3 at = crossingOf(opening, here.at, to.at);
            offer(opening.polygon, {at, here.cost + glm::distance(here.at, at), polygon});
        }
        // At a price, so that open floor is preferred where it is about as short.
        for (const Passage* passage : survey.passagesFrom(polygon))
            offer(mesh.polygonOf(passage->to),
                  {passage->to.at,
                   here.cost + glm::distance(here.at, passage->from.at) +
                       lengthOf(passage->corners) + 2 * survey.player().radius,
                   polygon, passage});
    }
    return {};
}

std::vector<Vec3> cornersThrough(const NavMesh& mesh, std::span<const Arrival> arrivals,
                                 const Spot& from, const Spot& to)
{
    std::vector<Vec3> backwards;
    std::vector<Index> row;
    Vec3 end = to.at;
    for (Index polygon = mesh.polygonOf(to); polygon != NoIndex;
         polygon = arrivals[polygon].before) {
        row.push_back(polygon);
        const Passage* passage = arrivals[polygon].through;
        if (passage == nullptr && arrivals[polygon].before != NoIndex)
            continue;
        std::ranges::reverse(row);
        const auto way = mesh.pulledTight(passage != nullptr ? passage->to.at : from.at, end, row);
        backwards.insert(backwards.end(), way.rbegin(), way.rend());
        row.clear();
        if (passage != nullptr) {
            backwards.insert(backwards.end(), passage->corners.rbegin() + 1,
                             passage->corners.rend() - 1);
            end = passage->from.at;
        }
    }
    return {backwards.rbegin(), backwards.rend()};
}

/// The body walks it, which gives the true heights on stairs and ramps, and ends that have room.
std::vector<Vec3> draped(const Survey& survey, std::span<const Vec3> corners, const Vec3& from,
                         const Vec3& to)
{
    const Player& player = survey.player();
    const double reach = glm::max(player.step, player.radius);
    Body body(survey.index(), player);
    std::vector<Vec3> points;
    const auto walkTo = [&](const Vec3& corner) {
        Trail trail{body.stance()};
        const bool arrived = strideTo(body, inPlan(corner), trail);
        if (trail.size() > 1) {
            const auto part = cornersOf(trail, player);
            points.insert(points.end(), part.begin() + 1, part.end());
        }
        return arrived;
    };
    if (!body.placeOnFloor(corners.front(), reach))
        return {corners.begin(), corners.end()};
    walkTo(from);
    points = {body.stance().feet};
    for (const Vec3& corner : corners)
        if (!walkTo(corner) && glm::distance(body.stance().feet, corner) > player.radius &&
            body.placeOnFloor(corner, reach))
            points.push_back(body.stance().feet);
    walkTo(to);
    return points;
}

} // namespace

std::optional<Route> findRoute(const Survey& survey, const Vec3& from, const Vec3& to)
{
    const auto start = survey.spotFor(from);
    const auto end = survey.spotFor(to);
    if (!start || !end)
        return std::nullopt;
    const auto arrivals = search(survey, *start, *end);
    if (arrivals.empty())
        return std::nullopt;
    Route route{draped(survey, cornersThrough(survey.mesh(), arrivals, *start, *end), from, to)};
    route.length = lengthOf(route.points);
    route.seconds = route.length / survey.player().speed;
    return route;
}

} // namespace bw
