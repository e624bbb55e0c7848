#pragma once

#include "core/mesh/Mesh.h"

// The one place that knows which attributes a face has.

namespace bw {

/// Gives a face of `data` the attributes of the face `like`, or the defaults for `NoIndex`.
void copyAttributes(MeshData& data, FaceId face, const Mesh& source, FaceId like);

/// Appends a face with the attributes of the face `like`.
FaceId addFaceLike(MeshData& data, std::span<const VertexId> loop, const Mesh& source, FaceId like);

/// Drops the faces from `count` on.
void truncateFaces(MeshData& data, Index count);

[[nodiscard]] bool sameAttributes(const Mesh& mesh, FaceId face, const Mesh& other, FaceId like);

} // namespace bw
