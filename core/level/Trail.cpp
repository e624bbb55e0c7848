#include "core/level/Trail.h"

#include "core/math/Segment.h"

#include <algorithm>

namespace bw {
namespace {

/// The part of a stride that a body must gain, as it does while it slides round a jamb.
constexpr double LeastGain = 0.03;

bool retrace(Body& body, std::span<const Vec3> corners, double aside)
{
    const double pace = body.player().radius / 9;
    for (std::size_t at = 1; at < corners.size(); ++at) {
        const Vec2 along = inPlan(corners[at] - corners[at - 1]);
        const double length = glm::max(glm::length(along), pace);
        const Vec2 goal = inPlan(corners[at]) + Vec2(-along.y, along.x) * (aside / length);
        for (int steps = 8 + static_cast<int>(4 * length / pace);; --steps) {
            const Vec2 here = inPlan(body.stance().feet);
            if (glm::min(glm::distance(here, goal), glm::distance(here, inPlan(corners[at]))) <
                pace)
                break;
            if (steps == 0 || !strideOn(body, glm::normalize(goal - here) * pace))
                return false;
        }
    }
    return std::abs(body.stance().feet.y - corners.back().y) < body.player().radius;
}

} // namespace

bool isRepeatable(Body& body, const Stance& first, std::span<const Vec3> corners)
{
    return std::ranges::all_of(std::array{1.0, -1.0}, [&](double side) {
        body.resume(first, body.crouched());
        return retrace(body, corners, side * body.player().radius / 10);
    });
}

bool strideOn(Body& body, const Vec2& by, Trail* trail)
{
    const Stance before = body.stance();
    body.advance(by);
    if (glm::dot(inPlan(body.stance().feet - before.feet), by) < LeastGain * glm::dot(by, by))
        return false;
    if (trail != nullptr)
        trail->push_back(body.stance());
    return body.stance().grounded || !before.grounded;
}

bool strideTo(Body& body, const Vec2& goal, Trail* trail)
{
    for (;;) {
        const Vec2 left = goal - inPlan(body.stance().feet);
        const double distance = glm::length(left);
        if (distance < body.stride() / 16)
            return true;
        if (!strideOn(body, left * glm::min(body.stride() / distance, 1.0), trail) ||
            glm::distance(goal, inPlan(body.stance().feet)) > distance - body.stride() / 100)
            return false;
    }
}

bool strideOnto(Body& body, const Vec3& feet, Trail* trail)
{
    return strideTo(body, inPlan(feet), trail) &&
           std::abs(body.stance().feet.y - feet.y) < body.player().radius / 2;
}

std::vector<Vec3> cornersOf(std::span<const Vec3> feet, const Player& player)
{
    // The floor gives the height, so that matters less than the place in the plan.
    const Vec3 squash(1, 1.0 / 16, 1);
    std::vector<Vec3> corners{feet.front()};
    std::vector<std::size_t> ends{feet.size() - 1};
    for (std::size_t start = 0; !ends.empty();) {
        const Vec3 from = feet[start] * squash;
        const Vec3 to = feet[ends.back()] * squash;
        std::pair<double, std::size_t> furthest{player.radius / 32, 0};
        for (std::size_t at = start + 1; at < ends.back(); ++at)
            furthest = std::max(furthest, {distanceToSegment(feet[at] * squash, from, to), at});
        if (furthest.second != 0) {
            ends.push_back(furthest.second);
        } else {
            corners.push_back(feet[ends.back()]);
            start = ends.back();
            ends.pop_back();
        }
    }
    return corners;
}

std::vector<Vec3> cornersOf(const Trail& trail, const Player& player)
{
    std::vector<Vec3> feet(trail.size());
    std::ranges::transform(trail, feet.begin(), &Stance::feet);
    return cornersOf(feet, player);
}

} // namespace bw
