#pragma once

#include "core/sculpt/MeshPoints.h"

#include <optional>

namespace bw {

struct FittedPlane {
    Vec3 point{0};
    /// Of unit length. Zero if the points lie on one line.
    Vec3 normal{0};
};

/// Through the mean of the points, and as near to them all as a plane can be.
[[nodiscard]] FittedPlane planeThrough(std::span<const Vec3> points);

/// Puts each group of points that hang together on a circle. Of a patch of faces that is its
/// border, and what lies inside follows. With `even`, the points of a closed loop are spaced
/// evenly.
Status roundPoints(MeshPoints& mesh, std::optional<double> radius, bool even);

} // namespace bw
