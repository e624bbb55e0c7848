#pragma once

#include "core/ops/editing/FaceRegion.h"

namespace bw {

/// A new vertex for each fan of the region, `distance` along its direction.
[[nodiscard]] Loop liftedVertices(MeshEditor& editor, const FaceRegion& region,
                                  std::span<const Vec3> directions, double distance);

/// Moves the region's faces to `vertices` and walls in the gap. A piece that is attached to nothing
/// leaves a base behind; `backwards` says that the solid then lies in front of its faces.
/// Returns the bases and the walls.
std::vector<FaceId> liftRegion(MeshEditor& editor, const FaceRegion& region,
                               std::span<const VertexId> vertices, bool backwards);

} // namespace bw
