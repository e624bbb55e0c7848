#pragma once

#include "core/csg/trim/FaceTree.h"

#include <memory>

// What an edit has done to a mesh's surface, at the cost of that edit. The first question about a
// large mesh takes one pass over it, and what that finds is then carried from edit to edit.

namespace bw::csg {

/// As `isClosed`, with no topology.
[[nodiscard]] bool sidesCancel(const Mesh& mesh);
/// The same for a mesh that is an edit of `before`.
[[nodiscard]] bool sidesCancel(const Mesh& mesh, const Mesh& before);

struct SearchedMesh {
    Mesh mesh;
    std::shared_ptr<const FaceTree> tree;

    std::vector<FaceId> facesTouching(const BoxTree& places) const
    {
        return tree->facesTouching(mesh, places);
    }
};

struct MeshDifference {
    SearchedMesh before;
    SearchedMesh after;
    /// Round each face that only one of them has. One that is only renumbered, or turned over, is
    /// the same face.
    std::vector<Box> places;
};

[[nodiscard]] MeshDifference differenceBetween(const Mesh& before, const Mesh& after);

} // namespace bw::csg
