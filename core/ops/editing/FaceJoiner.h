#pragma once

#include "core/ops/editing/MeshEditor.h"

namespace bw {

/// Joins the faces on both sides of each edge, and returns the joined faces. A face cannot have a
/// hole, so an edge stays where its removal would make one.
std::vector<FaceId> joinFacesAcross(MeshEditor& editor, const IdList& edges);

/// Takes vertices out of the faces round them, if just two edges are left at each. With
/// `onlyNeedless`, the corner of a border stays.
void dropPassingVertices(MeshEditor& editor, std::span<const VertexId> vertices,
                         std::span<const FaceId> addedFaces, bool onlyNeedless);

} // namespace bw
