#pragma once

#include "picking/cpu/ClippedTriangle.h"
#include "picking/cpu/FaceOnScreen.h"
#include "picking/cpu/OccluderCache.h"
#include "picking/cpu/Region.h"

namespace bw {

struct EdgePart {
    Vec3 from;
    Vec3 to;
    bool inside = false;
    /// The patch that it belongs to, if that is known.
    const PlacedEntity* entity = nullptr;
    Index item = NoIndex;

    Vec3 middle() const { return (from + to) * 0.5; }
};

/// One or two triangles of a face, in the world.
struct FacePart {
    const PatchElements* on = nullptr;
    std::array<Vec3, 4> corners;
    bool quad = false;
    /// For each triangle: it is there, and not culled.
    std::array<bool, 2> answers{};
    /// And its middle lies where a part must.
    std::array<bool, 2> middleCounts{};

    std::array<Vec3, 3> triangle(std::size_t at) const
    {
        return {corners[0], corners[1 + at], corners[2 + at]};
    }

    Vec3 middle(std::size_t at) const
    {
        return (corners[0] + corners[1 + at] + corners[2 + at]) * (1.0 / 3);
    }
};

/// Decides "some part visible" for a marquee, on one thread. It tries an element's middle, and
/// then points under three pixels apart that keep clear of its border, where it may touch what is
/// seen.
///
/// `inside` says that all of the element is known to lie in the region. Under `touch` the part
/// must lie there; under `enclose` the caller tests the corners.
class PartTest {
public:
    PartTest(const Region& region, const VisibilityTest* visibility);

    OccluderCache& sight() { return m_sight; }
    /// In render pixels. Of an element that is narrower, only the middle has to be tried.
    double promisedPixels() const { return m_promised; }

    /// A patch of a face, a loose edge or a loose point.
    bool findsPatch(const PlacedMesh& placed, Index item, bool inside);

    // For a caller that tries the middles itself, in batches, which settles nearly all of a dense
    // mesh, and comes back with the elements whose middles were not found.

    /// Whether an element's middle lies where a part must.
    bool counts(const Vec3& middle, bool inside) const
    {
        return inside ||
               (m_region.encloses() ? m_region.headroom(middle) >= 0 : m_region.contains(middle));
    }

    void describe(const PlacedMesh& placed, Index item, bool inside, FacePart& face) const;
    bool findsBesideMiddle(const EdgePart& edge);
    bool findsBesideMiddle(const FacePart& face);

private:
    using Triangle = std::array<Vec3, 3>;

    bool findsPoint(const Vec3& point, bool inside);
    bool findsEdge(const EdgePart& edge);
    bool facesAway(const Triangle& triangle, bool mirrored) const;
    bool tooShortToScan(const EdgePart& edge) const;
    std::optional<bool> findsInSmall(const FaceOnScreen& face);
    bool findsInTriangle(const Triangle& triangle, const std::array<bool, 3>& borders);
    bool keepClearOfBorders(ClippedTriangle& part, const Triangle& triangle,
                            const std::array<bool, 3>& borders) const;
    bool scanRows(const ClippedTriangle& part);
    bool scanSegment(const Vec3& from, const Vec3& to, double leastLength, double spacing);
    Vec2 pixelOf(const Vec3& point) const;
    Occluder& guessAt(const Vec2& pixel);

    /// What last hid a sample in a small tile of the pane. Neighbouring elements are scanned after
    /// each other, and pass behind the same things.
    struct Guess {
        std::uint32_t tile = 0;
        Occluder occluder;
    };
    static constexpr unsigned GuessBits = 10;

    const Region& m_region;
    OccluderCache m_sight;
    /// Made by the first scan, which most marquees never come to.
    std::optional<std::array<Guess, 1U << GuessBits>> m_guesses;
    /// How far along the last scan found something. The next starts there, as it is likely to be
    /// of a neighbour. That changes the order of its samples and never the answer.
    double m_lastFound = 0;
    /// Render pixels to a logical one.
    double m_scale;
    double m_promised;
    /// Beyond the pane there are no pixels to scan.
    std::array<Affine, 4> m_paneWalls;
    /// Whether a point within the region's walls may still lie outside it, and that matters.
    bool m_testsOutline;
};

} // namespace bw
