#include "picking/query/Outline.h"

#include "core/math/Segment.h"

namespace bw {

Outline::Outline(std::span<const RenderPoint> path, std::optional<double> radius)
    : m_brush(radius.has_value()), m_radius(radius.value_or(0))
{
    std::vector<Segment> segments;
    Vec2 previous = m_brush ? path.front().xy : path.back().xy;
    for (const RenderPoint& point : path) {
        segments.push_back({std::exchange(previous, point.xy), point.xy});
        m_low = glm::min(m_low, point.xy - m_radius);
        m_high = glm::max(m_high, point.xy + m_radius);
    }
    m_cellSize = glm::max((m_high - m_low) / double{Side}, 1e-9);
    m_rows = Buckets<Segment>(Side, [&](auto add) {
        for (const Segment& segment : segments) {
            const auto cells = cellsRound(segment);
            for (Index row = cells[0].y; row <= cells[1].y; ++row)
                add(row, segment);
        }
    });
    for (const Segment& segment : segments)
        markCells(segment);
    if (!m_brush)
        fillLasso();
    for (Index row = 0; row < Side; ++row) {
        for (Index column = 0; column < Side; ++column) {
            const std::uint64_t bit = std::uint64_t{1} << column;
            m_reached[row] |= m_cells[row][column] != Overlap::Outside ? bit : 0;
            m_covered[row] |= m_cells[row][column] == Overlap::Inside ? bit : 0;
        }
    }
}

bool Outline::contains(const Vec2& pixel) const
{
    const Cell cell = cellOf(pixel);
    const Overlap known = m_cells[cell.y][cell.x];
    return known == Overlap::Partly ? exactlyContains(pixel) : known == Overlap::Inside;
}

Overlap Outline::overlap(const Vec2& low, const Vec2& high) const
{
    const Cell first = cellOf(low);
    const Cell last = cellOf(high);
    const std::uint64_t all = ~std::uint64_t{0};
    const std::uint64_t columns = all << first.x & all >> (Side - 1 - last.x);
    std::uint64_t reached = 0;
    std::uint64_t covered = columns;
    for (Index row = first.y; row <= last.y; ++row) {
        reached |= m_reached[row] & columns;
        covered &= m_covered[row];
    }
    if (reached == 0)
        return Overlap::Outside;
    return covered == columns ? Overlap::Inside : Overlap::Partly;
}

Outline::Cell Outline::cellOf(const Vec2& pixel) const
{
    return {glm::clamp((pixel - m_low) / m_cellSize, 0.0, Side - 1.0)};
}

std::array<Outline::Cell, 2> Outline::cellsRound(const Segment& segment) const
{
    return {cellOf(glm::min(segment[0], segment[1]) - m_radius),
            cellOf(glm::max(segment[0], segment[1]) + m_radius)};
}

void Outline::markCells(const Segment& segment)
{
    const double cellReach = glm::length(m_cellSize) * 0.501;
    const auto [first, last] = cellsRound(segment);
    for (Index row = first.y; row <= last.y; ++row) {
        for (Index column = first.x; column <= last.x; ++column) {
            const double distance =
                distanceToSegment(centreOf({column, row}), segment[0], segment[1]);
            Overlap& cell = m_cells[row][column];
            if (distance + cellReach <= m_radius)
                cell = Overlap::Inside;
            else if (distance - cellReach <= m_radius)
                cell = std::max(cell, Overlap::Partly);
        }
    }
}

void Outline::fillLasso()
{
    for (Index row = 0; row < Side; ++row) {
        // Cells that the path does not part lie on the same side of it.
        Overlap before = Overlap::Partly;
        for (Index column = 0; column < Side; ++column) {
            Overlap& cell = m_cells[row][column];
            if (cell != Overlap::Partly && before != Overlap::Partly)
                cell = before;
            else if (cell != Overlap::Partly && exactlyContains(centreOf({column, row})))
                cell = Overlap::Inside;
            before = cell;
        }
    }
}

bool Outline::exactlyContains(const Vec2& pixel) const
{
    const auto segments = m_rows[cellOf(pixel).y];
    if (m_brush)
        return std::ranges::any_of(segments, [&](const Segment& segment) {
            return distanceToSegment(pixel, segment[0], segment[1]) <= m_radius;
        });
    int winding = 0;
    for (const auto& [from, to] : segments) {
        const double side = cross2(to - from, pixel - from);
        if (side == 0 && glm::dot(pixel - from, pixel - to) <= 0)
            return true;
        if (from.y <= pixel.y && to.y > pixel.y && side > 0)
            ++winding;
        else if (from.y > pixel.y && to.y <= pixel.y && side < 0)
            --winding;
    }
    return winding != 0;
}

} // namespace bw
