#include "picking/cpu/PartTest.h"

namespace bw {
namespace {

// In logical pixels. Rows and samples this far apart cannot miss a patch that is promised.
constexpr double PromisedPatch = 3;
constexpr double SampleSpacing = 2;
constexpr double BorderClearance = 0.1;

Vec3 middleOf(const std::array<Vec3, 3>& triangle)
{
    return (triangle[0] + triangle[1] + triangle[2]) * (1.0 / 3);
}

Stretch stretchWithin(std::span<const Affine> walls, const Vec3& from, const Vec3& to,
                      Stretch stretch = {})
{
    for (const Affine& wall : walls)
        stretch.keep(valueAt(wall, from), valueAt(wall, to));
    return stretch;
}

} // namespace

PartTest::PartTest(const Region& region, const VisibilityTest* visibility)
    : m_region(region), m_sight(region.projector(), visibility),
      m_scale(region.projector().view().size.scale),
      m_paneWalls(region.wallsOf(Vec2(0), region.projector().view().size.render())),
      m_testsOutline(!region.encloses() && !region.marquee().isRectangle())
{}

bool PartTest::findsEdge(const Vec3& from, const Vec3& to, bool inside)
{
    const Vec3 middle = (from + to) * 0.5;
    if (counts(middle, inside)) {
        if (m_sight.sees(middle))
            return true;
        if (tooSmallToScan(std::array{from, to}))
            return false;
    }
    Stretch part = stretchWithin(m_region.walls(), from, to);
    if (part.empty())
        return false;
    if (m_sight.seesAll() && (!m_testsOutline || m_region.contains(from) || m_region.contains(to)))
        return true;
    part = stretchWithin(m_paneWalls, from, to, part);
    return !part.empty() && scanSegment(glm::mix(from, to, part.from), glm::mix(from, to, part.to),
                                        2 * BorderClearance * m_scale);
}

bool PartTest::findsPatch(const PlacedMesh& placed, Index item, bool inside)
{
    const Patch& patch = placed.index().patch(item);
    const PatchElements& on = placed.index().elements(item);
    const std::array corners{placed.worldPosition(patch[0]), placed.worldPosition(patch[1]),
                             placed.worldPosition(patch[2]), placed.worldPosition(patch[3])};
    if (on.face == NoIndex)
        return patch[0] == patch[1] ? findsPoint(corners[0], inside)
                                    : findsEdge(corners[0], corners[1], inside);

    const std::array triangles{Triangle{corners[0], corners[1], corners[2]},
                               Triangle{corners[0], corners[2], corners[3]}};
    std::array answers{true, patch[2] != patch[3]};
    bool middlesTried = true;
    for (std::size_t at = 0; at < 2; ++at) {
        if (m_region.projector().view().cull && facesAway(triangles[at], mirrors(placed.toWorld())))
            answers[at] = false;
        if (!answers[at])
            continue;
        if (!counts(middleOf(triangles[at]), inside))
            middlesTried = false;
        else if (m_sight.sees(middleOf(triangles[at])))
            return true;
    }
    if ((middlesTried && on.wholeFace && tooSmallToScan(corners)) || m_sight.hidesAll(corners))
        return false;

    const auto border = [&](std::size_t side) { return on.sides[side] != NoIndex; };
    const bool quad = patch[2] != patch[3];
    return (answers[0] &&
            findsInTriangle(triangles[0], {border(0), border(1), !quad && border(3)})) ||
           (answers[1] && findsInTriangle(triangles[1], {false, border(2), border(3)}));
}

bool PartTest::counts(const Vec3& point, bool inside) const
{
    return inside ||
           (m_region.encloses() ? m_region.headroom(point) >= 0 : m_region.contains(point));
}

bool PartTest::facesAway(const Triangle& triangle, bool mirrored) const
{
    const Vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    const double towards = glm::dot(normal, m_region.projector().rayToEye(triangle[0]).direction);
    return (mirrored ? -towards : towards) < -1e-12 * glm::length(normal);
}

bool PartTest::tooSmallToScan(std::span<const Vec3> corners) const
{
    const Projector& projector = m_region.projector();
    Vec2 low(Infinity);
    Vec2 high(-Infinity);
    for (const Vec3& corner : corners) {
        const Vec3 pane = projector.toPane(corner);
        if (pane.z < projector.nearPlane())
            return false;
        const Vec2 pixel = projector.pixelOf(pane);
        low = glm::min(low, pixel);
        high = glm::max(high, pixel);
    }
    const Vec2 size = high - low;
    const double extent = corners.size() == 2 ? glm::length(size) : std::min(size.x, size.y);
    return extent < 0.99 * PromisedPatch * m_scale;
}

bool PartTest::findsInTriangle(const Triangle& triangle, const std::array<bool, 3>& borders)
{
    ClippedTriangle part(triangle);
    part.keep(m_region.walls());
    if (part.empty())
        return false;
    if (m_sight.seesAll()) {
        if (!m_testsOutline)
            return true;
        for (std::size_t side = 0; side < 3; ++side)
            if (findsEdge(triangle[side], triangle[(side + 1) % 3], false))
                return true;
    }
    part.keep(m_paneWalls);
    if (!keepClearOfBorders(part, triangle, borders) || m_sight.hidesAll(part.corners()))
        return false;
    return findsPoint(part.middle(), !m_testsOutline) ||
           (!m_sight.hidesAll(part.corners()) && scanRows(part));
}

/// False if nothing is left, as of a triangle seen edge-on.
bool PartTest::keepClearOfBorders(ClippedTriangle& part, const Triangle& triangle,
                                  const std::array<bool, 3>& borders) const
{
    Triangle seen;
    std::ranges::transform(triangle, seen.begin(), [&](const Vec3& corner) {
        const Vec3 pane = m_region.projector().toPane(corner);
        return Vec3(pane.x, pane.y, m_region.projector().divisor(pane.z));
    });
    const double turn = glm::dot(glm::cross(seen[0], seen[1]), seen[2]);
    for (std::size_t side = 0; side < 3; ++side) {
        // In homogeneous coordinates, which hold for a corner behind the eye too.
        const Vec3 line = glm::cross(seen[side], seen[(side + 1) % 3]);
        const double length = glm::length(Vec2(line));
        if (std::abs(turn) <= 1e-9 * length * std::abs(seen[(side + 2) % 3].z) || turn == 0)
            return false;
        if (!borders[side])
            continue;
        const Vec3 inward = turn > 0 ? line : -line;
        const double clearance = BorderClearance * m_scale * length;
        part.keep(std::array{inward.x * m_region.x() + inward.y * m_region.y() +
                             (inward.z - clearance) * m_region.divisor()});
    }
    return !part.empty();
}

bool PartTest::scanRows(const ClippedTriangle& part)
{
    double top = Infinity;
    double bottom = -Infinity;
    for (const Vec3& corner : part.corners()) {
        top = std::min(top, pixelOf(corner).y);
        bottom = std::max(bottom, pixelOf(corner).y);
    }
    // Rows are the pane's and not the triangle's, so that they run on through a face's others.
    const double spacing = SampleSpacing * m_scale;
    const auto last = static_cast<int>(std::floor(bottom / spacing - 0.3));
    for (auto row = static_cast<int>(std::ceil(top / spacing - 0.3)); row <= last; ++row) {
        const double y = (row + 0.3) * spacing - m_region.projector().centre().y;
        std::array<Vec3, 2> ends;
        if (part.slice(m_region.y() - y * m_region.divisor(), ends) &&
            scanSegment(ends[0], ends[1], 0))
            return true;
    }
    return false;
}

bool PartTest::scanSegment(const Vec3& from, const Vec3& to, double leastLength)
{
    const Vec2 start = pixelOf(from);
    const Vec2 end = pixelOf(to);
    const double length = glm::distance(start, end);
    if (length <= leastLength ||
        (m_testsOutline && m_region.marquee().overlap(glm::min(start, end), glm::max(start, end)) ==
                               Overlap::Outside))
        return false;
    const double atFrom = valueAt(m_region.divisor(), from);
    const double atTo = valueAt(m_region.divisor(), to);
    const double count = std::ceil(length / (SampleSpacing * m_scale));
    for (int sample = 0; sample < count; ++sample) {
        const double onScreen = (sample + 0.5) / count;
        if (m_testsOutline && !m_region.marquee().contains(glm::mix(start, end, onScreen)))
            continue;
        const double inSpace = unprojected(onScreen, atFrom, atTo);
        if (m_sight.sees(glm::mix(from, to, inSpace)))
            return true;
        if (sample + 2 < count) {
            // With the divisors swapped, the same formula leads from space back to the screen.
            const double hidden = unprojected(m_sight.hiddenUntil(from, to, inSpace), atTo, atFrom);
            sample = std::max(sample, static_cast<int>(std::floor(hidden * count - 0.5)));
        }
    }
    return false;
}

Vec2 PartTest::pixelOf(const Vec3& point) const
{
    return m_region.projector().pixelOf(m_region.projector().toPane(point));
}

} // namespace bw
