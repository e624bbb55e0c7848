#pragma once

#include "core/base/Result.h"
#include "core/mesh/ElementKind.h"
#include "core/mesh/Mesh.h"

#include <optional>
#include <vector>

namespace bw {

/// No operation makes a mesh with more faces than this.
inline constexpr Index MaxEditedFaces = 8'000'000;

/// Element ids, ascending and each once, as a selection holds them.
using Ids = std::span<const Index>;

/// What an operation returns.
struct MeshEdit {
    Mesh mesh;
    /// What the operation made, as elements of `mesh`.
    ElementKind kind = ElementKind::Face;
    std::vector<Index> made;
    /// The distance that was used, if the one asked for did not fit.
    std::optional<double> clampedTo;
    /// Set if edges were made, so that whoever needs the edges next finds them worked out.
    std::shared_ptr<const Topology> topology;
};

/// Fails if `added` more faces would be too many. A double, since such products overflow.
[[nodiscard]] inline Status checkRoomFor(const Mesh& mesh, double added)
{
    if (mesh.faceCount() + added <= MaxEditedFaces)
        return {};
    return failure("The mesh would have about %1 faces, and the limit is %2. Select less, or ask "
                   "for fewer pieces.",
                   mesh.faceCount() + added, MaxEditedFaces);
}

} // namespace bw
