#pragma once

#include "picking/cpu/SightCache.h"

#include <atomic>
#include <mutex>
#include <tbb/spin_mutex.h>

namespace bw {

/// How a triangle is turned to the eye. `Edgewise` is too thin on screen for floats to tell.
enum class Facing : std::uint8_t { None, Front, Back, Edgewise };

/// Triangles of one facing that reach into one cell, and whose ranges of depth join up.
struct Sheet {
    /// How its number of layers goes across the cell. Of two that join, the later one holds.
    enum class Count : std::uint8_t { Even, Contoured, Unknown };

    bool meets(const Sheet& other) const
    {
        return (other.facing == facing) & (other.to >= from) & (other.from <= to);
    }

    void absorb(const Sheet& other)
    {
        constexpr int MostLayers = 1000;
        from = std::min(from, other.from);
        to = std::max(to, other.to);
        layers = static_cast<std::int16_t>(layers + other.layers);
        count = layers > MostLayers ? Count::Unknown : std::max(count, other.count);
    }

    float from = 0;
    float to = 0;
    /// How many of them cover the cell's sample point.
    std::int16_t layers = 0;
    Facing facing = Facing::None;
    Count count = Count::Even;
};

/// The cells from `left` and `top` up to and with `right` and `bottom`.
struct CellRange {
    std::int16_t left = 0;
    std::int16_t top = 0;
    std::int16_t right = -1;
    std::int16_t bottom = -1;

    bool empty() const { return right < left || bottom < top; }
    int count() const { return empty() ? 0 : (right - left + 1) * (bottom - top + 1); }

    template <class Visit>
    void forEach(const Visit& visit) const
    {
        for (int row = top; row <= bottom; ++row)
            for (int column = left; column <= right; ++column)
                visit(column, row);
    }
};

/// Where some surface lies, on screen and in depth. With no cells, that is not known.
struct Footprint {
    CellRange cells;
    float from = 0;
    float to = 0;
};

/// Says which points of dense surfaces are visible, without a sight line for each.
///
/// The number of triangles that cover a point of the screen changes only across a *contour*: an
/// edge on a border or a silhouette. So it is counted once for each sheet of a cell, and carried
/// from there to any other point by the contours in between. A point of a surface is visible if
/// there is one layer at its depth and none before it. No answer is a guess: where rounding could
/// matter, or two layers share a range of depth, it is `Unknown`.
///
/// `x` and `y` are in cells, and `z` is that of pane space.
class SheetGrid {
public:
    /// In each cell. It is off the middle so that the lines of a regular mesh miss it.
    static constexpr glm::vec2 SamplePoint{0.4871F, 0.5313F};

    /// In cells. A larger patch spans too much depth to be part of a sheet.
    static constexpr float LargestPatch = 16;

    /// `slack` is how far `x` and `y` may be out before they become floats. With `culls`, back
    /// faces hide nothing.
    void reset(const glm::ivec2& size, float cellSize, float slack, bool culls);

    const glm::ivec2& size() const { return m_size; }
    /// In render pixels.
    float cellSize() const { return m_cellSize; }
    /// It bounds the rounding of `x` and `y`.
    float error() const { return m_error; }
    /// An edgewise triangle lies within this of its own sides.
    float margin() const { return 16 * m_error; }

    CellRange cellsOver(const glm::vec2& low, const glm::vec2& high) const
    {
        const auto first = [&](int axis) {
            const auto most = static_cast<float>(m_size[axis]);
            return static_cast<std::int16_t>(std::clamp(low[axis] - margin(), 0.0F, most));
        };
        const auto last = [&](int axis) {
            const auto most = static_cast<float>(m_size[axis]);
            return static_cast<std::int16_t>(
                static_cast<int>(std::clamp(high[axis] + margin() + 1, 0.0F, most)) - 1);
        };
        return {first(0), first(1), last(0), last(1)};
    }

