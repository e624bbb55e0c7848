#pragma once

#include "core/math/Box.h"
#include "picking/gpu/PatchBuffer.h"

namespace bw {

/// A mesh with a buffer of its own, which its instances share. It is stored in blocks of faces,
/// so that an edit sends only the blocks that it touches, and a view draws only those that it sees.
class LargeMesh {
public:
    struct Block {
        PatchRange patches;
        /// In the mesh's space.
        Box bounds;
    };

    /// Lays the buffer out for the topology of `mesh`. `update` fills it.
    LargeMesh(const QuadIndices& indices, const Mesh& mesh, const Vec3& origin);

    /// Makes it hold `mesh`, which has the same topology. Returns the bytes sent.
    std::size_t update(const Mesh& mesh, const SharedArray<Material>& materials);

    const Mesh& mesh() const { return m_mesh; }
    /// The point of the mesh's space that positions are measured from.
    const Vec3& origin() const { return m_origin; }
    std::span<const Block> blocks() const { return m_blocks; }
    const PatchBuffer& buffer() const { return m_buffer; }

private:
    std::vector<bool> blocksThatDiffer(const Mesh& mesh) const;

    /// Empty until the first update.
    Mesh m_mesh;
    Vec3 m_origin;
    std::vector<Block> m_blocks;
    PatchBuffer m_buffer;
};

} // namespace bw
