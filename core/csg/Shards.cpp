#include "core/csg/Shards.h"

#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"

#include <algorithm>

namespace bw::csg {
namespace {

Vec3 heightsOver(const Shard& shard, const Shard& plane)
{
    const Vec3& origin = plane.corners[0];
    const auto& [a, b, c] = shard.corners;
    return plane.normal * Mat3(a - origin, b - origin, c - origin);
}

/// Where along `line` a shard meets a plane, if it reaches further than `depth` to both sides.
std::optional<Vec2> spanThrough(const Shard& shard, const Shard& plane, const Vec3& line,
                                double depth)
{
    const Vec3 heights = heightsOver(shard, plane);
    if (std::min({heights.x, heights.y, heights.z}) >= -depth ||
        std::max({heights.x, heights.y, heights.z}) <= depth)
        return std::nullopt;
    Vec2 span(Infinity, -Infinity);
    for (int from = 2, to = 0; to < 3; from = to++)
        if ((heights[from] > 0) != (heights[to] > 0)) {
            const double fraction = heights[from] / (heights[from] - heights[to]);
            const double at =
                glm::dot(glm::mix(shard.corners[from], shard.corners[to], fraction), line);
            span = {std::min(span.x, at), std::max(span.y, at)};
        }
    return span;
}

bool sideKeepsOut(const Shard& shard, const Shard& other, double depth)
{
    for (std::size_t from = 2, to = 0; to < 3; from = to++) {
        const Vec3 inward = glm::cross(shard.normal, shard.corners[to] - shard.corners[from]);
        if (std::ranges::all_of(other.corners, [&](const Vec3& point) {
                return glm::dot(point - shard.corners[from], inward) <= depth * glm::length(inward);
            }))
            return true;
    }
    return false;
}

/// A plane that is square to an axis keeps its coordinate to the bit.
Vec3 pointInPlane(const Vec3& from, const Vec3& to, double fraction, const Shard& plane)
{
    const auto& [a, b, c] = plane.corners;
    Vec3 point;
    for (int axis = 0; axis < 3; ++axis)
        point[axis] = a[axis] == b[axis] && a[axis] == c[axis]
                          ? a[axis]
                          : between(from[axis], to[axis], fraction);
    return point;
}

/// A corner within `tolerance` of the plane lies in it.
std::optional<Segment> sectionOf(const Shard& shard, const Shard& plane, double tolerance)
{
    Vec3 heights = heightsOver(shard, plane);
    for (int at = 0; at < 3; ++at)
        heights[at] = std::abs(heights[at]) <= tolerance ? 0 : heights[at];
    std::array<Vec3, 3> ends{};
    std::size_t count = 0;
    for (int from = 2, to = 0; to < 3; from = to++)
        if (heights[to] == 0)
            ends[count++] = shard.corners[to];
        else if (heights[from] * heights[to] < 0)
            ends[count++] = pointInPlane(shard.corners[from], shard.corners[to],
                                         heights[from] / (heights[from] - heights[to]), plane);
    if (count != 2 || glm::distance(ends[0], ends[1]) <= tolerance)
        return std::nullopt;
    return Segment{ends[0], ends[1]};
}

Box roomRound(std::span<const Shard> shards)
{
    Box room;
    for (const Shard& shard : shards)
        room.add(shard.bounds());
    return room.empty() ? room : widened(room, largestMagnitude(room.size()) / 64);
}

} // namespace

Box Shard::bounds() const
{
    Box box = boxBetween(corners[0], corners[1]);
    box.add(corners[2]);
    return box;
}

double Shard::width() const
{
    const auto& [a, b, c] = corners;
    const double longest =
        std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
    return longest > 0 ? glm::length(glm::cross(b - a, c - a)) / longest : 0;
}

bool Shard::liesInPlaneOf(const Shard& other, double tolerance) const
{
    return largestMagnitude(heightsOver(*this, other)) <= tolerance;
}

bool Shard::overlaps(const Shard& other, double depth) const
{
    return !sideKeepsOut(*this, other, depth) && !sideKeepsOut(other, *this, depth);
}

bool Shard::clashes(const Shard& other, double depth) const
{
    if (liesInPlaneOf(other, depth / 100))
        return (face == other.face || glm::dot(normal, other.normal) > 0.5) &&
               overlaps(other, depth);
    const Vec3 line = glm::cross(normal, other.normal);
    const auto ours = spanThrough(*this, other, line, depth);
    const auto theirs = ours ? spanThrough(other, *this, line, depth) : std::nullopt;
    return theirs &&
           std::min(ours->y, theirs->y) - std::max(ours->x, theirs->x) > depth * glm::length(line);
}

std::optional<Segment> Shard::lineWith(const Shard& other, double tolerance) const
{
    const auto ours = sectionOf(*this, other, tolerance);
    auto theirs = ours ? sectionOf(other, *this, tolerance) : std::nullopt;
    if (!theirs)
        return std::nullopt;
    const Vec3 way = glm::normalize((*ours)[1] - (*ours)[0]);
    const auto along = [&](const Vec3& point) { return glm::dot(point - (*ours)[0], way); };
    if (along((*theirs)[0]) > along((*theirs)[1]))
        std::swap((*theirs)[0], (*theirs)[1]);
    const Segment shared{std::ranges::max((*ours)[0], (*theirs)[0], {}, along),
                         std::ranges::min((*ours)[1], (*theirs)[1], {}, along)};
    return along(shared[1]) - along(shared[0]) > tolerance ? std::optional(shared) : std::nullopt;
}

Shard shardThrough(const Vec3& a, const Vec3& b, const Vec3& c)
{
    const Vec3 across = glm::cross(b - a, c - a);
    return {{a, b, c}, across == Vec3(0) ? across : glm::normalize(across)};
}

std::vector<Shard> shardsOf(const Mesh& mesh, std::span<const FaceId> faces, double flatness)
{
    std::vector<Shard> shards;
    shards.reserve(2 * faces.size());
    std::vector<CornerTriangle> split;
    for (const FaceId face : faces) {
        const FaceLoop loop = mesh.loop(face);
        const Vec3 normal = faceNormal(mesh, face);
        const bool flat =
            normal != Vec3(0) && std::all_of(loop.begin(), loop.end(), [&](VertexId vertex) {
                const Vec3 offset = mesh.position(vertex) - mesh.position(loop[0]);
                return std::abs(glm::dot(offset, normal)) <= flatness;
            });
        triangulateFace(mesh, face, split);
        for (const CornerTriangle& places : split) {
            Shard& shard = shards.emplace_back(shardThrough(mesh.position(loop[places[0]]),
                                                            mesh.position(loop[places[1]]),
                                                            mesh.position(loop[places[2]])));
            shard.face = face;
            shard.places = places;
            shard.ofFlatFace = flat;
            // The normal of a sliver is rounding, and could pass for that of any plane.
            if (shard.width() <= flatness)
                shard.normal = Vec3(0);
            else if (flat)
                shard.normal = glm::dot(shard.normal, normal) < 0 ? -normal : normal;
        }
    }
    return shards;
}

BoxTree treeOf(std::span<const Shard> shards, double margin)
{
    std::vector<Box> boxes;
    boxes.reserve(shards.size());
    for (const Shard& shard : shards)
        boxes.push_back(widened(shard.bounds(), margin));
    return BoxTree(std::move(boxes));
}

Windings::Windings(std::vector<Shard> shards)
    : m_shards(std::move(shards)), m_room(roomRound(m_shards)), m_lattice(m_room),
      // A few steps of the lattice, by which a point may be rounded into a shard.
      m_tree(treeOf(m_shards, largestMagnitude(m_room.size()) * 0x1p-36))
{}

int Windings::at(const Vec3& point) const
{
    const Vec3 start(std::max(point.x, m_room.min.x), point.y, point.z);
    if (!touch(m_room, {start, start}))
        return 0;
    const LatticePoint from = m_lattice.nearest(start);
    int winding = 0;
    m_tree.forEachTouching(raysFrom({start, start}, m_room), [&](Index item) {
        const auto& [a, b, c] = m_shards[item].corners;
        const LatticeTriangle exact(
            {m_lattice.nearest(a), m_lattice.nearest(b), m_lattice.nearest(c)}, 0);
        if (const auto met = exact.piercedBy(from, {Lattice::Beyond, from.y, from.z}))
            winding += met->entering ? -1 : 1;
    });
    return winding;
}

} // namespace bw::csg
