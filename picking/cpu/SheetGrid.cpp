#include "picking/cpu/SheetGrid.h"

#include <tbb/parallel_for.h>

namespace bw {

void SheetGrid::reset(const glm::ivec2& size, float slack)
{
    m_size = size;
    const glm::vec2 cells(size);
    m_limits = Float4{cells.x + 1, cells.y + 1, cells.x, cells.y};
    // A corner is rounded once, and again when it is measured from a sample point.
    m_error = 0x1p-24F * (std::max(cells.x, cells.y) + 4 * LargestPatch) + slack;
    const std::size_t count = indexOf(0, size.y);
    m_asideCounts.assign(count, 0);
    m_uncountedFrom.assign(count, Endless);
    m_sheets.resize(std::max(m_sheets.size(), MostSheets * count));
    tbb::parallel_for(0, size.y,
                      [&](int row) { std::fill_n(&m_sheets[indexOf(0, row)], size.x, Sheet{}); });
}

void SheetGrid::setAsideInFull(std::size_t cell)
{
    CellSheets buffer;
    auto sheets = sheetsOf(cell, buffer);
    // Two that are taken for one give fewer answers, and no wrong ones.
    if (sheets.size() == MostSheets) {
        sheets = sheets.first(MostSheets - 1);
        sheets.back().absorb(buffer.back());
    }
    m_asideCounts[cell] = 0;
    for (const Sheet& sheet : sheets)
        m_sheets[++m_asideCounts[cell] * cellCount() + cell] = sheet;
}

} // namespace bw
