#pragma once

#include "core/math/Box.h"
#include "core/mesh/Mesh.h"

namespace bw {

/// Vertex `i` is `box.corner(i)`. The faces look towards -X, +X, -Y, +Y, -Z and +Z, in that order.
[[nodiscard]] Mesh boxMesh(const Box& box);

} // namespace bw
