#pragma once

#include "core/math/Ray.h"
#include "core/spatial/MeshIndex.h"

namespace bw {

using PatchCorners = std::array<const Vec3*, 4>;

/// A mesh with its search tree, and where it stands in the world.
class PlacedMesh {
public:
    PlacedMesh(std::shared_ptr<const MeshIndex> index, const Mat4& toWorld);

    const MeshIndex& index() const { return *m_index; }
    const std::shared_ptr<const MeshIndex>& sharedIndex() const { return m_index; }
    const Mesh& mesh() const { return m_index->mesh(); }
    const TreeEntry& entry() const { return m_entry.tree; }
    const Mat4& toWorld() const { return m_toWorld; }
    const Mat4& toLocal() const { return m_toLocal; }
    /// In the world. Not tight if the mesh is rotated.
    const Box& bounds() const { return m_bounds; }
    /// True for an empty mesh and for a scale of zero: nothing of it can be met.
    bool vanishes() const { return m_vanishes; }

    Vec3 worldPosition(VertexId vertex) const { return inWorld(mesh().position(vertex)); }

    Vec3 inWorld(const Vec3& local) const
    {
        return m_unmoved ? local : transformPoint(m_toWorld, local);
    }

    /// In the mesh's space.
    PatchCorners corners(Index item) const
    {
        if (m_entry.patches != nullptr) {
            const auto [a, b, c, d] = m_entry.patches[item];
            const Vec3* positions = m_entry.positions;
            return {&positions[a], &positions[b], &positions[c], &positions[d]};
        }
        const auto [a, b, c, d] = m_index->patch(item);
        return {&mesh().position(a), &mesh().position(b), &mesh().position(c), &mesh().position(d)};
    }

    /// Asks the processor for what a ray reads first.
    [[gnu::always_inline]] void prefetch() const
    {
        m_entry.tree.root->prefetch();
        if (m_entry.patches == nullptr)
            return;
        // As much as a box has.
        prefetchBytes<6 * sizeof(Patch)>(m_entry.patches);
        prefetchBytes<8 * sizeof(Vec3)>(m_entry.positions);
    }

    /// The same ray in the mesh's space. Its parameter keeps its meaning.
    Ray localRay(const Ray& ray) const
    {
        if (m_unmoved)
            return ray;
        return {transformPoint(m_toLocal, ray.origin), transformVector(m_toLocal, ray.direction),
                ray.start, ray.end};
    }

    /// The most that a metre in the world can measure in the mesh's space.
    double localPerWorld() const { return m_localPerWorld; }

private:
    std::shared_ptr<const MeshIndex> m_index;
    bool m_unmoved;
    bool m_vanishes;
    double m_localPerWorld = 1;
    MeshEntry m_entry;
    Mat4 m_toLocal{1};
    Mat4 m_toWorld;
    Box m_bounds;
};

} // namespace bw
