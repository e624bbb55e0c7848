#pragma once

#include "picking/cpu/ProjectedPatches.h"

#include <optional>

namespace bw {

/// The patches of a bottom node, on their way into the cells of a grid.
class alignas(sizeof(Lanes)) NodeSheet {
public:
    /// It also gives the node its footprint and its band.
    void set(const ProjectedPatches& patches, const SheetGrid& grid, float frontSign,
             NodeTrace& node)
    {
        m_sheet = sheetOf(patches, patches.turns(frontSign, grid.error()));
        Band band = bandAlong(patches);
        const auto& [a, b, c, d] = patches.corners;
        const std::array one{band.valueAt(a[0], a[1]), band.valueAt(b[0], b[1])};
        const std::array other{band.valueAt(c[0], c[1]), band.valueAt(d[0], d[1])};
        const Lanes lows = lanewiseMin(least(one), least(other));
        const Lanes highs = -lanewiseMax(most(one), most(other));
        const Lanes sides = leastOfEach({patches.low(0), patches.low(1), -patches.high(0),
                                         -patches.high(1), lows, highs, lows, highs});
        const float room = grid.margin() * (std::abs(band.acrossX) + std::abs(band.acrossY));
        band.low = sides[4] - room;
        band.high = room - sides[5];
        node.band = band;
        node.footprint.least = __builtin_shufflevector(
            sides - grid.margin(), m_sheet, 0, 1, 2, 3, LaneCount + Sheet::From,
            LaneCount + Sheet::To, LaneCount + Sheet::BacksFrom, LaneCount + Sheet::Layers);

        constexpr glm::vec2 Sample = SheetGrid::SamplePoint;
        m_cells = grid.cellsOver(node.footprint.sides());
        m_sampled = grid.cellsOver(node.footprint.sides() +
                                   Float4{1 - Sample.x, 1 - Sample.y, Sample.x, Sample.y});
        grid.prefetch(m_cells);
        m_slotBits = node.slotBits;
        m_frontSign = frontSign;
#pragma GCC unroll 4
        for (unsigned corner = 0; corner < 4; ++corner) {
            m_x[corner] = patches.corners[corner][0];
            m_y[corner] = patches.corners[corner][1];
        }
    }

    /// Returns the number of cells that it reaches into.
    int addTo(SheetGrid::Writer& writer) const
    {
        const Sheet sheet{m_sheet};
        m_cells.forEach([&](int column, int row) { writer.add(column, row, sheet); });
        m_sampled.forEach([&](int column, int row) {
            if (const auto layers = layersOver(glm::vec2(column, row) + SheetGrid::SamplePoint))
                writer.add(column, row, sheet.withLayers(*layers));
            else
                writer.add(column, row, Sheet::tear(sheet.from(), sheet.to()));
        });
        return m_cells.count();
    }

private:
    static Lanes least(const std::array<Lanes, 2>& two)
    {
        return lanewiseMin(two[0], two[1]);
    }
    static Lanes most(const std::array<Lanes, 2>& two)
    {
        return lanewiseMax(two[0], two[1]);
    }

    static Lanes sheetOf(const ProjectedPatches& patches, const ProjectedPatches::Turns& turns)
    {
        const auto unless = [](const LaneMask& lanes, const Lanes& values) {
            return lanes ? Lanes{} + Endless : values;
        };
        const LaneMask fronts = least(turns.area) > turns.leastArea;
        const LaneMask backs = most(turns.area) < -turns.leastArea;
        const LaneMask up = most(turns.tilt) < -turns.leastTilt;
        const LaneMask down = least(turns.tilt) > turns.leastTilt;
        const Lanes from = patches.low(2) - patches.leeway();
        const Lanes to = -(patches.high(2) + patches.leeway());
        return leastOfEach({from, to, unless(backs, to), unless(fronts, to), unless(fronts, from),
                            unless(up, from), unless(down, from), Lanes{}});
    }

    /// It runs along the longer diagonal of the first patch, and has no width yet.
    static Band bandAlong(const ProjectedPatches& patches)
    {
        const auto& [a, b, c, d] = patches.corners;
        const LaneMask first = lanewiseAbs(c[0] - a[0]) + lanewiseAbs(c[1] - a[1]) >
                               lanewiseAbs(d[0] - b[0]) + lanewiseAbs(d[1] - b[1]);
        return {(first ? c[1] - a[1] : d[1] - b[1])[0], (first ? a[0] - c[0] : b[0] - d[0])[0]};
    }

    /// Empty if the point lies on a side of a triangle.
    std::optional<float> layersOver(const glm::vec2& point) const
    {
        // Both triangles of an edge get the same number, so the point lies on one side of it.
        const auto inward = [&](unsigned from, unsigned to) {
            return (m_x[from] - point.x) * (m_y[to] - point.y) -
                   (m_y[from] - point.y) * (m_x[to] - point.x);
        };
        const Lanes diagonal = inward(2, 0);
        const std::array first{inward(0, 1), inward(1, 2)};
        const std::array second{inward(2, 3), inward(3, 0)};
        const std::array lows{lanewiseMin(least(first), diagonal),
                              lanewiseMin(least(second), -diagonal)};
        const std::array highs{lanewiseMax(most(first), diagonal),
                               lanewiseMax(most(second), -diagonal)};
        if (bitsOf((lows[0] == 0) | (highs[0] == 0) | (lows[1] == 0) | (highs[1] == 0)) != 0)
            return std::nullopt;
        const auto count = [&](const LaneMask& one, const LaneMask& other) {
            return std::popcount((bitsOf(one) & m_slotBits) | (bitsOf(other) & m_slotBits)
                                                                  << LaneCount);
        };
        const int layers = count(lows[0] > 0, lows[1] > 0) - count(highs[0] < 0, highs[1] < 0);
        return static_cast<float>(layers) * m_frontSign;
    }

    /// By corner.
    std::array<Lanes, 4> m_x;
    std::array<Lanes, 4> m_y;
    /// With no layers.
    Lanes m_sheet;
    CellRange m_cells;
    /// Those whose sample points lie within its footprint.
    CellRange m_sampled;
    unsigned m_slotBits;
    float m_frontSign;
};

} // namespace bw
