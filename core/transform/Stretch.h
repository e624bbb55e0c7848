#pragma once

#include "core/base/Result.h"
#include "core/document/Scene.h"

namespace bw {

/// All that lies beyond a plane moves along its normal.
struct PlaneStretch {
    Vec3 point;
    /// Of unit length.
    Vec3 normal;
    double distance = 0;

    /// Where it takes a point.
    Vec3 operator()(const Vec3& at) const;
};

/// `normal` may have any length but 0.
[[nodiscard]] PlaneStretch stretchAlong(const Vec3& point, const Vec3& normal, double distance);

/// Moves those of `roots`, and of all below them, that lie beyond the plane, and makes those that
/// cross it longer. Shapes stay shapes, and openings keep their size. Returns warnings. After a
/// failure the scene is half changed.
Result<QStringList> stretchEntities(Scene& scene, std::span<const EntityId> roots,
                                    const PlaneStretch& stretch);

/// Where guides and rulers go along with a stretch that has led from `before` to `scene`:
/// everywhere if it was of the `whole` level, and else round what it has changed.
[[nodiscard]] Box reachOfStretch(const Scene& scene, const Scene& before, bool whole);
/// Moves the guides whose points lie beyond the plane and within `reach`.
void stretchGuides(Scene& scene, const PlaneStretch& stretch, const Box& reach);

} // namespace bw
