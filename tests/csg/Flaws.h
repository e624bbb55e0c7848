#pragma once

#include "core/mesh/Mesh.h"

#include <QString>

namespace bw {

/// The first promise of a boolean's result that `mesh` breaks, found by brute force; or nothing.
[[nodiscard]] QString flawOf(const Mesh& mesh);

} // namespace bw
