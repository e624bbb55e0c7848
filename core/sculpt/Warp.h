#pragma once

#include "core/ops/MeshEdit.h"
#include "core/sculpt/MeshPoints.h"

#include <optional>

namespace bw {

/// The box round some points, as a bar whose start stays while the rest is sheared, bent or
/// tapered.
struct Bar {
    /// The middle of the start.
    Vec3 start;
    // Of unit length, and at right angles.
    Vec3 along;
    Vec3 aside;
    double length = 0;
    /// From the middle to a side, along `aside`.
    double halfWidth = 0;
};

/// `along` and `aside` are in the coordinates of `axes`. With no `along`, the bar runs along the
/// longest side; with no `aside`, that is X, or Z for a bar along X.
Result<Bar> barRound(std::span<const MeshPoints> meshes, const Mat3& axes,
                     const std::optional<Vec3>& along, const std::optional<Vec3>& aside);

/// Leans by `degrees`, which lie between -90 and 90.
[[nodiscard]] Vec3 sheared(const Bar& bar, const Vec3& point, double degrees);
/// The end is scaled about the middle line.
[[nodiscard]] Vec3 tapered(const Bar& bar, const Vec3& point, double scale);
/// The middle line becomes an arc of the same length.
[[nodiscard]] Vec3 bent(const Bar& bar, const Vec3& point, double degrees);
/// Fails if the inner side would have to pass the centre of the arc.
Status checkBend(const Bar& bar, double degrees);

/// Cuts the mesh across at the joints of that many segments, wherever it has long edges.
Result<MeshEdit> segmented(const Mesh& mesh, const Mat4& toWorld, const Bar& bar, int segments);

} // namespace bw
