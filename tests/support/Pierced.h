#pragma once

#include "core/mesh/Mesh.h"

#include <QString>

namespace bw {

/// How often a mesh goes round a point of its own space, by the angle that its faces fill.
[[nodiscard]] double turnsRound(const Mesh& mesh, const Vec3& point);

/// Empty if no side of a triangle passes through another triangle, and the mesh goes round each
/// point beside a face once or not at all. By brute force, with no code of the product's checks.
[[nodiscard]] QString crossingIn(const Mesh& mesh);

} // namespace bw
