#pragma once

#include "core/math/Box.h"
#include "core/mesh/Mesh.h"

namespace bw {

/// Points out of the face's front, and is as long as the face is large.
[[nodiscard]] Vec3 faceAreaVector(const Mesh& mesh, FaceId face);
/// Of unit length, or zero for a face with no area.
[[nodiscard]] Vec3 faceNormal(const Mesh& mesh, FaceId face);
/// The mean of the corners.
[[nodiscard]] Vec3 faceCentre(const Mesh& mesh, FaceId face);

[[nodiscard]] Box boundsOf(const Mesh& mesh);
[[nodiscard]] Box boundsOf(const Mesh& mesh, const Mat4& toWorld);
[[nodiscard]] double areaOf(const Mesh& mesh, const Mat4& toWorld = Mat4(1));
/// Positive for a closed mesh that faces outward, mirrored or not.
[[nodiscard]] double volumeOf(const Mesh& mesh, const Mat4& toWorld = Mat4(1));

/// There are faces, and they run along each edge as often one way as the other.
[[nodiscard]] bool isClosed(const Mesh& mesh);

} // namespace bw
