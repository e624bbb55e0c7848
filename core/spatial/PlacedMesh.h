#pragma once

#include "core/math/Ray.h"
#include "core/spatial/MeshIndex.h"

namespace bw {

/// A mesh with its search tree, and where it stands in the world.
class PlacedMesh {
public:
    PlacedMesh(std::shared_ptr<const MeshIndex> index, const Mat4& toWorld);

    const MeshIndex& index() const { return *m_index; }
    const std::shared_ptr<const MeshIndex>& sharedIndex() const { return m_index; }
    const Mesh& mesh() const { return m_index->mesh(); }
    const Mat4& toWorld() const { return m_toWorld; }
    const Mat4& toLocal() const { return m_toLocal; }
    /// In the world. Not tight if the mesh is rotated.
    const Box& bounds() const { return m_bounds; }
    /// True for an empty mesh and for a scale of zero: nothing of it can be met.
    bool vanishes() const { return m_vanishes; }

    Vec3 worldPosition(VertexId vertex) const
    {
        return transformPoint(m_toWorld, mesh().position(vertex));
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
    Mat4 m_toLocal{1};
    Mat4 m_toWorld;
    Box m_bounds;
};

} // namespace bw
