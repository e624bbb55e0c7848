#pragma once

#include "core/math/Vectors.h"

#include <array>

namespace bw {

/// A place in a picture. U runs to the right and V upwards, from 0 to 1 across one repeat.
using Uv = glm::vec2;
inline const Uv NoUv{std::numeric_limits<float>::infinity()};

/// U and V of a point `p`, each as `dot(axis, Vec4(p, 1))`.
using UvAxes = std::array<Vec4, 2>;

/// How a picture lies on a face. It starts from the face's own corner UVs if it has any, else from
/// `axes` if it is locked, else from the world's metres; is turned, then scaled, then shifted.
struct FaceMapping {
    /// In repeats.
    Vec2 offset{0};
    /// The metres that one repeat covers. Never zero; a negative one flips the picture.
    Vec2 scale{1};
    /// Degrees, counter-clockwise from the front.
    double rotation = 0;
    /// In the mesh's space, so that the picture goes with the entity. Zero unless locked.
    UvAxes axes{Vec4(0), Vec4(0)};

    bool locked() const { return axes[0] != Vec4(0) || axes[1] != Vec4(0); }
    bool operator==(const FaceMapping&) const = default;
};

} // namespace bw
