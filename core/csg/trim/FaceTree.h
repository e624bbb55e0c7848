#pragma once

#include "core/csg/BoxTree.h"
#include "core/ops/MeshEdit.h"

namespace bw::csg {

[[nodiscard]] Box boxOfFace(const Mesh& mesh, FaceId face);

/// Boxes round runs of a mesh's faces, in their own order. It is made in one pass, follows an edit
/// at the cost of that edit, and unlike `MeshIndex` holds hidden faces too.
class FaceTree {
public:
    explicit FaceTree(const Mesh& mesh);

    /// Of a mesh that differs in no faces but these, and those that only one of the two has.
    FaceTree updated(const Mesh& edited, Ids faces) const;

    const Box& bounds() const { return m_bounds; }
    /// Ascending. `mesh` is the tree's own, which it does not keep alive.
    std::vector<FaceId> facesTouching(const Mesh& mesh, const BoxTree& places) const;

private:
    void fitAbove(const Mesh& mesh, Ids runs);

    SharedArray<Box, 8> m_runs;
    /// Round runs of runs.
    std::vector<Box> m_groups;
    Box m_bounds;
};

} // namespace bw::csg
