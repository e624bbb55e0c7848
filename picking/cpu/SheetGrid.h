#pragma once

#include "core/base/Index.h"
#include "core/spatial/Prisms.h"
#include "picking/cpu/Sheet.h"
#include "picking/query/View.h"

#include <mutex>
#include <span>
#include <tbb/spin_mutex.h>

namespace bw {

/// The cells from `left` and `top` up to and with `right` and `bottom`.
struct CellRange {
    int left;
    int top;
    int right;
    int bottom;

    int count() const { return (right - left + 1) * (bottom - top + 1); }

    template <class Visit>
    void forEach(const Visit& visit) const
    {
        for (int row = top; row <= bottom; ++row)
            for (int column = left; column <= right; ++column)
                visit(column, row);
    }
};

/// The sheets in each cell of a part of the screen. `x` and `y` are in cells, and `z` is that of
/// pane space.
class SheetGrid {
public:
    /// In each cell. It is off the middle so that the lines of a regular mesh miss it.
    static constexpr glm::vec2 SamplePoint{0.4871F, 0.5313F};
    /// In cells. A larger patch spans too much depth to be part of a sheet.
    static constexpr float LargestPatch = 16;
    static constexpr unsigned MostSheets = 6;

    using CellSheets = std::array<Sheet, MostSheets>;

    /// Adds to a grid, as other threads may at the same time. It keeps the lock of the tile that
    /// it last added to, since the next addition is likely to lie there too.
    class Writer {
    public:
        explicit Writer(SheetGrid& grid) : m_grid(grid) {}

        void add(int column, int row, const Sheet& sheet)
        {
            const std::size_t cell = enter(column, row);
            Sheet& latest = m_grid.m_sheets[cell];
            if (latest.apartFrom(sheet))
                m_grid.setAside(cell);
            latest.absorb(sheet);
        }

        /// A surface that is part of no sheet, and starts at that depth.
        void addUncounted(int column, int row, float from)
        {
            float& least = m_grid.m_uncountedFrom[enter(column, row)];
            least = std::min(least, from);
        }

    private:
        std::size_t enter(int column, int row)
        {
            const unsigned tile = (row & TileMask) | (column & TileMask) >> TileBits;
            if (tile != m_tile) {
                // It never waits for one lock while it holds another.
                m_lock = {};
                m_lock = std::unique_lock(m_grid.m_tiles[tile].mutex);
                m_tile = tile;
            }
            return m_grid.indexOf(column, row);
        }

        SheetGrid& m_grid;
        unsigned m_tile = NoIndex;
        std::unique_lock<tbb::spin_mutex> m_lock;
    };

    /// `slack` is how far `x` and `y` may be out before they become floats.
    void reset(const glm::ivec2& size, float slack);

    const glm::ivec2& size() const { return m_size; }
    std::size_t cellCount() const { return m_asideCounts.size(); }
    std::size_t indexOf(int column, int row) const { return row * m_size.x + column; }
    /// It bounds the rounding of `x` and `y`.
    float error() const { return m_error; }
    /// What comes this near to a cell is part of it.
    float margin() const { return 8 * m_error; }

    /// How far a depth is moved to allow for its rounding, and for the tolerance of depths.
    template <class Number>
    static Number leewayAt(const Number& depth)
    {
        return lanewiseMax(depth, -depth) * 0x1p-20F + static_cast<float>(2 * DepthTolerance);
    }

    /// `sides` are as those of a footprint.
    CellRange cellsOver(const Float4& sides) const
    {
        // One is added so that the conversion rounds down.
        const Float4 moved = sides * Float4{1, 1, -1, -1} + 1;
        const Float4 within = lanewiseMin(lanewiseMax(moved, Float4{1, 1, 0, 0}), m_limits);
        const Int4 cells = __builtin_convertvector(within, Int4) - 1;
        return {cells[0], cells[1], cells[2], cells[3]};
    }

    /// Whether it is of all of a node, and lies within the grid.
    bool holds(const Footprint& footprint) const
    {
        return footprint.whole() && footprint.left() > 0 && footprint.top() > 0 &&
               footprint.right() < m_limits[2] && footprint.bottom() < m_limits[3];
    }

    /// Asks the processor for the first and the last.
    [[gnu::always_inline]] void prefetch(const CellRange& cells) const
    {
        __builtin_prefetch(&m_sheets[indexOf(cells.left, cells.top)], 1);
        __builtin_prefetch(&m_sheets[indexOf(std::max(cells.right, 0), std::max(cells.bottom, 0))],
                           1);
    }

    /// From the nearest on, with those that meet joined. The result lies in `buffer`.
    std::span<Sheet> sheetsOf(std::size_t cell, CellSheets& buffer) const
    {
        buffer[0] = m_sheets[cell];
        const unsigned aside = m_asideCounts[cell];
        for (unsigned count = 1; count <= aside; ++count) {
            const Sheet& next = m_sheets[count * cellCount() + cell];
            unsigned at = count;
            for (; at > 0 && buffer[at - 1].from() > next.from(); --at)
                buffer[at] = buffer[at - 1];
            buffer[at] = next;
        }
        unsigned last = 0;
        for (unsigned at = 1; at <= aside; ++at) {
            if (buffer[at].from() <= buffer[last].to())
                buffer[last].absorb(buffer[at]);
            else
                buffer[++last] = buffer[at];
        }
        return std::span(buffer).first(last + 1);
    }

    /// From this depth on, a cell may have surfaces that are part of no sheet.
    float uncountedFrom(std::size_t cell) const { return m_uncountedFrom[cell]; }

private:
    static constexpr unsigned TileBits = 4;
    /// Tiles that lie 16 apart share a lock.
    static constexpr unsigned TileMask = 15U << TileBits;

    struct alignas(64) Tile {
        tbb::spin_mutex mutex;
    };

    /// Empties the latest sheet of a cell.
    void setAside(std::size_t cell)
    {
        if (m_asideCounts[cell] == MostSheets - 1)
            setAsideInFull(cell);
        else
            m_sheets[++m_asideCounts[cell] * cellCount() + cell] = m_sheets[cell];
        m_sheets[cell] = {};
    }

    void setAsideInFull(std::size_t cell);

    std::array<Tile, 1U << 2 * TileBits> m_tiles;
    Float4 m_limits{};
    glm::ivec2 m_size{0};
    float m_error = 0;
    /// The latest of each cell, then the first that each has set aside, and so on. Most additions
    /// touch only the first part, which fits in the processor's cache.
    std::vector<Sheet> m_sheets;
    std::vector<std::uint8_t> m_asideCounts;
    std::vector<float> m_uncountedFrom;
};

} // namespace bw
