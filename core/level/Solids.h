#pragma once

#include "core/document/SceneIndex.h"

namespace bw {

/// A triangle of the level, in the world.
struct WorldFacet {
    std::array<Vec3, 3> corners;
    /// Of unit length, out of its front.
    Vec3 normal;
    Box bounds;
    EntityId entity = EntityId::None;
    bool ladder = false;
    /// Of a lift. It carries, and is in nobody's way.
    bool deck = false;

    /// Both sides of a face are solid, so a floor that faces down still carries.
    Vec3 upward() const { return normal.y < 0 ? -normal : normal; }
    /// In degrees from level.
    double steepness() const { return glm::degrees(std::acos(glm::min(std::abs(normal.y), 1.0))); }
    /// Of its plane, which must not be upright.
    double heightAt(const Vec2& at) const
    {
        const Vec3& corner = corners[0];
        return corner.y - (normal.x * (at.x - corner.x) + normal.z * (at.y - corner.z)) / normal.y;
    }
    /// Whether it lies over or under a place in the plan.
    bool covers(const Vec2& at) const;

    bool operator==(const WorldFacet&) const = default;
};

[[nodiscard]] inline Box grown(const Box& box, const Vec3& by)
{
    return {box.min - by, box.max + by};
}

[[nodiscard]] inline bool touching(const Box& a, const Box& b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

/// A point seen from above.
[[nodiscard]] inline Vec2 inPlan(const Vec3& point)
{
    return {point.x, point.z};
}

/// A direction in the plan, as one in the world.
[[nodiscard]] inline Vec3 onLevel(const Vec2& way)
{
    return {way.x, 0, way.y};
}

/// Of length 1, or 0 if it has none.
[[nodiscard]] inline Vec2 unitOrZero(const Vec2& way)
{
    const double length = glm::length(way);
    return length > 1e-12 ? way / length : Vec2(0);
}

/// One of `count` directions round the compass. The first is +X.
[[nodiscard]] inline Vec2 compassPoint(int which, int count)
{
    const double angle = glm::radians(360.0 * which / count);
    return {std::cos(angle), std::sin(angle)};
}

/// The least `y` of the normal of a floor that is no steeper than `degrees`.
[[nodiscard]] inline double leastUpward(double degrees)
{
    return std::cos(glm::radians(degrees)) - 1e-9;
}

/// Whether it is part of what the level looks like.
[[nodiscard]] bool blocksSight(const SceneIndex& index, const PlacedEntity& entity);
/// Whether the player collides with it.
[[nodiscard]] bool blocksPlayer(const SceneIndex& index, const PlacedEntity& entity);

/// Whether it is water or a hazard, and shown.
[[nodiscard]] bool isVolume(const SceneIndex& index, const PlacedEntity& entity);

/// Appends the triangles of one entity whose boxes touch `box`.
void addFacets(const PlacedEntity& entity, const Box& box, std::vector<WorldFacet>& into);
/// All the triangles of a trigger, of which the index knows only the edges.
[[nodiscard]] std::vector<WorldFacet> facetsOfTrigger(const Entity& trigger);

/// Where a ray first meets what blocks the player.
struct SolidHit {
    Vec3 point;
    Vec3 normal;
    double distance;
    EntityId entity;
};
[[nodiscard]] std::optional<SolidHit> firstSolid(const SceneIndex& index, const Vec3& from,
                                                 const Vec3& direction, double reach = Infinity);

inline const Vec3 Upward{0, 1, 0};

} // namespace bw