    /// A sheet between two depths, widened by their rounding and by the tolerance of depths.
    static Sheet sheetBetween(float from, float to, Facing facing)
    {
        constexpr auto Tolerance = static_cast<float>(2 * DepthTolerance);
        return {.from = from - (std::abs(from) * 0x1p-20F + Tolerance),
                .to = to + (std::abs(to) * 0x1p-20F + Tolerance),
                .facing = facing};
    }

    // Several threads may add at once.

    void add(int column, int row, const Sheet& sheet)
    {
        Cell& cell = m_cells[indexOf(column, row)];
        const std::scoped_lock lock(cell.mutex);
        cell.join(sheet);
    }
    /// Its triangles, one or two, lie where `cross(to - from, point - from)` is positive.
    void addContour(const glm::vec3& from, const glm::vec3& to,
                    const std::array<Facing, 2>& facings);
    /// An edge across which the number of layers changes by an unknown amount.
    void addTear(const glm::vec3& from, const glm::vec3& to);

    /// Call this after the last addition, and before the first question.
    void finish();

    /// `point` lies on a surface that was added.
    Sight sightAt(const glm::vec3& point) const
    {
        if (!(point.x >= 0 && point.x < static_cast<float>(m_size.x) && point.y >= 0 &&
              point.y < static_cast<float>(m_size.y)))
            return Sight::Unknown;
        const glm::ivec2 place(point);
        const Horizon& horizon = m_horizons[indexOf(place.x, place.y)];
        if (point.z < horizon.seenUpTo)
            return Sight::Seen;
        return point.z > horizon.hiddenFrom ? Sight::Unseen : sightAmongSheets(point);
    }
    /// `Seen` or `Unseen` if that holds for every point of such a surface.
    Sight sightOf(const Footprint& footprint) const;

private:
    struct alignas(64) Cell {
        void join(const Sheet& sheet)
        {
            Sheet* joined = nullptr;
            for (unsigned at = 0; at < count; ++at) {
                if (!sheets[at].meets(sheet))
                    continue;
                if (joined == nullptr) {
                    joined = &sheets[at];
                    joined->absorb(sheet);
                } else {
                    joined->absorb(sheets[at]);
                    sheets[at--] = sheets[--count];
                }
            }
            if (joined != nullptr)
                return;
            if (count < sheets.size())
                sheets[count++] = sheet;
            else
                overflowed = true;
        }

        static constexpr std::size_t MostSheets = 20;

        tbb::spin_mutex mutex;
        std::uint8_t count = 0;
        bool overflowed = false;
        std::uint16_t contourCount = 0;
        /// The block that holds the latest contours.
        Index contours = NoIndex;
        std::array<Sheet, MostSheets> sheets;
    };

    /// Their ends are measured from the cell's sample point.
    struct alignas(sizeof(Lanes)) ContourBlock {
        Lanes fromX;
        Lanes fromY;
        Lanes toX;
        Lanes toY;
        /// Nearer to its line than this, in the measure of `cross`, a point's side is in doubt.
        Lanes doubt;
        /// The depths of the sheets of each one's two triangles. Until `finish` has found those,
        /// the first is a depth within both.
        std::array<Lanes, 2> sheetFrom;
        std::array<Lanes, 2> sheetTo;
        std::array<std::array<Facing, 2>, LaneCount> facings;
        Index earlier;
    };

    /// What holds for all of a cell: every surface before one depth is seen, none beyond another.
    struct Horizon {
        float seenUpTo;
        float hiddenFrom;
    };

    std::size_t indexOf(int column, int row) const { return row * m_size.x + column; }
    bool makeRoomForContour(Cell& cell);
    Horizon horizonOf(Cell& cell) const;
    Sight sightAmongSheets(const glm::vec3& point) const;
    Sight countLayers(const glm::vec3& point) const;
    void findSheetsOfContours(const Cell& cell);

    glm::ivec2 m_size{0};
    float m_cellSize = 1;
    float m_error = 0;
    bool m_culls = false;
    std::vector<Cell> m_cells;
    std::vector<Horizon> m_horizons;
    std::vector<ContourBlock> m_blocks;
    Index m_blocksUsed = 0;
};

} // namespace bw
