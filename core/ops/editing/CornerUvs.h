#pragma once

#include "core/mesh/Mesh.h"

#include <vector>

namespace bw {

/// The UVs that the face `like`, which has its own, gives to the corners of a face made from it.
/// `corners` are in the space of `source`. Empty if the new face stands across the old, as the wall
/// of an extrusion does, where they would only smear the picture.
[[nodiscard]] std::vector<Uv> inheritedUvs(std::span<const Vec3> corners, const Mesh& source,
                                           FaceId like);

/// `slid` is `before` with some vertices moved over its surface. Their corners get the UVs that
/// `before` shows there, so that the picture stays where it is.
[[nodiscard]] Mesh withPictureInPlace(const Mesh& before, const Mesh& slid,
                                      std::span<const VertexId> vertices);

} // namespace bw
