#include "picking/cpu/SheetGrid.h"

#include <tbb/parallel_for.h>

namespace bw {
namespace {

constexpr float Endless = std::numeric_limits<float>::infinity();
/// Among more than this, a sight line is quicker.
constexpr unsigned MostContoursInCell = 256;
constexpr std::size_t CellsPerBlock = 2;
constexpr std::size_t SpareBlocks = 512;

/// A sheet that has no layers to count lies beyond every point.
Sheet countedPartOf(const Sheet& sheet)
{
    const bool counts = sheet.count != Sheet::Count::Unknown && sheet.facing != Facing::Edgewise;
    return counts ? sheet : Sheet{Endless, Endless};
}

int sumOf(LaneMask lanes)
{
    lanes += __builtin_shufflevector(lanes, lanes, 4, 5, 6, 7, 0, 1, 2, 3);
    lanes += __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1, 6, 7, 4, 5);
    return lanes[0] + lanes[1];
}

} // namespace

void SheetGrid::reset(const glm::ivec2& size, float cellSize, float slack, bool culls)
{
    m_size = size;
    m_cellSize = cellSize;
    // A corner is rounded once, and again when it is measured from a sample point.
    m_error = 0x1p-24F * (static_cast<float>(std::max(size.x, size.y)) + 4 * LargestPatch) + slack;
    m_culls = culls;
    const std::size_t count = indexOf(0, size.y);
    if (m_cells.size() < count) {
        m_cells = std::vector<Cell>(count);
        m_blocks.resize(count / CellsPerBlock + SpareBlocks);
    }
    for (Cell& cell : std::span(m_cells).first(count)) {
        cell.count = cell.contourCount = 0;
        cell.overflowed = false;
        cell.contours = NoIndex;
    }
    m_horizons.resize(count);
    m_blocksUsed = 0;
}

bool SheetGrid::makeRoomForContour(Cell& cell)
{
    if (cell.contourCount % LaneCount != 0)
        return true;
    if (cell.contourCount == MostContoursInCell)
        return false;
    const Index block = std::atomic_ref(m_blocksUsed).fetch_add(1, std::memory_order_relaxed);
    if (block >= m_blocks.size())
        return false;
    m_blocks[block].facings.fill({Facing::None, Facing::None});
    m_blocks[block].doubt = Lanes{} - 1;
    m_blocks[block].earlier = std::exchange(cell.contours, block);
    return true;
}

void SheetGrid::addContour(const glm::vec3& from, const glm::vec3& to,
                           const std::array<Facing, 2>& facings)
{
    Sheet sheet = sheetBetween(std::min(from.z, to.z), std::max(from.z, to.z), Facing::None);
    // The second term is for the rounding of products about a cell's sample point.
    const float length = std::abs(to.x - from.x) + std::abs(to.y - from.y);
    const bool edgewise = facings[0] == Facing::Edgewise || facings[1] == Facing::Edgewise;
    const float doubt =
        (edgewise ? margin() : 4 * m_error) * length + 0x1p-20F * (1 + length) * (1 + length);
    cellsOver(glm::min(from, to), glm::max(from, to)).forEach([&](int column, int row) {
        const glm::vec2 sample = glm::vec2(column, row) + SamplePoint;
        const glm::vec2 start = glm::vec2(from) - sample;
        const glm::vec2 end = glm::vec2(to) - sample;
        const bool nearSample =
            std::abs(start.x * end.y - start.y * end.x) <= doubt &&
            std::min(start.x, end.x) <= margin() && std::max(start.x, end.x) >= -margin() &&
            std::min(start.y, end.y) <= margin() && std::max(start.y, end.y) >= -margin();
        Cell& cell = m_cells[indexOf(column, row)];
        const std::scoped_lock lock(cell.mutex);
        const bool kept = !nearSample && makeRoomForContour(cell);
        sheet.count = kept ? Sheet::Count::Contoured : Sheet::Count::Unknown;
        for (const Facing facing : facings) {
            sheet.facing = facing;
            if (facing != Facing::None)
                cell.join(sheet);
        }
        if (!kept)
            return;
        ContourBlock& block = m_blocks[cell.contours];
        const unsigned lane = cell.contourCount++ % LaneCount;
        block.fromX[lane] = start.x;
        block.fromY[lane] = start.y;
        block.toX[lane] = end.x;
        block.toY[lane] = end.y;
        block.doubt[lane] = doubt;
        block.sheetFrom[0][lane] = from.z;
        block.facings[lane] = facings;
    });
}

void SheetGrid::addTear(const glm::vec3& from, const glm::vec3& to)
{
    for (const Facing facing : {Facing::Front, Facing::Back}) {
        Sheet sheet = sheetBetween(std::min(from.z, to.z), std::max(from.z, to.z), facing);
        sheet.count = Sheet::Count::Unknown;
        cellsOver(glm::min(from, to), glm::max(from, to)).forEach([&](int column, int row) {
            add(column, row, sheet);
        });
    }
}

void SheetGrid::finish()
{
    constexpr std::size_t Grain = 1024;
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, m_horizons.size(), Grain),
                      [&](const auto& run) {
                          for (std::size_t at = run.begin(); at < run.end(); ++at) {
                              m_horizons[at] = horizonOf(m_cells[at]);
                              vectorised([&] { findSheetsOfContours(m_cells[at]); });
                          }
                      });
}

