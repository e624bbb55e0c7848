#include "core/level/Survey.h"
#include "core/level/Trail.h"

namespace bw {
namespace {

/// Recast sees the inside of a large solid as a room.
bool insideSolid(const SceneIndex& index, const Vec3& point, const Player& player)
{
    const auto above = firstSolid(index, point + Upward * (player.height / 2), Upward);
    return above && above->normal.y > 0;
}

} // namespace

std::optional<Spot> Survey::spotFor(const Vec3& point) const
{
    const double radius = player().radius;
    const double lift = glm::max(player().step, radius);
    const auto floor = firstSolid(*m_index, point + Upward * lift, -Upward);
    if (!floor)
        return std::nullopt;
    if (const auto spot = m_mesh.spotAt(floor->point))
        return spot;
    std::vector<Spot> near = m_mesh.spotsIn(grown({floor->point, floor->point}, Vec3(16 * radius)));
    std::ranges::sort(near, {},
                      [&](const Spot& spot) { return glm::distance(spot.at, floor->point); });
    // The nearest may lie behind a wall or below a ledge, so the body has to get here from it.
    Body body(*m_index, player());
    for (const Spot& spot : near) {
        Trail trail;
        if (!body.placeOnFloor(spot.at, lift))
            continue;
        strideTo(body, inPlan(floor->point), trail);
        const Stance& end = body.stance();
        const Vec3 left = floor->point - end.feet;
        const double distance = glm::length(left);
        if (end.grounded && glm::length(inPlan(left)) < 1.5 * radius &&
            std::abs(floor->point.y - end.footing) <= player().step &&
            std::ranges::all_of(trail, &Stance::grounded) &&
            (distance < radius ||
             !firstSolid(*m_index, end.feet + Upward * lift, left / distance, distance - 1e-3)))
            return spot;
    }
    return std::nullopt;
}

std::optional<Spot> Survey::groundFloor() const
{
    std::vector<Spot> spots;
    for (const auto& [key, tile] : m_mesh.tiles())
        for (const auto& [corners, polygon] : tile->triangles)
            if (spots.empty() || spots.back().tile != key || spots.back().polygon != polygon)
                spots.push_back({(corners[0] + corners[1] + corners[2]) / 3.0, key, polygon});
    std::ranges::stable_sort(spots, {}, [](const Spot& spot) { return spot.at.y; });

    const double leastArea = 8 * player().radius * player().radius;
    std::vector<bool> seen(m_mesh.polygonCount());
    std::optional<Spot> best;
    double bestArea = 0;
    for (const Spot& spot : spots) {
        if (best && bestArea >= leastArea && spot.at.y > best->at.y + player().radius / 4)
            break;
        double area = 0;
        for (const Index polygon : spread(m_mesh.polygonOf(spot), seen))
            area += areaOf(polygon);
        if (area > bestArea && !insideSolid(*m_index, spot.at, player())) {
            best = spot;
            bestArea = area;
        }
    }
    return best;
}

} // namespace bw
