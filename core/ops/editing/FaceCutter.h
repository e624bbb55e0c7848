#pragma once

#include "core/ops/editing/MeshEditor.h"

namespace bw {

/// The faces into which `cuts` divide the face `loop`. The cuts lie inside it and meet only at
/// their ends. One that leads nowhere is ignored. A face cannot have a hole, so an outline that
/// touches nothing is tied to its surroundings by two more edges.
[[nodiscard]] std::vector<Loop> cutFace(const MeshEditor& editor, const Loop& loop,
                                        std::span<const EdgeEnds> cuts);

/// Splits a face from each of its corners in `vertices` to the next, wherever that line runs
/// inside it. The new edges are appended to `made`.
void connectCorners(MeshEditor& editor, FaceId face, const IdList& vertices,
                    std::vector<EdgeEnds>& made);

} // namespace bw
