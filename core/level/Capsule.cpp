#include "core/level/Capsule.h"

#include "core/math/Segment.h"

namespace bw {
namespace {

/// For a point in the triangle's plane.
bool liesOn(const WorldFacet& facet, const Vec3& point)
{
    const auto side = [&](std::size_t at) {
        const Vec3& from = facet.corners[at];
        return glm::dot(glm::cross(facet.corners[(at + 1) % 3] - from, point - from), facet.normal);
    };
    const Vec3 sides(side(0), side(1), side(2));
    return glm::all(glm::greaterThanEqual(sides, Vec3(0))) ||
           glm::all(glm::lessThanEqual(sides, Vec3(0)));
}

std::optional<Resting> restOnEdge(const Vec3& from, const Vec3& to, const Vec2& at, double radius)
{
    const Vec2 along = inPlan(to - from);
    const double length = glm::length(along);
    if (length < 1e-9)
        return std::nullopt;
    const Vec2 offset = at - inPlan(from);
    const double aside = cross2(along, offset) / length;
    if (std::abs(aside) >= radius)
        return std::nullopt;
    // The ball touches a rising edge uphill of its centre.
    const double uphill =
        std::sqrt(radius * radius - aside * aside) * (to.y - from.y) / glm::distance(from, to);
    const double part = std::clamp((glm::dot(along, offset) / length + uphill) / length, 0.0, 1.0);
    const Vec3 contact = from + (to - from) * part;
    const Vec2 apart = inPlan(contact) - at;
    const double aboveSquared = radius * radius - glm::dot(apart, apart);
    if (aboveSquared <= 0)
        return std::nullopt;
    return Resting{contact.y + std::sqrt(aboveSquared) - radius, contact};
}

} // namespace

double levelOnPlane(const WorldFacet& facet, const Vec2& at, double radius)
{
    const Vec3 up = facet.upward();
    const Vec3& corner = facet.corners[0];
    return corner.y + (radius * (1 - up.y) - glm::dot(inPlan(up), at - inPlan(corner))) / up.y;
}

[[gnu::flatten]] std::optional<Resting> restOn(const WorldFacet& facet, const Vec2& at,
                                               double radius)
{
    if (const Vec3 up = facet.upward(); up.y > 1e-6) {
        const double level = levelOnPlane(facet, at, radius);
        const Vec3 contact = Vec3(at.x, level, at.y) + (Upward - up) * radius;
        if (liesOn(facet, contact))
            return Resting{level, contact};
    }
    std::optional<Resting> highest;
    for (std::size_t side = 0; side < 3; ++side) {
        const auto rest =
            restOnEdge(facet.corners[side], facet.corners[(side + 1) % 3], at, radius);
        if (rest && (!highest || rest->level > highest->level))
            highest = rest;
    }
    return highest;
}

[[gnu::flatten]] Approach approachOf(const WorldFacet& facet, const Capsule& capsule)
{
    const Vec3 low = capsule.feet + Upward * capsule.radius;
    const Vec3 high =
        capsule.feet + Upward * glm::max(capsule.height - capsule.radius, capsule.radius);
    const auto approachTo = [&](const Vec3& onFacet) {
        const Vec3 onAxis(low.x, std::clamp(onFacet.y, low.y, high.y), low.z);
        return Approach{onFacet, onAxis, glm::distance(onFacet, onAxis), facet.entity};
    };

    // The point of the plane that is nearest the axis, if the triangle has it.
    const double lowOut = glm::dot(low - facet.corners[0], facet.normal);
    const double highOut = glm::dot(high - facet.corners[0], facet.normal);
    Vec3 onPlane = std::abs(lowOut) <= std::abs(highOut) ? low - facet.normal * lowOut
                                                         : high - facet.normal * highOut;
    if (lowOut * highOut < 0)
        onPlane = glm::mix(low, high, lowOut / (lowOut - highOut));
    if (liesOn(facet, onPlane))
        return approachTo(onPlane);

    Approach nearest{.entity = facet.entity};
    for (std::size_t side = 0; side < 3; ++side) {
        const Vec3& from = facet.corners[side];
        const Vec3& to = facet.corners[(side + 1) % 3];
        Vec3 point = glm::mix(from, to, nearestOnSegment(inPlan(low), inPlan(from), inPlan(to)));
        if (point.y < low.y || point.y > high.y)
            point = glm::mix(from, to, nearestOnSegment(point.y < low.y ? low : high, from, to));
        if (const Approach one = approachTo(point); one.distance < nearest.distance)
            nearest = one;
    }
    return nearest;
}

} // namespace bw
