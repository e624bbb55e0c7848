#include "core/csg/Defects.h"

#include "core/csg/Lattice.h"
#include "core/mesh/Measures.h"
#include "core/mesh/Topology.h"

namespace bw::csg {
namespace {

using Corners = std::array<Vec3, 3>;

std::vector<EdgeId> unevenEdges(const Mesh& mesh)
{
    const auto topology = mesh.topology();
    std::vector<int> balance(topology->edgeCount(), 0);
    for (FaceId face = 0; face < mesh.faceCount(); ++face) {
        const auto sides = topology->edgesOfFace(face);
        for (Index at = 0; at < sides.size(); ++at)
            balance[sides[at]] += topology->edge(sides[at])[0] == mesh.loop(face)[at] ? 1 : -1;
    }
    std::vector<EdgeId> edges;
    for (EdgeId edge = 0; edge < balance.size(); ++edge)
        if (balance[edge] != 0)
            edges.push_back(edge);
    return edges;
}

std::vector<EdgeId> edgesRound(const Mesh& mesh, const std::vector<bool>& faces)
{
    const auto topology = mesh.topology();
    std::vector<EdgeId> edges;
    for (EdgeId edge = 0; edge < topology->edgeCount(); ++edge)
        if (std::ranges::any_of(topology->facesOfEdge(edge), [&](FaceId at) { return faces[at]; }))
            edges.push_back(edge);
    return edges;
}

/// A closed surface that turns its back on one point, and wraps round it once, cannot cross itself.
/// This spares convex and most round solids the search for crossings.
bool isStarShaped(const Facets& solid)
{
    constexpr Vec3 Ray(0.5377, 0.6143, 0.5774);
    const Vec3 centre = solid.bounds.centre();
    int wraps = 0;
    for (const FacetTriangle& triangle : solid.triangles) {
        const Corners corners = solid.pointsOf(triangle);
        const Vec3 a = corners[0] - centre;
        const Vec3 b = corners[1] - centre;
        const Vec3 c = corners[2] - centre;
        const Vec3 across = glm::cross(a, b);
        if (glm::dot(across, c) <= 0)
            return false;
        if (glm::dot(across, Ray) >= 0 && glm::dot(glm::cross(b, c), Ray) >= 0 &&
            glm::dot(glm::cross(c, a), Ray) >= 0)
            ++wraps;
    }
    return wraps == 1;
}

/// Where along `line` a triangle meets a plane, if it reaches further than `depth` to both sides.
std::optional<Vec2> spanThrough(const Corners& triangle, const Vec3& heights, const Vec3& line,
                                double depth)
{
    if (std::min({heights.x, heights.y, heights.z}) >= -depth ||
        std::max({heights.x, heights.y, heights.z}) <= depth)
        return std::nullopt;
    Vec2 span(Infinity, -Infinity);
    for (int from = 2, to = 0; to < 3; from = to++)
        if ((heights[from] > 0) != (heights[to] > 0)) {
            const double fraction = heights[from] / (heights[from] - heights[to]);
            const double at = glm::dot(glm::mix(triangle[from], triangle[to], fraction), line);
            span = {std::min(span.x, at), std::max(span.y, at)};
        }
    return span;
}

/// For triangles in one plane.
bool sideKeepsApart(const Corners& triangle, const Corners& other, const Vec3& normal, double depth)
{
    for (std::size_t from = 2, to = 0; to < 3; from = to++) {
        const Vec3 inward = glm::cross(normal, triangle[to] - triangle[from]);
        if (std::ranges::all_of(other, [&](const Vec3& point) {
                return glm::dot(point - triangle[from], inward) <= depth * glm::length(inward);
            }))
            return true;
    }
    return false;
}

/// They pass through each other, or cover each other and face the same way.
bool trianglesClash(const Facets& solid, const FacetTriangle& one, const FacetTriangle& other,
                    double depth)
{
    const std::array corners{solid.pointsOf(one), solid.pointsOf(other)};
    const std::array facets{&solid.facets[one.facet], &solid.facets[other.facet]};
    const auto heightsOf = [&](std::size_t which) {
        const Facet& plane = *facets[1 - which];
        return Vec3(solid.heightOver(plane, corners[which][0]),
                    solid.heightOver(plane, corners[which][1]),
                    solid.heightOver(plane, corners[which][2]));
    };
    const Vec3 heights = heightsOf(0);
    if (largestMagnitude(heights) <= depth / 100)
        return glm::dot(facets[0]->normal, facets[1]->normal) > 0.5 &&
               !sideKeepsApart(corners[0], corners[1], facets[0]->normal, depth) &&
               !sideKeepsApart(corners[1], corners[0], facets[1]->normal, depth);
    const Vec3 line = glm::cross(facets[0]->normal, facets[1]->normal);
    const auto ours = spanThrough(corners[0], heights, line, depth);
    const auto theirs = ours ? spanThrough(corners[1], heightsOf(1), line, depth) : std::nullopt;
    return theirs &&
           std::min(ours->y, theirs->y) - std::max(ours->x, theirs->x) > depth * glm::length(line);
}

/// Finds what no pair of triangles shows: a part inside another, or one turned inside out.
bool wrapsWrongly(const Facets& solid, const LatticeSolid& exact, const FacetTriangle& triangle,
                  double depth)
{
    const auto [a, b, c] = solid.pointsOf(triangle);
    const Vec3 inside = a * 0.3137 + b * 0.3319 + c * 0.3544;
    const Vec3 step = solid.facets[triangle.facet].normal * depth;
    const int before = exact.windingAt(inside + step);
    const int behind = exact.windingAt(inside - step);
    return std::min(before, behind) < 0 || std::max(before, behind) > 1;
}

std::vector<bool> crossingFaces(const Facets& solid)
{
    constexpr Index MostProbes = 1000;
    const double resolution = booleanResolution(solid.bounds);
    const double depth = 100 * resolution;
    const Box room = widened(solid.bounds, 2 * depth);
    const LatticeSolid exact(solid, 0, Lattice(room), room, resolution);
    std::vector<bool> crossing(solid.mesh.faceCount());
    const auto mark = [&](Index item) {
        crossing[solid.facets[exact.triangle(item).facet].face] = true;
    };
    exact.tree().forEachTouchingPair(exact.tree(), [&](Index one, Index other) {
        if (one < other &&
            trianglesClash(solid, exact.triangle(one), exact.triangle(other), depth)) {
            mark(one);
            mark(other);
        }
    });
    if (std::ranges::count(crossing, true) > 0)
        return crossing;
    const auto count = static_cast<Index>(solid.triangles.size());
    for (Index item = 0; item < count; item += count / MostProbes + 1)
        if (wrapsWrongly(solid, exact, exact.triangle(item), depth))
            mark(item);
    return crossing;
}

} // namespace

std::optional<SolidDefect> findDefect(const Facets& solid)
{
    if (!solid.closed)
        return SolidDefect{SolidDefect::Kind::Open, unevenEdges(solid.mesh)};
    if (solid.facets.empty() || isStarShaped(solid))
        return std::nullopt;
    const std::vector<bool> crossing = crossingFaces(solid);
    if (std::ranges::count(crossing, true) == 0)
        return std::nullopt;
    return SolidDefect{volumeOf(solid.mesh) < 0 ? SolidDefect::Kind::InsideOut
                                                : SolidDefect::Kind::SelfCrossing,
                       edgesRound(solid.mesh, crossing)};
}

} // namespace bw::csg
