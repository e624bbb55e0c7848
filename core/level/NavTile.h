#pragma once

#include "core/document/Player.h"
#include "core/level/Solids.h"

#include <compare>

namespace bw {

struct TileKey {
    int x = 0;
    int z = 0;

    auto operator<=>(const TileKey&) const = default; // NOLINT(modernize-use-nullptr)
};

/// How the level is cut into cells and tiles for one size of player.
struct NavGrid {
    static constexpr int TileCells = 64;
    /// The player's radius in cells, which is kept clear of walls and edges.
    static constexpr int ClearCells = 3;
    /// How far round a tile its floor depends on the level.
    static constexpr int MarginCells = 2 * ClearCells + 2;

    Player player;
    /// Recast and Detour count in floats, from here. It lies near the level.
    Vec3 origin{0};

    static NavGrid round(const Box& level, const Player& player);

    double cell() const { return player.radius * 1.05 / ClearCells; }
    double tileSize() const { return cell() * TileCells; }
    /// Of any height.
    Box boxOf(TileKey key) const;
    /// The first and the last of the tiles that depend on what is in `box`.
    std::pair<TileKey, TileKey> tilesNear(const Box& box) const;

    bool operator==(const NavGrid&) const = default;
};

/// The floor of one tile on which the player surely has room, as Recast finds it.
struct NavTile {
    struct Triangle {
        std::array<Vec3, 3> corners;
        /// Its polygon, counted within the tile.
        Index polygon;
    };

    TileKey key;
    Index polygonCount = 0;
    /// For Detour.
    std::vector<unsigned char> data;
    /// In the world, polygon by polygon. They follow the height of the floor.
    std::vector<Triangle> triangles;
    Box bounds;
};

/// One with no polygons if there is no floor.
[[nodiscard]] NavTile buildNavTile(const SceneIndex& index, const NavGrid& grid, TileKey key);

} // namespace bw
