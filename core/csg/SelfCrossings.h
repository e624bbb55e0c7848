#pragma once

#include "core/mesh/Mesh.h"

#include <vector>

namespace bw {

/// Where a mesh passes through itself. The lists of faces ascend.
struct SelfCrossings {
    /// Those that pass through another or cover it. In a closed mesh with none of those, the faces
    /// of a part that lies within another.
    std::vector<FaceId> faces;
    /// In which they meet. Faces that only cover each other have none.
    std::vector<std::array<Vec3, 2>> lines;
    /// Of a closed mesh in which no faces cross: those that face into their solid.
    std::vector<FaceId> insideOut;
};

/// Crossings shallower than a hundred times the resolution are let through: rounding leaves such
/// where the parts of a result touch, and booleans come to no harm from them.
[[nodiscard]] SelfCrossings findSelfCrossings(const Mesh& mesh, bool closed);

} // namespace bw
