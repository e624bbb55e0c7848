#pragma once

#include "core/base/Progress.h"
#include "core/level/Trail.h"
#include "core/level/graph/Tile.h"

#include <unordered_map>

namespace bw {

/// Every place where the player can stand, and the walks between neighbours. Regions are numbered
/// through all tiles. Immutable, so any thread may ask it.
class FloorGraph {
public:
    /// The nodes of one cell.
    struct Column {
        const Tile* tile = nullptr;
        Index first = 0;
        Index end = 0;
    };

    /// Builds the tiles in `stale`, which ascend, and shares the others with `previous`.
    FloorGraph(const World& world, const Lattice& lattice, const FloorGraph* previous,
               std::span<const Cell> stale, Progress& progress);

    const Lattice& lattice() const { return m_lattice; }
    /// In the order of their keys. None is empty.
    const std::vector<std::shared_ptr<const Tile>>& tiles() const { return m_tiles; }
    const Tile* tileAt(const Cell& key) const;
    /// `near` saves a search if the cell lies in it.
    Column columnAt(const Cell& cell, const Tile* near = nullptr) const;
    /// Where one of a node's ways leads, or none.
    Spot along(const Spot& from, std::size_t way) const;
    /// The nodes whose feet are in a box, the nearest to its centre first.
    std::vector<Spot> spotsIn(const Box& box) const;

    Index regionCount() const { return static_cast<Index>(m_tileOfRegion.size()); }
    Index firstRegionOf(const Tile& tile) const { return m_firstRegions[numberOf(tile)]; }
    Index regionOf(const Spot& spot) const
    {
        return firstRegionOf(*spot.tile) + spot.node().region;
    }
    const Tile& tileOf(Index region) const { return *m_tiles[m_tileOfRegion[region]]; }
    const Tile::Region& region(Index region) const;
    /// Its place among `tiles`.
    Index numberOf(const Tile& tile) const { return m_numbers.find(packed(tile.key))->second; }

    /// A node that the body walks to from where it is. It ends there, and `trail` gets its way.
    Spot walkToNode(Body& body, Trail* trail = nullptr) const;
    /// The node from which the player gets to the floor under a point, or to the water there.
    Spot spotFor(const World& world, const Vec3& point) const;

private:
    static std::uint64_t packed(const Cell& key)
    {
        return std::uint64_t{static_cast<std::uint32_t>(key.x)} << 32U |
               static_cast<std::uint32_t>(key.z);
    }

    std::vector<Spot> spotsToJoin(const Box& box) const;

    Lattice m_lattice;
    std::vector<std::shared_ptr<const Tile>> m_tiles;
    std::unordered_map<std::uint64_t, Index> m_numbers;
    std::vector<Index> m_firstRegions;
    std::vector<Index> m_tileOfRegion;
};

} // namespace bw
