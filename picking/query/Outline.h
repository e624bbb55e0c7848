#pragma once

#include "core/base/Buckets.h"
#include "picking/query/Marquee.h"

#include <array>
#include <optional>

namespace bw {

/// The shape of a lasso or of a brush stroke. A coarse grid answers for most points and boxes, so
/// that a test does not cost more as the path grows.
class Outline {
public:
    /// With a radius, what a disc covers along the path; without, what the path winds round.
    /// The path has a point or more.
    Outline(std::span<const RenderPoint> path, std::optional<double> radius);

    const Vec2& low() const { return m_low; }
    const Vec2& high() const { return m_high; }
    bool contains(const Vec2& pixel) const;
    /// For a rectangle, cut to the outline's own.
    Overlap overlap(const Vec2& low, const Vec2& high) const;

private:
    static constexpr Index Side = 64;
    using Cell = glm::uvec2;
    using Segment = std::array<Vec2, 2>;

    Cell cellOf(const Vec2& pixel) const;
    Vec2 centreOf(Cell cell) const { return m_low + (Vec2(cell) + 0.5) * m_cellSize; }
    std::array<Cell, 2> cellsRound(const Segment& segment) const;
    void markCells(const Segment& segment);
    void fillLasso();
    bool exactlyContains(const Vec2& pixel) const;

    bool m_brush;
    double m_radius;
    Vec2 m_low{Infinity};
    Vec2 m_high{-Infinity};
    Vec2 m_cellSize;
    Buckets<Segment> m_rows;
    std::array<std::array<Overlap, Side>, Side> m_cells{};
    /// For each row, a bit for each cell that is not outside, and for each that is inside.
    std::array<std::uint64_t, Side> m_reached{};
    std::array<std::uint64_t, Side> m_covered{};
};

} // namespace bw
