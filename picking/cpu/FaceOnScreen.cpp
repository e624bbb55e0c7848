#include "picking/cpu/FaceOnScreen.h"

#include "picking/cpu/ClippedTriangle.h"

namespace bw {

std::optional<FaceOnScreen> FaceOnScreen::of(const Projector& projector,
                                             const std::array<Vec3, 4>& corners)
{
    FaceOnScreen face;
    face.m_corners = corners;
    for (std::size_t at = 0; at < corners.size(); ++at) {
        const Vec3 pane = projector.toPane(corners[at]);
        if (pane.z < projector.nearPlane())
            return std::nullopt;
        face.m_divisors[at] = projector.divisor(pane.z);
        face.m_pixels[at] = Vec2(pane) / face.m_divisors[at];
    }
    return face;
}

bool FaceOnScreen::thinnerThan(double side) const
{
    const auto thinAcross = [&](const Vec2& along) {
        const auto across = [&](std::size_t at) { return cross2(along, m_pixels[at]); };
        const double low = std::min({across(0), across(1), across(2), across(3)});
        const double high = std::max({across(0), across(1), across(2), across(3)});
        return high - low < side * (std::abs(along.x) + std::abs(along.y));
    };
    return thinAcross({1, 0}) || thinAcross({0, 1}) || thinAcross(m_pixels[1] - m_pixels[0]) ||
           thinAcross(m_pixels[2] - m_pixels[1]);
}

Affine FaceOnScreen::sideAt(std::size_t at) const
{
    const Vec2& from = m_pixels[at];
    const Vec2 along = m_pixels[(at + 1) % sideCount()] - from;
    const double turn = cross2(m_pixels[1] - m_pixels[0], m_pixels[2] - m_pixels[0]);
    const Vec2 inward =
        Vec2(-along.y, along.x) / std::copysign(std::abs(along.x) + std::abs(along.y), turn);
    return {inward, 0, -glm::dot(inward, from)};
}

std::optional<Box> FaceOnScreen::centresOfSquares(double side) const
{
    std::array<Affine, 4> walls;
    const std::size_t count = sideCount();
    for (std::size_t at = 0; at < count; ++at) {
        walls[at] = sideAt(at);
        if (!(valueAt(walls[at], Vec3(m_pixels[(at + 2) % count], 0)) > 0))
            return std::nullopt;
        walls[at].w -= side / 2;
    }
    Box centres;
    for (std::size_t second = 1; second + 1 < count; ++second) {
        ClippedTriangle part(
            {Vec3(m_pixels[0], 0), Vec3(m_pixels[second], 0), Vec3(m_pixels[second + 1], 0)});
        part.keep(std::span(walls).first(count));
        for (const Vec3& corner : part.corners())
            centres.add(corner);
    }
    return centres;
}

std::optional<Vec3> FaceOnScreen::pointAt(const Vec2& pixel, double clearance) const
{
    for (std::size_t at = 0; at < sideCount(); ++at)
        if (valueAt(sideAt(at), Vec3(pixel, 0)) < clearance)
            return std::nullopt;
    const auto area = [&](std::size_t from, std::size_t to) {
        return cross2(m_pixels[from] - pixel, m_pixels[to] - pixel);
    };
    const bool inFirst = sideCount() == 3 || area(2, 0) * area(0, 1) >= 0;
    const std::size_t b = inFirst ? 1 : 2;
    const std::size_t c = b + 1;
    const Vec3 weights(area(b, c) / m_divisors[0], area(c, 0) / m_divisors[b],
                       area(0, b) / m_divisors[c]);
    return m_corners[0] +
           ((m_corners[b] - m_corners[0]) * weights.y + (m_corners[c] - m_corners[0]) * weights.z) /
               (weights.x + weights.y + weights.z);
}

} // namespace bw
