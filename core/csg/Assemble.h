#pragma once

#include "core/csg/Patches.h"

namespace bw::csg {

/// The last step of a boolean: makes faces of the patches and of the facets that stayed whole.
[[nodiscard]] Mesh assemble(const Pair& pair, const Drawing& drawing, const Patches& patches);

} // namespace bw::csg
