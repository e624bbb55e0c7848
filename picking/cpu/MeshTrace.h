#pragma once

#include "picking/cpu/SheetGrid.h"

namespace bw {

/// One mesh in a `SheetGrid`. Each answer is `Unknown` where the grid cannot tell.
struct MeshTrace {
    const PlacedEntity* entity = nullptr;
    const SheetGrid* grid = nullptr;
    /// By vertex: `x`, `y` and `z` in the grid, and the divisor. One that is too near the eye to
    /// be projected has a `z` of minus infinity.
    std::span<Float4> vertices;
    /// Two for each edge: of the triangle that runs it from its lower vertex, and of the other.
    std::span<Facing> sides;
    /// By node.
    std::span<Footprint> footprints;

    glm::vec3 at(VertexId vertex) const
    {
        return {vertices[vertex][0], vertices[vertex][1], vertices[vertex][2]};
    }

    /// Asks the processor for the vertices of a run of items, most of which share a cache line.
    [[gnu::always_inline]] void prefetch(Index firstItem, Index endItem) const
    {
        for (Index item = firstItem; item < endItem; item += 2) {
            const Patch& patch = entity->placed.index().patch(item);
            __builtin_prefetch(&vertices[patch[0]]);
            __builtin_prefetch(&vertices[patch[2]]);
        }
    }

    /// The same for all that lies below a node two levels above its items.
    [[gnu::always_inline]] void prefetchBelow(const Bvh8Node& node) const
    {
        if (node.bottom() || node.endItem - node.firstItem > LaneCount * LaneCount)
            return;
        const MeshIndex& index = entity->placed.index();
        for (unsigned left = node.slotBits; left != 0;)
            __builtin_prefetch(&index.tree().node(node.firstChild + takeLowestBit(left)).firstItem);
        for (Index item = node.firstItem; item < node.endItem; item += 2)
            __builtin_prefetch(&index.elements(item));
        prefetch(node.firstItem, node.endItem);
    }

    Sight sightOfNode(Index node) const { return grid->sightOf(footprints[node]); }

    /// Of a vertex, an edge or a triangle.
    template <std::size_t Count>
    Sight sightOfMiddle(const std::array<VertexId, Count>& corners) const
    {
        // Measured from a corner, the middle is rounded no more than that was.
        const Float4 first = vertices[corners[0]];
        Float4 weighted{};
        Float4 sum = first;
        Float4 reach{};
#pragma GCC unroll 2
        for (std::size_t at = 1; at < Count; ++at) {
            const Float4 point = vertices[corners[at]];
            weighted += (point - first) * point[3];
            sum += point;
            reach += (point - first) * (point - first);
        }
        const Float4 middle = first + weighted / sum[3];
        const float depth = sum[2] * (1.0F / Count);
        constexpr float Farthest = SheetGrid::LargestPatch * SheetGrid::LargestPatch;
        return reach[0] + reach[1] < Farthest && depth > -std::numeric_limits<float>::infinity()
                   ? grid->sightAt({middle[0], middle[1], depth})
                   : Sight::Unknown;
    }

    /// The size of the rectangle round some vertices, in render pixels.
    glm::vec2 extentOf(std::span<const VertexId> corners) const
    {
        Float4 low = vertices[corners[0]];
        Float4 high = low;
        for (const VertexId corner : corners) {
            low = lanewiseMin(low, vertices[corner]);
            high = lanewiseMax(high, vertices[corner]);
        }
        return glm::vec2(high[0] - low[0], high[1] - low[1]) * grid->cellSize();
    }
};

} // namespace bw
