#pragma once

#include "core/csg/Csg.h"

namespace bw {

/// Subtracts sound solids from a mesh that need not be one. Its faces lose what lies in them, and
/// are otherwise as they were. Where the mesh has a thickness, the cutters' faces line the cut.
/// It is the same mesh, with the same stamp, if they miss it.
[[nodiscard]] Mesh cutSurface(const Mesh& base, std::span<const Solid> cutters);

} // namespace bw
