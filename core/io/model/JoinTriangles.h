#pragma once

#include "core/mesh/Mesh.h"

namespace bw {

/// Joins pairs of coplanar triangles of one material into convex quads, the most rectangular
/// first. A quad triangulates into the pair that it came from, so the surface stays as it is.
[[nodiscard]] Mesh withTrianglesJoined(const Mesh& mesh);

} // namespace bw
