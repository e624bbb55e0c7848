#pragma once

#include "core/mesh/Mesh.h"

#include <vector>

namespace bw {

/// The world's metres across a face, in the mesh's space. V runs up a wall, and along -Z on a
/// floor.
[[nodiscard]] UvAxes worldAxes(const Mesh& mesh, FaceId face, const Mat4& toWorld);

/// Replaces `uvs` by those that the corners of a face show.
void faceUvs(const Mesh& mesh, FaceId face, const Mat4& toWorld, std::vector<Vec2>& uvs);

/// Whether the face's UVs change when its entity moves.
[[nodiscard]] bool followsWorld(const Mesh& mesh, FaceId face);

/// A unit normal for each corner. Faces that meet at less than `smoothAngle` degrees share theirs.
[[nodiscard]] std::vector<glm::vec3> cornerNormals(const Mesh& mesh, double smoothAngle);

} // namespace bw
