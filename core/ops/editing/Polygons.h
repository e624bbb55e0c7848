#pragma once

#include "core/base/Index.h"
#include "core/math/Segment.h"

#include <span>
#include <vector>

namespace bw {

/// The vertices round a face, or along a run of edges.
using Loop = std::vector<VertexId>;

/// Points nearer than this many metres are the same point.
inline constexpr double Coincident = 1e-7;

/// A clamped distance stops at this share of the way, so that no face is left with no area.
inline constexpr double ClampShare = 0.999;

[[nodiscard]] inline Index after(std::size_t at, std::size_t count)
{
    return static_cast<Index>(at + 1 == count ? 0 : at + 1);
}

[[nodiscard]] inline Index before(std::size_t at, std::size_t count)
{
    return static_cast<Index>(at == 0 ? count - 1 : at - 1);
}

/// One number for an ordered pair of ids.
[[nodiscard]] inline std::uint64_t pairKey(Index first, Index second)
{
    return std::uint64_t{first} << 32U | second;
}

[[nodiscard]] Loop reversed(Loop loop);
/// Drops each corner that repeats the one before it.
void dropRepeats(Loop& loop);
/// Splits a loop wherever it comes back to a vertex. Pieces with under three corners are dropped.
[[nodiscard]] std::vector<Loop> simpleLoops(const Loop& loop);

/// Zero stays zero.
[[nodiscard]] Vec3 unit(const Vec3& vector);
[[nodiscard]] double angleBetween(const Vec3& one, const Vec3& other);
/// For two unit vectors.
[[nodiscard]] bool sameDirection(const Vec3& one, const Vec3& other);
/// The shortest offset that reaches 1 along each of two unit vectors.
[[nodiscard]] Vec3 mitre(const Vec3& one, const Vec3& other);

[[nodiscard]] Vec3 meanOf(std::span<const Vec3> points);
/// Points out of the polygon's front, and is as long as the polygon is large.
[[nodiscard]] Vec3 areaVectorOf(std::span<const Vec3> points);
/// How far the corners stray from the plane that fits them.
[[nodiscard]] double warpOf(std::span<const Vec3> points);
/// True if every corner turns towards the front, or goes straight on.
[[nodiscard]] bool isConvex(std::span<const Vec3> points);

/// Coordinates in a plane, such that counter-clockwise round its normal stays counter-clockwise.
class PlaneFrame {
public:
    PlaneFrame(const Vec3& origin, const Vec3& normal);
    /// The plane of a polygon.
    explicit PlaneFrame(std::span<const Vec3> points);

    const Vec3& normal() const { return m_normal; }
    double heightOf(const Vec3& point) const { return glm::dot(point - m_origin, m_normal); }
    Vec2 flatVector(const Vec3& vector) const;
    Vec2 flat(const Vec3& point) const { return flatVector(point - m_origin); }
    std::vector<Vec2> flat(std::span<const Vec3> points) const;

private:
    Vec3 m_origin;
    Vec3 m_normal;
    Vec3 m_right;
    Vec3 m_up;
};

/// Either answer is possible for a point on the outline.
[[nodiscard]] bool encloses(std::span<const Vec2> outline, const Vec2& point);
[[nodiscard]] double distanceToOutline(std::span<const Vec2> outline, const Vec2& point);
/// True if each segment has the other's ends strictly on opposite sides.
[[nodiscard]] bool segmentsCross(const Vec2& a, const Vec2& b, const Vec2& c, const Vec2& d);

} // namespace bw
