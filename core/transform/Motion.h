#pragma once

#include "core/math/Vectors.h"

namespace bw {

/// A move, turn, scale or flip: `from` goes exactly to `to`, and `linear` acts on what lies round
/// it. Results are tidied, so that no rounding error builds up over many motions.
struct Motion {
    Mat3 linear{1};
    Vec3 from{0};
    Vec3 to{0};
    /// `from` is a corner that was snapped to `to`.
    bool aimed = false;

    static Motion by(const Vec3& offset) { return {.to = offset}; }
    static Motion onto(const Vec3& from, const Vec3& to) { return {Mat3(1), from, to, true}; }
    static Motion about(const Vec3& pivot, const Mat3& linear) { return {linear, pivot, pivot}; }

    bool onlyMoves() const { return linear == Mat3(1); }
    Vec3 operator()(const Vec3& point) const;
    /// The transform of an entity that this motion has carried along.
    Mat4 operator()(const Mat4& transform) const;
    /// What this motion of the world does to a mesh that `toWorld` places, which must not be flat.
    Motion inSpaceOf(const Mat4& toWorld) const;
};

/// The point of a mesh that `toWorld` puts at `point`.
[[nodiscard]] Vec3 localPoint(const Mat4& toWorld, const Vec3& point);

} // namespace bw
