#pragma once

#include "picking/cpu/SheetGrid.h"
#include "picking/cpu/SightCache.h"

namespace bw {

/// Says which points of the surfaces in a `SheetGrid` are visible, without a sight line for each.
///
/// The *layers* on a stretch of a sight line are its front faces less its back faces. Those of a
/// whole sheet change only across an open edge, so those at a cell's sample point hold for all of
/// the cell. From that it follows:
/// - A sheet with layers hides all behind it.
/// - The first sheet is seen if it has one layer, and all of it faces one way.
/// - Beyond its last front face, a sheet with no fewer fronts than backs hides itself: each point
///   there lies on a back face, and so behind a front one.
/// - Where all normals point up the screen, the layers before any depth can only grow down it. So
///   within a fold they lie between those of the cells above and below: on a hill, 0 and 1.
///
/// No answer is a guess: all else is `Unknown`.
class Horizons {
public:
    struct LaneSights {
        LaneMask seen;
        LaneMask hidden;
        /// There is at most one layer at any depth up to the point. On a front face, it is then
        /// hidden only if a back face lies before it.
        LaneMask atMostOne;
        /// There are no fewer than none. On a back face, it then lies behind a front one.
        LaneMask atLeastNone;
    };

    explicit Horizons(const SheetGrid& grid) : m_grid(grid) {}

    /// Call this after the last addition to the grid. With `culls`, back faces hide nothing.
    void find(bool culls);

    /// `point` lies within the grid, on a surface that was added.
    Sight sightAt(const Float4& point) const
    {
        const Int4 place = __builtin_convertvector(point, Int4);
        const Horizon& horizon = m_cells[m_grid.indexOf(place[0], place[1])];
        return sightFrom(point[2] < horizon.seenUpTo, horizon.hides(point[2], point[2]));
    }

    /// The same for eight points.
    LaneSights sightsAt(const LaneVector& points) const
    {
        const LaneMask places = __builtin_convertvector(points[1], LaneMask) * m_grid.size().x +
                                __builtin_convertvector(points[0], LaneMask);
        std::array<std::array<Float4, LaneCount>, 2> halves;
#pragma GCC unroll 8
        for (unsigned lane = 0; lane < LaneCount; ++lane) {
            const auto both = std::bit_cast<Lanes>(m_cells[places[lane]]);
            halves[0][lane] = __builtin_shufflevector(both, both, 0, 1, 2, 3);
            halves[1][lane] = __builtin_shufflevector(both, both, 4, 5, 6, 7);
        }
        const auto [seenUpTo, hiddenFrom, tailFrom, tailTo] = transposed(halves[0]);
        const auto [atMostOneUntil, atLeastNoneUntil, upUntil, downUntil] = transposed(halves[1]);
        const Lanes& z = points[2];
        return {z < seenUpTo, (z > hiddenFrom) | ((z > tailFrom) & (z <= tailTo)),
                z < atMostOneUntil, z < atLeastNoneUntil};
    }

    /// `Seen` or `Unseen` if that holds for every point of such a surface.
    Sight sightOf(const Footprint& footprint) const;

private:
    /// What holds for all of a cell.
    struct alignas(sizeof(Lanes)) Horizon {
        bool hides(float from, float to) const
        {
            return (from > hiddenFrom) | ((from > tailFrom) & (to <= tailTo));
        }

        float seenUpTo = Endless;
        float hiddenFrom = Endless;
        /// The part of the first sheet that it hides itself.
        float tailFrom = Endless;
        float tailTo = Endless;
        /// Of the layers from the eye to any depth before these.
        float atMostOneUntil = Endless;
        float atLeastNoneUntil = Endless;
        /// As for a sheet.
        float upUntil = Endless;
        float downUntil = Endless;
    };

    void findFor(std::size_t cell);
    void findTail(const Sheet& first, Horizon& horizon) const;
    void carryLayers(int firstColumn, int endColumn);

    const SheetGrid& m_grid;
    bool m_culls = false;
    std::vector<Horizon> m_cells;
    std::vector<float> m_backsFrom;
};

} // namespace bw
