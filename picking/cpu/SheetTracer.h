#pragma once

#include "picking/cpu/MeshTrace.h"
#include "picking/cpu/RegionWalk.h"
#include "picking/cpu/SheetGrid.h"

#include <atomic>

namespace bw {

/// Where a `SheetGrid` lies in a pane.
struct GridPlace {
    Vec2 pixelAt(const Vec2& inCells) const { return corner + inCells * cellSize; }

    /// In render pixels.
    Vec2 corner;
    double cellSize = 1;
    /// Nothing with a smaller `z` is projected.
    double nearest = -Infinity;
};

/// Adds one mesh to a grid, on all cores.
class SheetTracer {
public:
    /// `region` holds all of the grid. Each cell that is added to takes one from `budget`, and
    /// the trace is left unfinished once that is negative.
    SheetTracer(const Region& region, const GridPlace& place, SheetGrid& grid,
                const MeshTrace& mesh, std::atomic<std::ptrdiff_t>& budget);

    /// `inside` says that all of the mesh is known to lie in the region.
    void trace(bool inside);

private:
    using Writer = SheetGrid::Writer;

    void projectVertices(Index chunk);
    void addBelow(Index at, bool inside);
    std::ptrdiff_t addJob(Index at, bool inside, Writer& writer);
    std::ptrdiff_t addBottoms(Index first, unsigned bits, Writer& writer);
    void uniteChildren(Index at, unsigned reached);
    void addUncounted(Index item, Writer& writer);
    void addOpenEdge(VertexId from, VertexId to, Writer& writer);

    const Region& m_region;
    const GridPlace& m_place;
    SheetGrid& m_grid;
    MeshTrace m_mesh;
    std::atomic<std::ptrdiff_t>& m_budget;
    const PlacedMesh& m_placed;
    const Bvh8& m_tree;
    RegionCull m_cull;
    Mat4 m_toGrid;
};

} // namespace bw
