#include "picking/cpu/PartTest.h"

namespace bw {
namespace {

// In logical pixels. Rows and samples this far apart cannot miss a patch that is promised.
constexpr double PromisedPatch = 3;
constexpr double SampleSpacing = 2.7;
constexpr double BorderClearance = 0.1;
/// An edge has no border to keep clear of.
constexpr double SpacingOnEdge = 2.95;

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
      m_scale(region.projector().view().size.scale), m_promised(0.99 * PromisedPatch * m_scale),
      m_paneWalls(region.wallsOf(Vec2(0), region.projector().view().size.render())),
      m_testsOutline(!region.encloses() && !region.marquee().isRectangle())
{}

bool PartTest::findsPoint(const Vec3& point, bool inside)
{
    return (inside || m_region.contains(point)) && m_sight.sees(point);
}

bool PartTest::findsEdge(const EdgePart& edge)
{
    return (counts(edge.middle(), edge.inside) && m_sight.sees(edge.middle())) ||
           findsBesideMiddle(edge);
}

bool PartTest::findsBesideMiddle(const EdgePart& edge)
{
    const Vec3& from = edge.from;
    const Vec3& to = edge.to;
    const bool middleTried = counts(edge.middle(), edge.inside);
    if (middleTried && tooShortToScan(edge))
        return false;
    Stretch part = stretchWithin(m_region.walls(), from, to);
    if (part.empty())
        return false;
    if (m_sight.seesAll() && (!m_testsOutline || m_region.contains(from) || m_region.contains(to)))
        return true;
    part = stretchWithin(m_paneWalls, from, to, part);
    if (part.empty())
        return false;
    const Vec3 start = glm::mix(from, to, part.from);
    const Vec3 end = glm::mix(from, to, part.to);
    // A long edge at the back of a pipe is hidden by one face at its front, whose shadow then
    // spares nearly all the samples.
    constexpr double LongPixels = 40;
    if (middleTried && edge.entity != nullptr && !m_sight.seesAll() &&
        glm::distance(pixelOf(start), pixelOf(end)) > LongPixels * m_scale) {
        m_sight.guessNear(*edge.entity, edge.item);
        m_sight.sees(edge.middle());
    }
    return scanSegment(start, end, 2 * BorderClearance * m_scale, SpacingOnEdge * m_scale);
}

bool PartTest::findsPatch(const PlacedMesh& placed, Index item, bool inside)
{
    if (placed.index().elements(item).face != NoIndex) {
        FacePart face;
        describe(placed, item, inside, face);
        return (face.middleCounts[0] && m_sight.sees(face.middle(0))) ||
               (face.middleCounts[1] && m_sight.sees(face.middle(1))) || findsBesideMiddle(face);
    }
    const Patch& patch = placed.index().patch(item);
    const Vec3 from = placed.worldPosition(patch[0]);
    return patch[0] == patch[1] ? findsPoint(from, inside)
                                : findsEdge({from, placed.worldPosition(patch[1]), inside});
}

void PartTest::describe(const PlacedMesh& placed, Index item, bool inside, FacePart& face) const
{
    const auto [a, b, c, d] = placed.corners(item);
    face.on = &placed.index().elements(item);
    face.corners = {placed.inWorld(*a), placed.inWorld(*b), placed.inWorld(*c), placed.inWorld(*d)};
    face.quad = c != d;
    face.answers = {true, face.quad};
    if (m_region.projector().view().cull)
        for (std::size_t at = 0; at < 2; ++at)
            face.answers[at] =
                face.answers[at] && !facesAway(face.triangle(at), mirrors(placed.toWorld()));
    face.middleCounts = {face.answers[0] && (inside || counts(face.middle(0), false)),
                         face.answers[1] && (inside || counts(face.middle(1), false))};
}

bool PartTest::findsBesideMiddle(const FacePart& face)
{
    if (!face.answers[0] && !face.answers[1])
        return false;
    const bool middlesTried = face.middleCounts == face.answers;
    if (middlesTried && face.on->wholeFace)
        if (const auto seen = FaceOnScreen::of(m_region.projector(), face.corners))
            if (const auto found = findsInSmall(*seen))
                return *found;
    if (m_sight.hidesAll(face.corners))
        return false;
    const auto border = [&](std::size_t side) { return face.on->sides[side] != NoIndex; };
    return (face.answers[0] &&
            findsInTriangle(face.triangle(0), {border(0), border(1), !face.quad && border(3)})) ||
           (face.answers[1] && findsInTriangle(face.triangle(1), {false, border(2), border(3)}));
}

bool PartTest::facesAway(const Triangle& triangle, bool mirrored) const
{
    const Vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    const double towards = glm::dot(normal, m_region.projector().rayToEye(triangle[0]).direction);
    return (mirrored ? -towards : towards) < -1e-12 * glm::length(normal);
}

/// Whether the promised length fits on neither side of its middle.
bool PartTest::tooShortToScan(const EdgePart& edge) const
{
    const Projector& projector = m_region.projector();
    const Vec3 from = projector.toPane(edge.from);
    const Vec3 to = projector.toPane(edge.to);
    if (std::min(from.z, to.z) < projector.nearPlane())
        return false;
    // The half that is nearer the eye looks longer. This is its length, times `divisors`.
    const double atFrom = projector.divisor(from.z);
    const double atTo = projector.divisor(to.z);
    const Vec2 half = Vec2(to) * atFrom - Vec2(from) * atTo;
    const double divisors = std::min(atFrom, atTo) * (atFrom + atTo);
    const double promised = m_promised * divisors;
    return glm::dot(half, half) < promised * promised;
}

/// Tries no more points than it takes for each promised square to hold one. There is no answer if
/// those are many, since a scan passes over all that one face hides.
std::optional<bool> PartTest::findsInSmall(const FaceOnScreen& face)
{
    if (face.thinnerThan(m_promised))
        return false;
    const auto centres = face.centresOfSquares(m_promised);
    if (!centres)
        return std::nullopt;
    if (centres->empty())
        return false;
    const Vec2 size(centres->size());
    const Vec2 steps = glm::floor(size / (SampleSpacing * m_scale)) + 1.0;
    if (constexpr double Few = 16; steps.x * steps.y > Few)
        return std::nullopt;
    for (int row = 0; row < steps.y; ++row) {
        for (int column = 0; column < steps.x; ++column) {
            const Vec2 pixel = Vec2(centres->min) + (Vec2(column, row) + 0.5) * size / steps;
            const auto point = face.pointAt(pixel, BorderClearance * m_scale);
            if (point && counts(*point, false) &&
                m_sight.seesSample(*point, guessAt(pixel + m_region.projector().centre())))
                return true;
        }
    }
    return false;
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
            if (findsEdge({triangle[side], triangle[(side + 1) % 3]}))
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
            scanSegment(ends[0], ends[1], 0, spacing))
            return true;
    }
    return false;
}

