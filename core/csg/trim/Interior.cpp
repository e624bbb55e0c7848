#include "core/csg/trim/Interior.h"

#include "core/csg/Defects.h"
#include "core/mesh/Measures.h"
#include "core/mesh/Topology.h"
#include "core/ops/editing/Polygons.h"
#include "core/ops/editing/UnionFind.h"

#include <algorithm>
#include <map>
#include <numbers>

namespace bw::csg {
namespace {

/// The sides that no other face runs back along.
std::vector<EdgeEnds> unmatchedSides(const Mesh& mesh)
{
    const auto topology = mesh.topology();
    const std::vector<int> balance = balanceOfEdges(mesh);
    std::vector<EdgeEnds> sides;
    for (EdgeId edge = 0; edge < balance.size(); ++edge) {
        const auto [low, high] = topology->edge(edge);
        sides.insert(sides.end(), static_cast<std::size_t>(std::abs(balance[edge])),
                     balance[edge] > 0 ? EdgeEnds{low, high} : EdgeEnds{high, low});
    }
    return sides;
}

/// They run as faces that cover the holes would. As many sides reach a vertex as leave it.
std::vector<Loop> loopsAgainst(std::span<const EdgeEnds> sides)
{
    std::multimap<VertexId, VertexId> next;
    for (const auto& [from, to] : sides)
        next.emplace(to, from);
    std::vector<Loop> loops;
    while (!next.empty()) {
        Loop walk;
        for (auto step = next.begin(); step != next.end();) {
            const auto [from, to] = *step;
            walk.push_back(from);
            next.erase(step);
            step = next.find(to);
        }
        std::ranges::move(simpleLoops(walk), std::back_inserter(loops));
    }
    return loops;
}

double areaOfShard(const Shard& shard)
{
    return glm::length(areaVectorOf(shard.corners));
}

/// The triangles between the points that have the least area.
std::vector<Shard> tautCover(std::span<const Vec3> points)
{
    const std::size_t count = points.size();
    std::vector<std::pair<double, std::size_t>> best(count * count);
    for (std::size_t gap = 2; gap < count; ++gap)
        for (std::size_t from = 0, to = gap; to < count; ++from, ++to) {
            auto& least = best[from * count + to] = {Infinity, from + 1};
            for (std::size_t tip = from + 1; tip < to; ++tip)
                least =
                    std::min(least, {best[from * count + tip].first + best[tip * count + to].first +
                                         glm::length(glm::cross(points[tip] - points[from],
                                                                points[to] - points[from])),
                                     tip});
        }
    std::vector<Shard> cover;
    for (std::vector<std::array<std::size_t, 2>> spans{{0, count - 1}}; !spans.empty();) {
        const auto [from, to] = spans.back();
        spans.pop_back();
        if (to - from < 2)
            continue;
        const std::size_t tip = best[from * count + to].second;
        cover.push_back(shardThrough(points[from], points[tip], points[to]));
        spans.push_back({from, tip});
        spans.push_back({tip, to});
    }
    return cover;
}

std::vector<Shard> coverOver(std::span<const Vec3> points)
{
    // The taut cover costs the cube of this.
    constexpr std::size_t MostTautPoints = 128;
    if (points.size() <= MostTautPoints)
        return tautCover(points);
    const Vec3 hub = meanOf(points);
    std::vector<Shard> fan;
    fan.reserve(points.size());
    for (std::size_t at = 0; at < points.size(); ++at)
        fan.push_back(shardThrough(points[at], points[after(at, points.size())], hub));
    return fan;
}

Interior::Holes findHoles(const Mesh& mesh)
{
    UnionFind pieces(mesh.vertexCount());
    for (FaceId face = 0; face < mesh.faceCount(); ++face)
        for (const VertexId vertex : mesh.loop(face))
            pieces.join(vertex, mesh.loop(face)[0]);
    IdMap<double> areas;
    double whole = 0;
    for (FaceId face = 0; face < mesh.faceCount(); ++face) {
        const double area = glm::length(faceAreaVector(mesh, face));
        areas[pieces.leaderOf(mesh.loop(face)[0])] += area;
        whole += area;
    }

    const std::vector<EdgeEnds> sides = unmatchedSides(mesh);
    IdMap<std::vector<Shard>> covers;
    IdMap<double> bentAreas;
    for (const Loop& loop : loopsAgainst(sides)) {
        std::vector<Vec3> points;
        for (const VertexId vertex : loop)
            points.push_back(mesh.position(vertex));
        const Index piece = pieces.leaderOf(loop[0]);
        const bool flat = warpOf(points) <= 1e-3 * std::sqrt(glm::length(areaVectorOf(points)));
        for (const Shard& shard : coverOver(points)) {
            covers[piece].push_back(shard);
            bentAreas[piece] += flat ? 0 : areaOfShard(shard);
        }
    }

    // A small piece is trim, such as a stone that wraps round the corner of a wall.
    const auto isSheet = [&](Index piece) {
        const double area = areas.valueOr(piece, 0);
        return bentAreas.valueOr(piece, 0) > area / 2 && area > whole / 10;
    };
    Interior::Holes holes;
    for (const Index piece : covers.ids())
        if (!isSheet(piece))
            std::ranges::copy(covers.at(piece), std::back_inserter(holes.covers));
    for (const auto& [from, to] : sides)
        holes.border.push_back({mesh.position(from), mesh.position(to)});
    for (VertexId vertex = 0; vertex < mesh.vertexCount(); ++vertex)
        holes.ofSheet.push_back(isSheet(pieces.leaderOf(vertex)));
    return holes;
}

std::vector<Shard> coveredSurface(const Mesh& mesh, std::vector<FaceId> faces,
                                  const Interior::Holes& holes)
{
    std::erase_if(faces, [&](FaceId face) { return holes.ofSheet[mesh.loop(face)[0]]; });
    std::vector<Shard> shards = shardsOf(mesh, faces, 0);
    shards.insert(shards.end(), holes.covers.begin(), holes.covers.end());
    return shards;
}

} // namespace

Interior::Interior(const Mesh& mesh, const FaceTree& tree, const Box& region)
    : Interior(mesh, tree.bounds(),
               tree.facesTouching(mesh, BoxTree({raysFrom(region, tree.bounds())})))
{}

Interior::Interior(const Mesh& mesh, const Box& bounds, const std::vector<FaceId>& faces)
    : m_bounds(bounds), m_holes(findHoles(mesh)), m_open(shardsOf(mesh, faces, 0)),
      m_covered(coveredSurface(mesh, faces, m_holes))
{}

bool Interior::holds(const FacePiece& piece, const Vec3& offset) const
{
    // Just behind a lone sheet it is a half, and inside a wall of two sheets about nine tenths.
    constexpr double Surrounded = 0.78;
    const auto halfIn = [&](const Vec3& point) { return enclosureAt(point + offset) > 0.5; };
    return m_covered.at(piece.points[0] + offset) > 0 ||
           (enclosureAt(piece.points[0] + offset) > Surrounded &&
            std::ranges::all_of(piece.points, halfIn));
}

/// Strips from the border towards -X would close the mesh, and no ray meets them. So only the
/// angle that they fill has to be taken from the ray's count.
double Interior::enclosureAt(const Vec3& point) const
{
    if (!touch(m_bounds, {point, point}))
        return 0;
    const Vec3 far(-1, 0, 0);
    double angle = 0;
    for (const auto& [from, to] : m_holes.border) {
        const Vec3 a = unit(from - point);
        const Vec3 b = unit(to - point);
        angle += 2 * std::atan2(glm::dot(a, glm::cross(b, far)),
                                1 + glm::dot(a, b) + glm::dot(a + b, far));
    }
    return m_open.at(point) + angle / (4 * std::numbers::pi);
}

} // namespace bw::csg
