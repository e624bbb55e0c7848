#pragma once

#include "picking/cpu/MeshTrace.h"
#include "picking/cpu/RegionWalk.h"

namespace bw {

/// Where a `SheetGrid` lies in a pane.
struct GridPlace {
    /// In render pixels.
    Vec2 corner;
    double cellSize = 1;
    /// Nothing with a smaller `z` is projected.
    double nearest = -Infinity;
};

/// Adds the faces and the contours of one mesh to a grid, on one thread.
class SheetTracer {
public:
    /// `region` holds all of the grid.
    SheetTracer(const Region& region, const GridPlace& place, SheetGrid& grid,
                const MeshTrace& mesh);

    // Each of the three steps is taken for all of the mesh before the next.

    /// The run must consist of whole chunks of the positions.
    void projectVertices(VertexId first, VertexId end);
    /// Returns a measure of the work that its large faces took, in cells.
    std::size_t addPatches(const RegionPiece& piece);
    void addContours(EdgeId first, EdgeId end);

private:
    struct Projected;

    Footprint addBelow(Index at, bool inside);
    Footprint addBottom(const Bvh8Node& node);
    void gather(const Bvh8Node& node, Projected& patches) const;
    Footprint addSheet(const Projected& patches, const std::array<LaneMask, 2>& triangles,
                       Facing facing);
    void noteSides(const Projected& patches, const LaneMask& kept);
    void addUncounted(Index item);
    void addContoursOf(EdgeId edge);
    void addEdge(const glm::vec3& from, const glm::vec3& to, Facing along, Facing against);

    const Region& m_region;
    const GridPlace& m_place;
    SheetGrid& m_grid;
    MeshTrace m_mesh;
    const PlacedMesh& m_placed;
    const MeshIndex& m_index;
    RegionCull m_cull;
    /// That of the areas of front faces.
    float m_frontSign;
    std::size_t m_work = 0;
};

} // namespace bw
