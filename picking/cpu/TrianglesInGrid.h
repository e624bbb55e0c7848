#pragma once

#include "picking/cpu/ProjectedPatches.h"

namespace bw {

/// The triangles of eight patches, ready to be tested against points. Each test allows for the
/// rounding, and says whether a triangle surely hides a point, surely does not, or may.
class alignas(sizeof(Lanes)) TrianglesInGrid {
public:
    /// A bit for each slot.
    struct Verdict {
        unsigned sure;
        unsigned possible;
    };

    /// Only the patches in `live` hide anything. `error` bounds the rounding of their corners.
    TrianglesInGrid(const ProjectedPatches& patches, const LaneMask& live, float error)
        : m_x(patches.corners[0][0]),
          m_y(patches.corners[0][1]), m_triangles{triangleOf(patches, 0, live),
                                                  triangleOf(patches, 1, live & patches.quads())},
          m_margin(4 * error)
    {}

    /// From now on, none that may be turned away surely hides a point.
    void doubtBacks(const ProjectedPatches::Turns& turns)
    {
        for (unsigned at = 0; at < 2; ++at)
            m_triangles[at].to =
                turns.area[at] > turns.leastArea ? m_triangles[at].to : Lanes{} + Endless;
    }

    /// `own` are the triangles that the point lies on, which cannot hide it.
    Verdict test(float pointX, float pointY, float z, const std::array<LaneMask, 2>& own) const
    {
        const Lanes x = pointX - m_x;
        const Lanes y = pointY - m_y;
        LaneMask possible{};
        LaneMask sure{};
#pragma GCC unroll 2
        for (unsigned at = 0; at < 2; ++at) {
            const Triangle& triangle = m_triangles[at];
            const auto inward = [&](unsigned side) {
                return triangle.perX[side] * x + triangle.perY[side] * y;
            };
            const Lanes within =
                lanewiseMin(lanewiseMin(inward(0), inward(2)), inward(1) + triangle.height);
            // With all its bits set, a number fails every comparison.
            const auto others = std::bit_cast<Lanes>(std::bit_cast<LaneMask>(within) | own[at]);
            possible |= (others >= -m_margin) & (triangle.from < z);
            sure |= (others > m_margin) & (triangle.to < z);
        }
        return {bitsOf(sure), bitsOf(possible)};
    }

private:
    struct Triangle {
        /// How far within each side a point lies, by its offset from the first corner.
        LaneVector perX;
        LaneVector perY;
        /// How far that corner lies within the side across from it.
        Lanes height;
        Lanes from;
        Lanes to;
    };

    static Triangle triangleOf(const ProjectedPatches& patches, unsigned at, const LaneMask& live)
    {
        const LaneVector& a = patches.corners[0];
        const LaneVector& b = patches.corners[1 + at];
        const LaneVector& c = patches.corners[2 + at];
        const LaneVector runX{b[0] - a[0], c[0] - b[0], a[0] - c[0]};
        const LaneVector runY{b[1] - a[1], c[1] - b[1], a[1] - c[1]};
        const Lanes one = runX[2] * runY[0];
        const Lanes other = runY[2] * runX[0];
        // Every point comes near to one whose winding is not known.
        const LaneMask wound =
            lanewiseAbs(one - other) > (lanewiseAbs(one) + lanewiseAbs(other)) * 0x1p-21F + 1e-30F;
        const Lanes sign = one > other ? Lanes{} + 1 : Lanes{} - 1;
        Triangle triangle;
#pragma GCC unroll 3
        for (unsigned side = 0; side < 3; ++side) {
            const Lanes length = lanewiseAbs(runX[side]) + lanewiseAbs(runY[side]);
            const Lanes scale = wound ? sign / length : Lanes{};
            triangle.perX[side] = -runY[side] * scale;
            triangle.perY[side] = runX[side] * scale;
        }
        triangle.height = -(triangle.perX[1] * runX[0] + triangle.perY[1] * runY[0]);
        const Lanes from = lanewiseMin(lanewiseMin(a[2], b[2]), c[2]);
        const Lanes to = lanewiseMax(lanewiseMax(a[2], b[2]), c[2]);
        triangle.from = live ? from - SheetGrid::leewayAt(from) : Lanes{} + Endless;
        triangle.to = live ? to + SheetGrid::leewayAt(to) : Lanes{} + Endless;
        return triangle;
    }

    Lanes m_x;
    Lanes m_y;
    std::array<Triangle, 2> m_triangles;
    float m_margin;
};

} // namespace bw
