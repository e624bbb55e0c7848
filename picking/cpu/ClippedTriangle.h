#pragma once

#include "picking/cpu/BoxRange.h"

#include <span>

namespace bw {

/// What half-spaces leave of a triangle: a convex polygon, held without allocating.
class ClippedTriangle {
public:
    explicit ClippedTriangle(const std::array<Vec3, 3>& triangle)
        : m_corners{triangle[0], triangle[1], triangle[2]}
    {}

    bool empty() const { return m_count == 0; }
    std::span<const Vec3> corners() const { return std::span(m_corners).first(m_count); }
    Vec3 middle() const;

    void keep(std::span<const Affine> walls);
    /// The segment on which `plane` is zero. False if there is none.
    bool slice(const Affine& plane, std::array<Vec3, 2>& ends) const;

private:
    void keep(const Affine& wall);

    /// Each wall adds a corner at most.
    std::array<Vec3, 16> m_corners;
    std::size_t m_count = 3;
};

} // namespace bw
