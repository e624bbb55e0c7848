#pragma once

#include "core/document/SceneIndex.h"
#include "picking/cpu/Footprint.h"

namespace bw {

/// A node of a mesh's tree in a grid. It repeats what a walk needs of the node, so that the walk
/// reads one cache line for each.
struct alignas(64) NodeTrace {
    bool bottom() const { return firstChild == NoIndex; }
    /// Nothing below such a node has a trace.
    bool leftOut() const { return slotBits == 0; }
    /// By slot, at the bottom.
    LaneMask items() const
    {
        return LaneMask{0, 1, 2, 3, 4, 5, 6, 7} + static_cast<int>(firstItem);
    }

    Footprint footprint;
    /// Only at the bottom.
    Band band;
    Index firstChild = NoIndex;
    Index firstItem = 0;
    Index endItem = 0;
    /// At the bottom, only those whose patches are part of a sheet.
    unsigned slotBits = 0;
};

/// One mesh in a `SheetGrid`.
struct MeshTrace {
    const PlacedEntity* entity = nullptr;
    /// By vertex: `x`, `y` and `z` in the grid, and the divisor. One that is too near the eye to
    /// be projected has a `z` of minus infinity.
    std::span<Float4> vertices;
    std::span<NodeTrace> nodes;
    /// That of the areas of front faces.
    float frontSign = 1;

    const MeshIndex& index() const { return entity->placed.index(); }

    /// False if the node lies below one that was left out.
    bool reaches(Index node) const
    {
        const Index item = index().tree().node(node).firstItem;
        Index at = 0;
        while (at != node && !nodes[at].bottom())
            at = index().tree().childHolding(at, item);
        return at == node;
    }

    /// Null unless these eight follow each other in memory.
    const Patch* eightPatchesFrom(Index item) const
    {
        constexpr Index ChunkSize = SharedArray<Patch>::ChunkSize;
        return item + LaneCount <= index().itemCount() && item % ChunkSize + LaneCount <= ChunkSize
                   ? &index().patch(item)
                   : nullptr;
    }

    [[gnu::always_inline]] void prefetchChildren(const NodeTrace& node) const
    {
        for (unsigned left = node.bottom() ? 0 : node.slotBits; left != 0;)
            __builtin_prefetch(&nodes[node.firstChild + takeLowestBit(left)]);
    }

    /// Asks the processor for the vertices of eight items, most of which share a cache line.
    [[gnu::always_inline]] void prefetch(Index firstItem) const
    {
        const Patch* patches = eightPatchesFrom(firstItem);
        if (patches == nullptr)
            return;
#pragma GCC unroll 4
        for (unsigned slot = 0; slot < LaneCount; slot += 2) {
            __builtin_prefetch(&vertices[patches[slot][0]]);
            __builtin_prefetch(&vertices[patches[slot][2]]);
        }
    }
};

} // namespace bw
