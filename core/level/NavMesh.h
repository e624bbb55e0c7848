#pragma once

#include "core/level/NavTile.h"

#include <map>

namespace bw {

/// A point on the floor. It stays good for as long as its tile is not built anew.
struct Spot {
    Vec3 at;
    TileKey tile;
    /// Counted within the tile.
    Index polygon = 0;
};

/// A piece of the side of a polygon.
struct NavSide {
    Vec3 from;
    Vec3 to;
    /// The polygon on the other side or, for a border, the one that it belongs to.
    Index polygon;
};

/// Tiles joined by Detour. Polygons are numbered through all tiles. Any thread may ask it.
class NavMesh {
public:
    using Tiles = std::map<TileKey, std::shared_ptr<const NavTile>>;

    /// Fails if there are more polygons than Detour can number. No tile may be empty.
    static Result<NavMesh> join(const NavGrid& grid, Tiles tiles);

    const NavGrid& grid() const { return m_grid; }
    const Tiles& tiles() const { return m_tiles; }
    Index polygonCount() const;
    Index firstPolygonOf(TileKey tile) const;
    Index polygonOf(const Spot& spot) const { return firstPolygonOf(spot.tile) + spot.polygon; }

    /// The floor right under or over a point, within a step or so.
    std::optional<Spot> spotAt(const Vec3& point) const;
    /// The point nearest the centre of `box` of each polygon that comes into it.
    std::vector<Spot> spotsIn(const Box& box) const;
    Spot nearestOn(Index polygon, const Vec3& point) const;

    /// Replaces `into` by the ways from a polygon into its neighbours.
    void openingsOf(Index polygon, std::vector<NavSide>& into) const;
    /// Where the floor of a tile ends. Each side runs as its polygon does.
    std::vector<NavSide> bordersOf(TileKey tile) const;

    /// The corners of the shortest way through a row of neighbouring polygons, with both ends.
    std::vector<Vec3> pulledTight(const Vec3& from, const Vec3& to,
                                  std::span<const Index> row) const;

private:
    struct Detour;

    NavGrid m_grid;
    Tiles m_tiles;
    std::shared_ptr<const Detour> m_detour;
};

} // namespace bw
