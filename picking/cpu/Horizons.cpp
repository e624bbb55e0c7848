#include "picking/cpu/Horizons.h"

#include <tbb/parallel_for.h>

namespace bw {

void Horizons::find(bool culls)
{
    m_culls = culls;
    m_cells.resize(m_grid.cellCount());
    m_backsFrom.resize(m_grid.cellCount());
    tbb::parallel_for(0, m_grid.size().y, [&](int row) {
        vectorised([&] {
            for (int column = 0; column < m_grid.size().x; ++column)
                findFor(m_grid.indexOf(column, row));
        });
    });
    constexpr int Grain = 64;
    tbb::parallel_for(tbb::blocked_range(0, m_grid.size().x, Grain),
                      [&](const auto& run) { carryLayers(run.begin(), run.end()); });
}

inline void Horizons::findFor(std::size_t cell)
{
    Horizon horizon;
    Sheet soFar;
    SheetGrid::CellSheets buffer;
    for (const Sheet& sheet : m_grid.sheetsOf(cell, buffer)) {
        const float layers = sheet.layers();
        const bool folded = sheet.folded();
        // It only came near the cell.
        if (layers == 0 && !folded)
            continue;
        if (soFar.empty() && folded)
            findTail(sheet, horizon);
        if (!soFar.empty() || folded || std::abs(layers) != 1)
            horizon.seenUpTo = std::min(horizon.seenUpTo, sheet.from());
        if (!sheet.torn() && (m_culls ? layers > 0 : layers != 0))
            horizon.hiddenFrom = std::min(horizon.hiddenFrom, sheet.to());
        soFar.absorb(sheet);
        if (folded || soFar.layers() > 1)
            horizon.atMostOneUntil = std::min(horizon.atMostOneUntil, sheet.from());
        if (folded || soFar.layers() < 0)
            horizon.atLeastNoneUntil = std::min(horizon.atLeastNoneUntil, sheet.backsFrom());
    }
    horizon.upUntil = soFar.upUntil();
    horizon.downUntil = soFar.downUntil();
    m_backsFrom[cell] = soFar.backsFrom();
    m_cells[cell] = horizon;
}

inline void Horizons::findTail(const Sheet& first, Horizon& horizon) const
{
    if (first.layers() >= 0)
        horizon.tailFrom = first.frontsTo();
    if (first.layers() <= 0 && !m_culls)
        horizon.tailFrom = std::min(horizon.tailFrom, first.backsTo());
    horizon.tailTo = first.to();
}

/// Carries the bounds on layers down some columns and up again, and sees as far as they allow.
void Horizons::carryLayers(int firstColumn, int endColumn)
{
    const auto carry = [](float& until, float next, float through) {
        until = std::max(until, std::min(next, through));
    };
    const int lastRow = m_grid.size().y - 1;
    for (int row = 1; row <= lastRow; ++row) {
        for (int column = firstColumn; column < endColumn; ++column) {
            Horizon& here = m_cells[m_grid.indexOf(column, row)];
            const Horizon& above = m_cells[m_grid.indexOf(column, row - 1)];
            carry(here.atLeastNoneUntil, above.atLeastNoneUntil, here.upUntil);
            carry(here.atMostOneUntil, above.atMostOneUntil, here.downUntil);
        }
    }
    for (int row = lastRow; row >= 0; --row) {
        for (int column = firstColumn; column < endColumn; ++column) {
            const std::size_t cell = m_grid.indexOf(column, row);
            Horizon& here = m_cells[cell];
            const Horizon& below = m_cells[m_grid.indexOf(column, std::min(row + 1, lastRow))];
            carry(here.atLeastNoneUntil, below.atLeastNoneUntil, here.downUntil);
            carry(here.atMostOneUntil, below.atMostOneUntil, here.upUntil);
            // Before the first back face, each face is a layer.
            carry(here.seenUpTo, here.atMostOneUntil, m_backsFrom[cell]);
            here.seenUpTo = std::min(here.seenUpTo, m_grid.uncountedFrom(cell));
        }
    }
}

Sight Horizons::sightOf(const Footprint& footprint) const
{
    if (!m_grid.holds(footprint))
        return Sight::Unknown;
    const CellRange cells = m_grid.cellsOver(footprint.sides());
    const float from = footprint.from();
    const float to = footprint.to();
    // A culled face answers no marquee, though its points are visible.
    bool seen = !(m_culls && footprint.hasBacks());
    bool hidden = true;
    for (int row = cells.top; row <= cells.bottom && (seen || hidden); ++row) {
        for (int column = cells.left; column <= cells.right; ++column) {
            const Horizon& horizon = m_cells[m_grid.indexOf(column, row)];
            seen &= to < horizon.seenUpTo;
            hidden &= horizon.hides(from, to);
        }
    }
    return sightFrom(seen, hidden);
}

} // namespace bw
