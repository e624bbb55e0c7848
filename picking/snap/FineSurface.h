#pragma once

#include "core/spatial/PlacedMesh.h"
#include "picking/query/View.h"

namespace bw {

/// Whether a vertex is no corner: it lies amid a smooth surface of many faces, as on a terrain.
[[nodiscard]] bool amidFineSurface(const PlacedMesh& placed, VertexId vertex);

/// The same, and its neighbours look so close that a pointer is on one of them by chance.
[[nodiscard]] bool inCrowd(const Projector& projector, const PlacedMesh& placed, VertexId vertex);

} // namespace bw
