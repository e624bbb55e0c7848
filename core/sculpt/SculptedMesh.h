#pragma once

#include "core/mesh/Mesh.h"
#include "core/ops/editing/IdMap.h"
#include "core/recipe/Seams.h"
#include "core/sculpt/Brush.h"

#include <memory>
#include <vector>

namespace bw {

class MeshIndex;

/// A mesh under a brush. A dab costs by the vertices that it covers: they only move along the
/// brush's direction, so the search tree from before the stroke goes on finding them.
class SculptedMesh {
public:
    SculptedMesh(std::shared_ptr<const MeshIndex> index, const Brush& brush,
                 std::vector<Seam> seams);

    /// A place in the world where the mesh is shown. The brush works on it in each.
    void addCopy(const Mat4& toWorld);
    void apply(const Dab& dab);

    const Mesh& start() const;
    /// `start` itself if nothing has moved.
    Mesh result() const;
    /// Whether any dab has covered a vertex.
    bool touched() const { return m_touched; }

private:
    struct Copy {
        Mat4 toWorld;
        /// In the mesh's space: a step of one metre up, and what gives the height of a point.
        Vec3 rise;
        Vec3 gauge;
    };

    struct Touch {
        VertexId vertex = NoIndex;
        const Copy* copy = nullptr;
        double weight = 0;
        /// From the vertex up to the dab.
        double depth = 0;
    };

    class Footprint;

    std::vector<Touch> touchesIn(const Copy& copy, const Footprint& footprint) const;
    IdMap<Touch> touchesOf(const Dab& dab) const;
    bool facesBrush(const Copy& copy, VertexId vertex) const;
    void smooth(const IdMap<Touch>& touches, double strength);
    void lift(const Touch& touch, double by);

    std::shared_ptr<const MeshIndex> m_index;
    Brush m_brush;
    std::vector<Seam> m_seams;
    std::vector<Copy> m_copies;
    SharedArray<Vec3> m_positions;
    /// The copies do not agree on which way is up, so a vertex that one moves shifts in another.
    bool m_drifts = false;
    /// How far, at most, in the world.
    double m_drift = 0;
    bool m_touched = false;
    bool m_moved = false;
};

} // namespace bw
