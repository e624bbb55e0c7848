#include "core/sculpt/Fitting.h"

#include "core/math/Rounding.h"
#include "core/ops/editing/IdMap.h"
#include "core/sculpt/Islands.h"
#include "core/select/ShownMesh.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bw {
namespace {

Vec3 longestColumnOf(const Mat3& matrix)
{
    return matrix[largestAxisOf({matrix[0][0], matrix[1][1], matrix[2][2]})];
}

/// The centre of the circle that lies nearest to points of a plane, whose mean is zero.
Vec2 centreOfArc(std::span<const Vec2> points)
{
    glm::dmat2 moments(0);
    Vec2 pull(0);
    for (const Vec2& point : points) {
        moments += glm::outerProduct(point, point);
        pull += point * glm::dot(point, point) / 2.0;
    }
    return glm::inverse(moments) * pull;
}

/// Angles that are evenly spaced, in the order of the given ones and as near to them as can be.
void spaceEvenly(std::vector<double>& angles)
{
    std::vector<Index> order = idsUpTo(static_cast<Index>(angles.size()));
    std::ranges::sort(order, {}, [&](Index at) { return angles[at]; });
    const double step = 2 * std::numbers::pi / static_cast<double>(angles.size());
    double start = 0;
    for (Index place = 0; place < order.size(); ++place)
        start += (angles[order[place]] - place * step) / static_cast<double>(angles.size());
    for (Index place = 0; place < order.size(); ++place)
        angles[order[place]] = start + place * step;
}

/// False if they lie on one line.
bool putOnCircle(std::vector<Vec3>& points, bool closed, std::optional<double> radius, bool even)
{
    const FittedPlane plane = planeThrough(points);
    if (plane.normal == Vec3(0))
        return false;
    const Vec3 across =
        glm::normalize(glm::cross(plane.normal, Mat3(1)[(largestAxisOf(plane.normal) + 1) % 3]));
    const Vec3 up = glm::cross(plane.normal, across);
    std::vector<Vec2> flat;
    flat.reserve(points.size());
    for (const Vec3& point : points)
        flat.emplace_back(glm::dot(point - plane.point, across), glm::dot(point - plane.point, up));
    const Vec2 centre = closed ? Vec2(0) : centreOfArc(flat);

    std::vector<double> angles;
    double mean = 0;
    for (const Vec2& place : flat) {
        angles.push_back(std::atan2(place.y - centre.y, place.x - centre.x));
        mean += glm::distance(place, centre) / static_cast<double>(flat.size());
    }
    if (closed && even)
        spaceEvenly(angles);
    for (std::size_t at = 0; at < points.size(); ++at) {
        const Vec2 place =
            centre + radius.value_or(mean) * Vec2(std::cos(angles[at]), std::sin(angles[at]));
        points[at] = plane.point + across * place.x + up * place.y;
    }
    return true;
}

class Rounder {
public:
    explicit Rounder(MeshPoints& mesh)
        : m_mesh(mesh), m_shown(mesh.entity.mesh), m_places(mesh.vertices)
    {}

    const Topology& topology() const { return m_shown.topology(); }

    bool round(std::span<const VertexId> group, std::optional<double> radius, bool even)
    {
        std::vector<VertexId> ring;
        std::vector<VertexId> inside;
        bool closed = true;
        for (const VertexId vertex : group) {
            const Index sides = rimEdgesAt(vertex);
            (sides > 0 ? ring : inside).push_back(vertex);
            closed = closed && sides != 1;
        }
        std::vector<Vec3> points;
        points.reserve(ring.size());
        for (const VertexId vertex : ring)
            points.push_back(pointOf(vertex));
        if (ring.size() < 3 || !putOnCircle(points, closed, radius, even))
            return false;
        for (std::size_t at = 0; at < ring.size(); ++at)
            pointOf(ring[at]) = points[at];
        carryInside(inside);
        return true;
    }

private:
    Vec3& pointOf(VertexId vertex) { return m_mesh.points[m_places.placeOf(vertex)]; }

    /// Those between selected vertices that do not lie between two selected faces.
    Index rimEdgesAt(VertexId vertex) const
    {
        const auto selected = [&](VertexId at) { return m_places.contains(at); };
        Index count = 0;
        m_shown.forEachEdgeAt(vertex, [&](EdgeId edge) {
            if (!selected(topology().otherEnd(edge, vertex)))
                return;
            Index faces = 0;
            m_shown.forEachFaceOf(edge, [&](FaceId face) {
                faces += std::ranges::all_of(m_shown.mesh().loop(face), selected) ? 1 : 0;
            });
            count += faces < 2 ? 1 : 0;
        });
        return count;
    }

    /// Each takes the mean step of its neighbours, so that none is left outside the circle.
    void carryInside(std::span<const VertexId> inside)
    {
        const std::size_t rounds = std::clamp<std::size_t>(inside.size(), 20, 200);
        for (std::size_t round = 0; round < rounds; ++round)
            for (const VertexId vertex : inside) {
                Vec3 sum(0);
                double count = 0;
                for (const EdgeId edge : topology().edgesAtVertex(vertex))
                    if (const VertexId other = topology().otherEnd(edge, vertex);
                        m_places.contains(other)) {
                        sum += pointOf(other) - m_mesh.startOf(other);
                        ++count;
                    }
                pointOf(vertex) = m_mesh.startOf(vertex) + sum / std::max(count, 1.0);
            }
    }

    MeshPoints& m_mesh;
    ShownMesh m_shown;
    IdList m_places;
};

} // namespace

FittedPlane planeThrough(std::span<const Vec3> points)
{
    Vec3 sum(0);
    for (const Vec3& point : points)
        sum += point - points.front();
    const Vec3 mean = points.front() + sum / static_cast<double>(points.size());
    Mat3 moments(0);
    for (const Vec3& point : points)
        moments += glm::outerProduct(point - mean, point - mean);

    // The direction of least spread is the one that the adjugate stretches most.
    const auto traceOf = [](const Mat3& matrix) {
        return matrix[0][0] + matrix[1][1] + matrix[2][2];
    };
    Mat3 power(glm::cross(moments[1], moments[2]), glm::cross(moments[2], moments[0]),
               glm::cross(moments[0], moments[1]));
    if (traceOf(power) <= 1e-12 * traceOf(moments) * traceOf(moments))
        return {mean};
    for (int round = 0; round < 40; ++round) {
        power /= traceOf(power);
        power = power * power;
    }
    return {mean, tidy(glm::normalize(longestColumnOf(power)), 1)};
}

Status roundPoints(MeshPoints& mesh, std::optional<double> radius, bool even)
{
    Rounder rounder(mesh);
    bool any = false;
    for (const auto& group : joinedGroups(rounder.topology(), mesh.vertices))
        any = rounder.round(group, radius, even) || any;
    if (!any)
        return failure(
            "A circle needs three vertices or more that are joined, and not on one line. "
            "Select a loop of edges, or a patch of faces.");
    return {};
}

} // namespace bw
