#pragma once

#include "core/level/Body.h"

namespace bw {

/// A square of the lattice, or one of its tiles.
struct Cell {
    int x = 0;
    int z = 0;

    Cell operator+(const Cell& other) const { return {x + other.x, z + other.z}; }
    auto operator<=>(const Cell&) const = default; // NOLINT(modernize-use-nullptr)
};

/// The steps to a cell's neighbours, round the compass from +X. The odd ones are diagonal.
inline constexpr std::array<Cell, 8> Neighbours{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

/// How the plan of a level is cut into cells, a radius of the player wide, and those into tiles.
struct Lattice {
    static constexpr int TileBits = 4;
    static constexpr int TileCells = 1 << TileBits;
    /// How many cells round a tile its nodes and ways depend on.
    static constexpr int MarginCells = 5;

    double spacing = 1;
    /// The corner of cell (0, 0). It lies near the level.
    Vec2 origin{0};

    static Lattice round(const Box& level, const Player& player);
    static Cell tileOf(const Cell& cell) { return {cell.x >> TileBits, cell.z >> TileBits}; }

    double tileSize() const { return spacing * TileCells; }
    Vec2 centreOf(const Cell& cell) const
    {
        return origin + (Vec2(cell.x, cell.z) + 0.5) * spacing;
    }
    Cell cellAt(const Vec3& point) const;
    /// Of any height.
    Box boxOf(const Cell& tile) const;
    /// The first and the last of the tiles that a box touches.
    std::pair<Cell, Cell> tilesIn(const Box& box) const;

    bool operator==(const Lattice&) const = default;
};

/// A place where the player's body has been stood, or floated, as near a cell's middle as it fits.
struct FloorNode {
    static constexpr std::uint8_t NoWay = 0xff;
    static constexpr std::uint8_t Crouching = 0x80;
    static constexpr std::size_t MostInACell = 127;

    double height = 0;
    /// From the middle of the cell.
    glm::vec2 offset{0};
    /// How far the point that carries the body lies above its feet.
    float footing = 0;
    /// For each neighbour, which of its nodes the body walks to, and whether it has to crouch.
    /// A diagonal is left out where the two ways beside it are there.
    std::array<std::uint8_t, 8> ways{NoWay, NoWay, NoWay, NoWay, NoWay, NoWay, NoWay, NoWay};
    /// Within the tile.
    std::uint16_t region = 0;
    std::uint8_t cell = 0;
    /// There is room only to crouch.
    bool low : 1 = false;
    bool afloat : 1 = false;
    /// Afloat, or on a floor under deep water.
    bool wet : 1 = false;
    /// The floor does not reach the middle of the cell.
    bool onEdge : 1 = false;

    bool leads(std::size_t way) const { return ways[way % 8] != NoWay; }
    /// Whether a wall or an edge is next to it.
    bool onRim() const { return !leads(0) || !leads(2) || !leads(4) || !leads(6); }
};

/// The nodes of 16 by 16 cells, at all heights.
struct Tile {
    /// Nodes among which the player walks to and fro without leaving the tile.
    struct Region {
        std::vector<std::uint16_t> nodes;
        /// Round their feet.
        Box bounds;
        /// How many of them are in the open, a radius from any wall or edge.
        Index roomy = 0;
    };

    Cell key;
    Lattice lattice;
    /// Cell by cell, from the bottom up. Those of cell `c` start at `firsts[c]`.
    std::vector<FloorNode> nodes;
    std::array<std::uint16_t, Lattice::TileCells * Lattice::TileCells + 1> firsts{};
    std::vector<Region> regions;
    Box bounds;
};

/// A node. It stays good for as long as its tile is not built anew.
struct Spot {
    const Tile* tile = nullptr;
    Index index = 0;

    explicit operator bool() const { return tile != nullptr; }
    const FloorNode& node() const { return tile->nodes[index]; }
    Cell cell() const
    {
        return {tile->key.x * Lattice::TileCells + node().cell % Lattice::TileCells,
                tile->key.z * Lattice::TileCells + node().cell / Lattice::TileCells};
    }
    Vec3 feet() const
    {
        const Vec2 at = tile->lattice.centreOf(cell()) + Vec2(node().offset);
        return {at.x, node().height, at.y};
    }
    Stance stance() const;
    bool sharesRegion(const Spot& other) const
    {
        return tile == other.tile && node().region == other.node().region;
    }

    bool operator==(const Spot&) const = default;
};

/// The nodes of a tile, as yet with no ways and no regions.
[[nodiscard]] Tile placeNodes(const World& world, const Lattice& lattice, const Cell& key);

} // namespace bw
