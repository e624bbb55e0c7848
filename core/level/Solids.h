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

    /// Both sides of a face are solid, so a floor that faces down still carries.
    Vec3 upward() const { return normal.y < 0 ? -normal : normal; }
    /// In degrees from level.
    double steepness() const { return glm::degrees(std::acos(glm::min(std::abs(normal.y), 1.0))); }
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

/// The least `y` of the normal of a floor that is no steeper than `degrees`.
[[nodiscard]] inline double leastUpward(double degrees)
{
    return std::cos(glm::radians(degrees)) - 1e-9;
}

/// Whether it is part of what the level looks like.
[[nodiscard]] bool blocksSight(const SceneIndex& index, const PlacedEntity& entity);
/// Whether the player collides with it.
[[nodiscard]] bool blocksPlayer(const SceneIndex& index, const PlacedEntity& entity);

/// Appends the triangles of one entity whose boxes touch `box`.
void addFacets(const PlacedEntity& entity, const Box& box, std::vector<WorldFacet>& into);
/// The same for all that blocks the player.
void addSolidFacets(const SceneIndex& index, const Box& box, std::vector<WorldFacet>& into);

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
