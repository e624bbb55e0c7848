#pragma once

#include "core/csg/BoxTree.h"
#include "core/csg/Facets.h"

#include <optional>

// The exact decisions. Points are rounded to integers of 40 bits, so that every determinant fits
// in 128. Ties are broken as if the second operand were moved by (e, e², e³) for a vanishing e:
// then no vertex lies on a face of the other operand, no edge meets an edge, and no faces are
// flush.

namespace bw::csg {

using LatticePoint = glm::vec<3, std::int64_t>;

class Lattice {
public:
    /// Further along +X than any point.
    static constexpr std::int64_t Beyond = std::int64_t{1} << 40;

    explicit Lattice(const Box& bounds);

    LatticePoint nearest(const Vec3& point) const
    {
        const Vec3 steps = (point - m_centre) * m_stepsPerMetre;
        return {steps + glm::sign(steps) * 0.5};
    }

private:
    Vec3 m_centre{0};
    double m_stepsPerMetre = 1;
};

/// Where an edge passes through a triangle.
struct Piercing {
    /// From 0 to 1 along the edge.
    double fraction = 0;
    /// From the triangle's front to its back.
    bool entering = false;
};

/// A triangle of one operand, to be pierced by the edges of the other.
class LatticeTriangle {
public:
    /// `operand` is 0 or 1.
    LatticeTriangle(const std::array<LatticePoint, 3>& corners, int operand);

    const LatticePoint& corner(std::size_t at) const { return m_corners[at]; }
    std::optional<Piercing> piercedBy(const LatticePoint& from, const LatticePoint& to) const;

private:
    __extension__ using Wide = __int128;
    using WideVector = std::array<Wide, 3>;

    static WideVector cross(const LatticePoint& a, const LatticePoint& b);
    static Wide dot(const WideVector& a, const LatticePoint& b);
    int sideOf(Wide height, const WideVector& normal) const;

    std::array<LatticePoint, 3> m_corners;
    WideVector m_normal;
    /// Which way the other operand is moved.
    int m_nudge;
};

/// Those triangles of an operand that can matter to what lies in a region.
class LatticeSolid {
public:
    LatticeSolid(const Facets& solid, int operand, const Lattice& lattice, Box region,
                 double margin);

    /// Its items are what `triangle` and `exact` take.
    const BoxTree& tree() const { return m_tree; }
    const FacetTriangle& triangle(Index item) const { return m_solid.triangles[m_triangles[item]]; }
    LatticeTriangle exact(Index item) const;
    /// How many times the surface wraps round a point of the region: 1 inside, 0 outside.
    int windingAt(const Vec3& point) const;

private:
    const Facets& m_solid;
    int m_operand;
    Lattice m_lattice;
    Box m_reach;
    std::vector<Index> m_triangles;
    BoxTree m_tree;
};

} // namespace bw::csg
