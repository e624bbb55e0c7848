#pragma once

#include "core/csg/Csg.h"
#include "core/csg/Facets.h"

namespace bw::csg {

/// It lets through what `findSelfCrossings` does.
[[nodiscard]] std::optional<SolidDefect> findDefect(const Facets& solid);

} // namespace bw::csg
