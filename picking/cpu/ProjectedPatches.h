#pragma once

#include "picking/cpu/MeshTrace.h"
#include "picking/cpu/SheetGrid.h"

namespace bw {

/// The patches of a bottom node in a grid, side by side. Spare lanes repeat one that is in use.
struct alignas(sizeof(Lanes)) ProjectedPatches {
    /// How the two triangles of each are turned. For a patch of one triangle, both are that one.
    struct Turns {
        /// Positive for a front face. The sign is in doubt unless it is beyond `leastArea`.
        std::array<Lanes, 2> area;
        Lanes leastArea;
        /// Positive for a normal that points down the screen, likewise. It is the area, times the
        /// slope of depth that way, times the divisor.
        std::array<Lanes, 2> tilt;
        Lanes leastTilt;
    };

    ProjectedPatches(const MeshTrace& mesh, const NodeTrace& node)
    {
        const Patch* patches = mesh.eightPatchesFrom(node.firstItem);
        std::array<Patch, LaneCount> gathered;
        if (node.slotBits != 0xFF || patches == nullptr) {
            const auto spare = static_cast<unsigned>(std::countr_zero(node.slotBits));
            for (unsigned slot = 0; slot < LaneCount; ++slot)
                gathered[slot] = mesh.index().patch(
                    node.firstItem + ((node.slotBits >> slot & 1U) != 0 ? slot : spare));
            patches = gathered.data();
        }
        // GCC 12 can lose the contents of an array that is cast whole.
        std::array<Float4, LaneCount> rows;
#pragma GCC unroll 8
        for (unsigned slot = 0; slot < LaneCount; ++slot)
            std::memcpy(&rows[slot], &patches[slot], sizeof(Patch));
        const auto ids = transposed(rows);
        const Float4* const projected = mesh.vertices.data();
#pragma GCC unroll 4
        for (unsigned corner = 0; corner < 4; ++corner) {
#pragma GCC unroll 8
            for (unsigned slot = 0; slot < LaneCount; ++slot)
                rows[slot] = projected[patches[slot][corner]];
            const auto [x, y, z, divisor] = transposed(rows);
            vertices[corner] = std::bit_cast<LaneMask>(ids[corner]);
            corners[corner] = {x, y, z};
            divisors[corner] = divisor;
        }
    }

    Lanes low(unsigned axis) const
    {
        const auto& [a, b, c, d] = corners;
        return lanewiseMin(lanewiseMin(a[axis], b[axis]), lanewiseMin(c[axis], d[axis]));
    }

    Lanes high(unsigned axis) const
    {
        const auto& [a, b, c, d] = corners;
        return lanewiseMax(lanewiseMax(a[axis], b[axis]), lanewiseMax(c[axis], d[axis]));
    }

    Lanes extent(unsigned axis) const
    {
        return high(axis) - low(axis);
    }
    /// That of the depth of any corner.
    Lanes leeway() const
    {
        return SheetGrid::leewayAt(lanewiseMax(high(2), -low(2)));
    }
    LaneMask quads() const
    {
        return vertices[2] != vertices[3];
    }

    Lanes greatestDivisor() const
    {
        return lanewiseMax(lanewiseMax(divisors[0], divisors[1]),
                           lanewiseMax(divisors[2], divisors[3]));
    }

    /// Those that are projected, and small enough to be part of a sheet.
    LaneMask counted() const
    {
        return (low(2) > -Endless) & (extent(0) < SheetGrid::LargestPatch) &
               (extent(1) < SheetGrid::LargestPatch);
    }

    /// `frontSign` is that of the areas of front faces, and `error` the rounding of corners.
    Turns turns(float frontSign, float error) const
    {
        Turns found;
        const LaneVector& first = corners[0];
#pragma GCC unroll 2
        for (unsigned at = 0; at < 2; ++at) {
            const LaneVector& second = corners[1 + at];
            const LaneVector& third = corners[2 + at];
            const Lanes toSecond = (second[0] - first[0]) * frontSign;
            const Lanes toThird = (third[0] - first[0]) * frontSign;
            found.area[at] = toSecond * (third[1] - first[1]) - toThird * (second[1] - first[1]);
            // Depth over the divisor is what changes evenly across the screen.
            found.tilt[at] = toSecond * (third[2] - first[2]) * divisors[1 + at] -
                             toThird * (second[2] - first[2]) * divisors[2 + at];
        }
        found.area[1] = quads() ? found.area[1] : found.area[0];
        found.tilt[1] = quads() ? found.tilt[1] : found.tilt[0];
        const Lanes size = extent(0) + extent(1) + 2 * error;
        found.leastArea = size * (6 * error);
        found.leastTilt = greatestDivisor() * (extent(2) * (8 * error) + size * leeway());
        return found;
    }

    /// Measured from a corner, it is rounded no more than that was.
    LaneVector middleOf(unsigned triangle) const
    {
        const LaneVector& a = corners[0];
        const LaneVector& b = corners[1 + triangle];
        const LaneVector& c = corners[2 + triangle];
        const Lanes share = 1 / (divisors[0] + divisors[1 + triangle] + divisors[2 + triangle]);
        const auto along = [&](unsigned axis) {
            return a[axis] + share * ((b[axis] - a[axis]) * divisors[1 + triangle] +
                                      (c[axis] - a[axis]) * divisors[2 + triangle]);
        };
        return {along(0), along(1), (a[2] + b[2] + c[2]) * (1.0F / 3)};
    }

    /// By corner.
    std::array<LaneMask, 4> vertices;
    std::array<LaneVector, 4> corners;
    std::array<Lanes, 4> divisors;
};

} // namespace bw
