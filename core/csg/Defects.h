#pragma once

#include "core/csg/Csg.h"
#include "core/csg/Facets.h"

namespace bw::csg {

/// For each edge, how many more faces run it from its lower vertex than back. All are 0 on a closed
/// mesh.
[[nodiscard]] std::vector<int> balanceOfEdges(const Mesh& mesh);

/// It lets through what `findSelfCrossings` does.
[[nodiscard]] std::optional<SolidDefect> findDefect(const Facets& solid);

} // namespace bw::csg