/// It leaves the cell's sheets in order, without those that only came near it.
SheetGrid::Horizon SheetGrid::horizonOf(Cell& cell) const
{
    Horizon horizon{-Endless, Endless};
    if (cell.overflowed)
        return horizon;
    const auto even = [](const Sheet& sheet) { return sheet.count == Sheet::Count::Even; };
    auto sheets = std::span(cell.sheets).first(cell.count);
    cell.count -= std::ranges::remove_if(sheets, [&](const Sheet& sheet) {
                      return even(sheet) && sheet.layers == 0;
                  }).size();
    sheets = sheets.first(cell.count);
    std::ranges::sort(sheets, {}, &Sheet::from);

    if (!sheets.empty() && even(sheets[0]) && sheets[0].layers == 1)
        horizon.seenUpTo = sheets.size() > 1 ? sheets[1].from : Endless;
    for (Sheet& sheet : sheets) {
        // So that it never lies wholly before a point.
        if (m_culls && sheet.facing == Facing::Back)
            sheet.to = Endless;
        if (even(sheet))
            horizon.hiddenFrom = std::min(horizon.hiddenFrom, sheet.to);
    }
    return horizon;
}

inline void SheetGrid::findSheetsOfContours(const Cell& cell)
{
    for (Index at = cell.contours; at != NoIndex; at = m_blocks[at].earlier) {
        ContourBlock& block = m_blocks[at];
        const Lanes depths = block.sheetFrom[0];
        block.sheetFrom = block.sheetTo = {Lanes{} + Endless, Lanes{} + Endless};
        for (unsigned side = 0; side < 2; ++side) {
            LaneMask facings;
            for (unsigned lane = 0; lane < LaneCount; ++lane)
                facings[lane] = static_cast<int>(block.facings[lane][side]);
            // The sheets are in order, and those of one facing lay apart.
            for (const Sheet& sheet : std::span(cell.sheets).first(cell.count)) {
                const LaneMask within =
                    (facings == static_cast<int>(sheet.facing)) & (depths >= sheet.from);
                const Sheet counted = countedPartOf(sheet);
                block.sheetFrom[side] = within ? Lanes{} + counted.from : block.sheetFrom[side];
                block.sheetTo[side] = within ? Lanes{} + counted.to : block.sheetTo[side];
            }
        }
    }
}

inline Sight SheetGrid::countLayers(const glm::vec3& point) const
{
    const glm::ivec2 place(point);
    const Cell& cell = m_cells[indexOf(place.x, place.y)];
    // Those before the point or at its depth, and those wholly before it.
    int upTo = 0;
    int before = 0;
    bool counted = true;
    for (const Sheet& sheet : std::span(cell.sheets).first(cell.count)) {
        if (sheet.from > point.z)
            break;
        if (sheet.count == Sheet::Count::Unknown) {
            counted = false;
            continue;
        }
        upTo += sheet.layers;
        before += sheet.to < point.z ? sheet.layers : 0;
    }

    // Each contour between the sample point and this one adds a layer or takes one away.
    const glm::vec2 to = glm::vec2(point) - (glm::vec2(place) + SamplePoint);
    LaneMask moreUpTo{};
    LaneMask moreBefore{};
    for (Index at = cell.contours; at != NoIndex; at = m_blocks[at].earlier) {
        const ContourBlock& block = m_blocks[at];
        // Contours that meet get the same number for their corner, so a path crosses just one.
        const Lanes start = to.x * block.fromY - to.y * block.fromX;
        const Lanes end = to.x * block.toY - to.y * block.toX;
        const Lanes sampleSide = block.fromX * block.toY - block.fromY * block.toX;
        const Lanes side = sampleSide + start - end;
        const LaneMask across = (start > 0) ^ (end > 0);
        if (const LaneMask inLine = lanewiseAbs(side) <= block.doubt; bitsOf(inLine) != 0) {
            const auto between = [&](const Lanes& from, const Lanes& until, float value) {
                return (lanewiseMin(from, until) <= value + margin()) &
                       (lanewiseMax(from, until) >= value - margin());
            };
            if (bitsOf(inLine & (across | (between(block.fromX, block.toX, to.x) &
                                           between(block.fromY, block.toY, to.y)))) != 0)
                return Sight::Unknown;
        }
        // A true comparison is -1.
        const LaneMask change = across & ((sampleSide > 0) - (side > 0));
#pragma GCC unroll 2
        for (unsigned triangle = 0; triangle < 2; ++triangle) {
            moreUpTo += change & (block.sheetFrom[triangle] <= point.z);
            moreBefore += change & (block.sheetTo[triangle] < point.z);
        }
    }
    if (cell.overflowed)
        return Sight::Unknown;
    if (before + sumOf(moreBefore) > 0)
        return Sight::Unseen;
    return counted && upTo + sumOf(moreUpTo) == 1 ? Sight::Seen : Sight::Unknown;
}

Sight SheetGrid::sightAmongSheets(const glm::vec3& point) const
{
    return vectorised([&] { return countLayers(point); });
}

Sight SheetGrid::sightOf(const Footprint& footprint) const
{
    const CellRange& cells = footprint.cells;
    bool seen = !cells.empty();
    bool hidden = seen;
    for (int row = cells.top; row <= cells.bottom && (seen || hidden); ++row) {
        for (int column = cells.left; column <= cells.right; ++column) {
            const Horizon& horizon = m_horizons[indexOf(column, row)];
            seen &= footprint.to < horizon.seenUpTo;
            hidden &= footprint.from > horizon.hiddenFrom;
        }
    }
    return seen ? Sight::Seen : hidden ? Sight::Unseen : Sight::Unknown;
}

} // namespace bw
