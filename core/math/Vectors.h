#pragma once

#include <glm/glm.hpp>

#include <cmath>
#include <limits>

namespace bw {

// Metres, right-handed, +Y up. Doubles keep a level exact kilometres from the origin.
using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Vec4 = glm::dvec4;
using Mat3 = glm::dmat3;
using Mat4 = glm::dmat4;

inline constexpr double Infinity = std::numeric_limits<double>::infinity();

/// No coordinate may lie further out than this. Doubles still resolve 0.01 mm there.
inline constexpr double MaxCoordinate = 1e9;

[[nodiscard]] inline Vec3 transformVector(const Mat4& affine, const Vec3& vector)
{
    return Vec3(affine[0]) * vector.x + Vec3(affine[1]) * vector.y + Vec3(affine[2]) * vector.z;
}

[[nodiscard]] inline Vec3 transformPoint(const Mat4& affine, const Vec3& point)
{
    return transformVector(affine, point) + Vec3(affine[3]);
}

/// A mirroring transform turns counter-clockwise loops clockwise.
[[nodiscard]] inline bool mirrors(const Mat4& affine)
{
    return glm::determinant(Mat3(affine)) < 0;
}

[[nodiscard]] inline double largestMagnitude(const Vec3& vector)
{
    return glm::max(std::abs(vector.x), glm::max(std::abs(vector.y), std::abs(vector.z)));
}

/// False for NaN too.
[[nodiscard]] inline bool withinLimits(const Vec3& point)
{
    return glm::all(glm::lessThanEqual(glm::abs(point), Vec3(MaxCoordinate)));
}

/// Twice the signed area of the triangle that two plane vectors span.
[[nodiscard]] inline double cross2(const Vec2& a, const Vec2& b)
{
    return a.x * b.y - a.y * b.x;
}

} // namespace bw
