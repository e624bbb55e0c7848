#pragma once

#include "core/math/Vectors.h"

#include <optional>

namespace bw {

/// The nearest multiple of `step`, as it would be typed: 0.3, not 3 × 0.1. A step of 0 is off.
[[nodiscard]] double roundedTo(double value, double step);
/// 0, 1 or 2 if a direction of unit length runs along that axis.
[[nodiscard]] std::optional<int> axisAlong(const Vec3& direction);

/// Where a grid lies and how it is turned.
struct GridFrame {
    Vec3 origin{0};
    /// At right angles, and of unit length.
    Mat3 axes{1};

    /// The frame for a plane that has none of its own: the world's if the plane is square to it,
    /// and else one with a level first axis.
    static GridFrame facing(const Vec3& normal);

    /// Whether one of its axes runs along `direction`.
    bool hasAxis(const Vec3& direction) const;
    /// The nearest crossing. Along an axis that is `kept`, the point stays where it is.
    Vec3 nearest(const Vec3& point, double step, const Vec3& kept = Vec3(0)) const;

    bool operator==(const GridFrame&) const = default;
};

} // namespace bw
