#pragma once

#include "core/level/Solids.h"

namespace bw {

/// An upright capsule.
struct Capsule {
    /// Its lowest point.
    Vec3 feet;
    double radius;
    double height;

    Box bounds() const
    {
        return {feet - Vec3(radius, 0, radius), feet + Vec3(radius, height, radius)};
    }
};

/// Where a capsule that is lowered from above comes to lie on a triangle.
struct Resting {
    /// The height of its feet.
    double level;
    Vec3 contact;
};
[[nodiscard]] std::optional<Resting> restOn(const WorldFacet& facet, const Vec2& at, double radius);
/// The height of the feet on the triangle's whole plane, which must not be upright.
[[nodiscard]] double levelOnPlane(const WorldFacet& facet, const Vec2& at, double radius);

/// The nearest that a triangle comes to the axis of a capsule.
struct Approach {
    Vec3 onFacet;
    Vec3 onAxis;
    double distance = Infinity;
    EntityId entity = EntityId::None;
};
[[nodiscard]] Approach approachOf(const WorldFacet& facet, const Capsule& capsule);

} // namespace bw
