#include "core/ops/editing/Polygons.h"

#include <algorithm>
#include <unordered_map>

namespace bw {

Loop reversed(Loop loop)
{
    std::reverse(loop.begin(), loop.end());
    return loop;
}

void dropRepeats(Loop& loop)
{
    loop.erase(std::unique(loop.begin(), loop.end()), loop.end());
    if (loop.size() > 1 && loop.front() == loop.back())
        loop.pop_back();
}

std::vector<Loop> simpleLoops(const Loop& loop)
{
    Loop path = loop;
    std::sort(path.begin(), path.end());
    if (std::adjacent_find(path.begin(), path.end()) == path.end() && loop.size() >= 3)
        return {loop};

    std::vector<Loop> loops;
    std::unordered_map<VertexId, Index> places;
    path.clear();
    for (const VertexId vertex : loop) {
        const Index place = places.try_emplace(vertex, path.size()).first->second;
        if (place == path.size()) {
            path.push_back(vertex);
            continue;
        }
        loops.emplace_back(path.begin() + place, path.end());
        for (; path.size() > place + 1; path.pop_back())
            places.erase(path.back());
    }
    loops.push_back(std::move(path));
    std::erase_if(loops, [](const Loop& piece) { return piece.size() < 3; });
    return loops;
}

Vec3 unit(const Vec3& vector)
{
    const double length = glm::length(vector);
    return length > 0 ? vector / length : Vec3(0);
}

double angleBetween(const Vec3& one, const Vec3& other)
{
    return std::atan2(glm::length(glm::cross(one, other)), glm::dot(one, other));
}

bool sameDirection(const Vec3& one, const Vec3& other)
{
    return glm::dot(one, other) > 1 - 1e-10;
}

Vec3 mitre(const Vec3& one, const Vec3& other)
{
    return (one + other) / std::max(1 + glm::dot(one, other), 1e-6);
}

Vec3 meanOf(std::span<const Vec3> points)
{
    Vec3 sum(0);
    for (const Vec3& point : points)
        sum += point - points[0];
    return points[0] + sum / static_cast<double>(points.size());
}

Vec3 areaVectorOf(std::span<const Vec3> points)
{
    Vec3 sum(0);
    for (std::size_t at = 2; at < points.size(); ++at)
        sum += glm::cross(points[at - 1] - points[0], points[at] - points[0]);
    return sum / 2.0;
}

double warpOf(std::span<const Vec3> points)
{
    const Vec3 centre = meanOf(points);
    const Vec3 normal = unit(areaVectorOf(points));
    double warp = 0;
    for (const Vec3& point : points)
        warp = std::max(warp, std::abs(glm::dot(point - centre, normal)));
    return warp;
}

bool isConvex(std::span<const Vec3> points)
{
    const Vec3 normal = unit(areaVectorOf(points));
    for (std::size_t at = 0; at < points.size(); ++at) {
        const Vec3 arriving = unit(points[at] - points[before(at, points.size())]);
        const Vec3 leaving = unit(points[after(at, points.size())] - points[at]);
        if (glm::dot(glm::cross(arriving, leaving), normal) < -1e-9)
            return false;
    }
    return true;
}

PlaneFrame::PlaneFrame(const Vec3& origin, const Vec3& normal)
    : m_origin(origin), m_normal(unit(normal)),
      m_right(unit(glm::cross(std::abs(m_normal.y) < 0.9 ? Vec3(0, 1, 0) : Vec3(0, 0, 1), normal))),
      m_up(glm::cross(m_normal, m_right))
{}

PlaneFrame::PlaneFrame(std::span<const Vec3> points)
    : PlaneFrame(meanOf(points), areaVectorOf(points))
{}

Vec2 PlaneFrame::flatVector(const Vec3& vector) const
{
    return {glm::dot(vector, m_right), glm::dot(vector, m_up)};
}

std::vector<Vec2> PlaneFrame::flat(std::span<const Vec3> points) const
{
    std::vector<Vec2> outline;
    outline.reserve(points.size());
    for (const Vec3& point : points)
        outline.push_back(flat(point));
    return outline;
}

bool encloses(std::span<const Vec2> outline, const Vec2& point)
{
    bool inside = false;
    for (std::size_t at = 0; at < outline.size(); ++at) {
        const Vec2& from = outline[at];
        const Vec2& to = outline[after(at, outline.size())];
        if ((from.y > point.y) != (to.y > point.y) &&
            (cross2(to - from, point - from) > 0) == (to.y > from.y))
            inside = !inside;
    }
    return inside;
}

double distanceToOutline(std::span<const Vec2> outline, const Vec2& point)
{
    double nearest = Infinity;
    for (std::size_t at = 0; at < outline.size(); ++at)
        nearest = std::min(
            nearest, distanceToSegment(point, outline[at], outline[after(at, outline.size())]));
    return nearest;
}

bool segmentsCross(const Vec2& a, const Vec2& b, const Vec2& c, const Vec2& d)
{
    const auto parts = [](const Vec2& from, const Vec2& to, const Vec2& one, const Vec2& other) {
        const double margin = Coincident * glm::distance(from, to);
        const double first = cross2(to - from, one - from);
        const double second = cross2(to - from, other - from);
        return std::min(first, second) < -margin && std::max(first, second) > margin;
    };
    return parts(a, b, c, d) && parts(c, d, a, b);
}

} // namespace bw