bool PartTest::scanSegment(const Vec3& from, const Vec3& to, double leastLength, double spacing)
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
    const double count = std::ceil(length / spacing);
    const auto scan = [&](int first, int last) {
        for (int sample = first; sample < last; ++sample) {
            const double onScreen = (sample + 0.5) / count;
            const Vec2 pixel = glm::mix(start, end, onScreen);
            if (m_testsOutline && !m_region.marquee().contains(pixel))
                continue;
            const double inSpace = unprojected(onScreen, atFrom, atTo);
            if (m_sight.seesSample(glm::mix(from, to, inSpace), guessAt(pixel))) {
                m_lastFound = onScreen;
                return true;
            }
            if (sample + 2 < last) {
                // With the divisors swapped, the same formula leads from space back to the screen.
                const double hidden =
                    unprojected(m_sight.hiddenUntil(from, to, inSpace), atTo, atFrom);
                sample = std::max(sample, static_cast<int>(std::floor(hidden * count - 0.5)));
            }
        }
        return false;
    };
    const auto likely = static_cast<int>(m_lastFound * count);
    return scan(likely, static_cast<int>(count)) || scan(0, likely);
}

Occluder& PartTest::guessAt(const Vec2& pixel)
{
    constexpr double TilePixels = 2;
    if (!m_guesses)
        m_guesses.emplace();
    const glm::uvec2 place(glm::clamp(pixel / (TilePixels * m_scale), 0.0, 65535.0));
    const std::uint32_t tile = place.x << 16U | place.y;
    // Fibonacci hashing.
    Guess& guess = (*m_guesses)[tile * 0x9E3779B9U >> (32 - GuessBits)];
    if (std::exchange(guess.tile, tile) != tile)
        guess.occluder.entity = nullptr;
    return guess.occluder;
}

Vec2 PartTest::pixelOf(const Vec3& point) const
{
    return m_region.projector().pixelOf(m_region.projector().toPane(point));
}

} // namespace bw
