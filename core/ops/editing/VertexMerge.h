#pragma once

#include "core/ops/editing/MeshEditor.h"

namespace bw {

/// Replaces each vertex in `targets` by its target, which must have none itself. A face that comes
/// to touch itself is split there. Faces that collapse go, and so do pairs that end up back to back
/// between other faces.
void mergeVertices(MeshEditor& editor, const IdMap<VertexId>& targets);

/// The same loop, starting at its lowest vertex.
[[nodiscard]] Loop fromLowestVertex(Loop loop);

} // namespace bw
