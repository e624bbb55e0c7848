#pragma once

#include "core/io/model/Model.h"
#include "core/mesh/Mesh.h"

namespace bw {

struct CleanedMesh {
    Mesh mesh;
    /// How many faces lost repeated corners, or were dropped for having fewer than three.
    Index degenerateFaces = 0;
};

/// Welds vertices with equal positions, keeping their order, and makes what is left valid.
/// Positions must be finite and indices in range.
[[nodiscard]] CleanedMesh cleanedMesh(RawMesh raw);

} // namespace bw
