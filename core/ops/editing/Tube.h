#pragma once

#include "core/ops/editing/Chains.h"

namespace bw {

/// Spans the gap between two chains with quads, and with triangles where one has more vertices,
/// and ends the edit. Fails unless there are two that do not touch, both open or both closed.
Result<MeshEdit> bridgeChains(MeshEditor& editor, std::vector<Chain> chains);

} // namespace bw
