#pragma once

#include "core/csg/Csg.h"
#include "core/csg/Facets.h"

namespace bw::csg {

/// Crossings shallower than a hundred times the resolution are let through: rounding leaves such
/// where the parts of a result touch, and booleans come to no harm from them.
[[nodiscard]] std::optional<SolidDefect> findDefect(const Facets& solid);

} // namespace bw::csg
