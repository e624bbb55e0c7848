#include "core/level/check/Gaps.h"

#include "core/document/SceneRay.h"

#include <algorithm>

namespace bw {
namespace {

/// How near the ray an edge lies, in the player's heights.
constexpr double PointingReach = 2.5;
constexpr std::size_t MostEdgesTried = 8;

bool isAboveADrop(const World& world, const Spot& spot)
{
    const Player& player = world.player();
    const Vec3 knee = spot.feet() + Upward * (player.step + 0.01);
    return !spot.node().afloat && std::ranges::any_of(std::array{0, 2, 4, 6}, [&](int way) {
        const Vec3 out = onLevel(compassPoint(way, 8));
        const Vec3 beyond = knee + out * (1.5 * player.radius);
        if (spot.node().leads(static_cast<std::size_t>(way)) ||
            world.firstSolid(knee, out, 1.5 * player.radius))
            return false;
        const auto floor = world.floorUnder(beyond, 2 * player.step + player.radius);
        return !floor || world.inHazard(floor->point);
    });
}

} // namespace

std::optional<Leap> leapPointedAt(const Survey& survey, const Ray& ray)
{
    const World& world = survey.world();
    const double reach = PointingReach * survey.player().height;
    const auto hit = castRay(survey.index(), ray, [&](const PlacedEntity& entity) {
        return world.roleOf(entity.id) == Role::Solid;
    });
    const auto distanceOf = [&](const Vec3& point) {
        const double along = glm::dot(point - ray.origin, ray.direction);
        return glm::distance(point, ray.at(glm::clamp(along, ray.start, hit ? hit->t : ray.end)));
    };
    std::vector<std::pair<double, Spot>> near;
    for (const auto& tile : survey.floor().tiles()) {
        if (distanceOf(tile->bounds.centre()) > reach + glm::length(tile->bounds.size()) / 2)
            continue;
        for (Index index = 0; index < tile->nodes.size(); ++index)
            if (const Spot spot{tile.get(), index};
                spot.node().onRim() && distanceOf(spot.feet()) < reach)
                near.emplace_back(distanceOf(spot.feet()), spot);
    }
    std::ranges::stable_sort(near, {}, &std::pair<double, Spot>::first);

    std::vector<Vec3> tried;
    // From the floor right by an edge or a ledge, the jump from there is meant.
    if (auto here = hit && hit->normal.y > 0.5 ? leapNear(survey.sharedWorld(), hit->point, true)
                                               : std::nullopt)
        return here;
    for (const auto& [distance, spot] : near) {
        const Vec3 feet = spot.feet();
        const auto isBeside = [&](const Vec3& other) {
            return glm::distance(other, feet) < 3 * survey.player().radius;
        };
        if (tried.size() == MostEdgesTried)
            break;
        if (std::ranges::any_of(tried, isBeside) || !isAboveADrop(world, spot))
            continue;
        tried.push_back(feet);
        if (auto leap = leapNear(survey.sharedWorld(), feet, false))
            return leap;
    }
    return std::nullopt;
}

} // namespace bw
