#pragma once

#include "picking/cpu/ClippedTriangle.h"
#include "picking/cpu/Region.h"
#include "picking/cpu/Sight.h"

namespace bw {

/// Decides "some part visible" for a marquee, on one thread. It tries an element's middle, and
/// then points two pixels apart that keep clear of its border, where it may touch what is seen.
///
/// `inside` says that all of the element is known to lie in the region. Under `touch` the part
/// must lie there; under `enclose` the caller tests the corners.
class PartTest {
public:
    PartTest(const Region& region, const VisibilityTest* visibility);

    const Sight& sight() const { return m_sight; }

    bool findsPoint(const Vec3& point, bool inside)
    {
        return (inside || m_region.contains(point)) && m_sight.sees(point);
    }

    bool findsEdge(const Vec3& from, const Vec3& to, bool inside);
    /// A patch of a face, a loose edge or a loose point.
    bool findsPatch(const PlacedMesh& placed, Index item, bool inside);

private:
    using Triangle = std::array<Vec3, 3>;

    bool counts(const Vec3& point, bool inside) const;
    bool facesAway(const Triangle& triangle, bool mirrored) const;
    bool tooSmallToScan(std::span<const Vec3> corners) const;
    bool findsInTriangle(const Triangle& triangle, const std::array<bool, 3>& borders);
    bool keepClearOfBorders(ClippedTriangle& part, const Triangle& triangle,
                            const std::array<bool, 3>& borders) const;
    bool scanRows(const ClippedTriangle& part);
    bool scanSegment(const Vec3& from, const Vec3& to, double leastLength);
    Vec2 pixelOf(const Vec3& point) const;

    const Region& m_region;
    Sight m_sight;
    /// Render pixels to a logical one.
    double m_scale;
    /// Beyond the pane there are no pixels to scan.
    std::array<Affine, 4> m_paneWalls;
    /// Whether a point within the region's walls may still lie outside it, and that matters.
    bool m_testsOutline;
};

} // namespace bw
