#include "core/ops/editing/FaceCutter.h"

#include "core/math/Segment.h"

#include <unordered_set>

namespace bw {
namespace {

/// The sides of a face and the cuts in it, as a graph in the face's plane.
class FaceGraph {
public:
    FaceGraph(const MeshEditor& editor, const Loop& loop)
        : m_editor(editor), m_plane(editor.points(loop)),
          m_outline(m_plane.flat(editor.points(loop)))
    {
        for (std::size_t at = 0; at < loop.size(); ++at) {
            link(loop[at], loop[after(at, loop.size())]);
            m_outside.insert(pairKey(loop[after(at, loop.size())], loop[at]));
        }
    }

    void link(VertexId from, VertexId to)
    {
        if (from == to || std::ranges::count(m_neighbours[from], to) > 0)
            return;
        m_neighbours[from].push_back(to);
        m_neighbours[to].push_back(from);
        for (const VertexId end : {from, to})
            m_points[end] = m_plane.flat(m_editor.point(end));
    }

    void pruneDeadEnds()
    {
        for (VertexId vertex : m_neighbours.ids())
            while (m_neighbours[vertex].size() == 1) {
                const VertexId next = m_neighbours[vertex][0];
                m_neighbours[vertex].clear();
                std::erase(m_neighbours[next], vertex);
                vertex = next;
            }
    }

    /// The loop round each enclosed area. That round the outside of an island runs clockwise.
    std::vector<Loop> trace()
    {
        for (const VertexId vertex : m_neighbours.ids())
            std::ranges::sort(m_neighbours[vertex], {}, [&](VertexId other) {
                const Vec2 way = m_points.at(other) - m_points.at(vertex);
                return std::atan2(way.y, way.x);
            });
        std::vector<Loop> loops;
        auto walked = m_outside;
        for (const VertexId vertex : m_neighbours.ids())
            for (const VertexId other : m_neighbours.at(vertex))
                for (Loop& loop : simpleLoops(walk(vertex, other, walked)))
                    loops.push_back(std::move(loop));
        return loops;
    }

    bool isIsland(const Loop& loop) const
    {
        return glm::dot(areaVectorOf(m_editor.points(loop)), m_plane.normal()) < 0;
    }

    /// Links the island's furthest vertex in `direction` to the nearest one beyond it in sight.
    void tie(const Loop& island, const Vec2& direction)
    {
        const auto reach = [&](VertexId vertex) {
            return glm::dot(m_points.at(vertex), direction);
        };
        const VertexId from = std::ranges::max(island, {}, reach);
        Loop targets = m_neighbours.ids();
        std::erase_if(targets, [&](VertexId to) {
            return m_neighbours.at(to).empty() || reach(to) <= reach(from) + Coincident;
        });
        std::ranges::sort(targets, {}, [&](VertexId to) {
            return glm::distance(m_points.at(from), m_points.at(to));
        });
        const auto to = std::ranges::find_if(targets, [&](VertexId at) { return sees(from, at); });
        if (to != targets.end())
            link(from, *to);
    }

    /// Whether a new edge would run inside the face, and meet nothing but at its ends.
    bool sees(VertexId from, VertexId to) const
    {
        const Vec2& a = m_points.at(from);
        const Vec2& b = m_points.at(to);
        if (std::ranges::count(m_neighbours.at(from), to) > 0 ||
            !encloses(m_outline, (a + b) / 2.0))
            return false;
        for (const VertexId vertex : m_neighbours.ids())
            for (const VertexId other : m_neighbours.at(vertex)) {
                const Vec2& point = m_points.at(vertex);
                if (segmentsCross(a, b, point, m_points.at(other)) ||
                    (vertex != from && vertex != to && distanceToSegment(point, a, b) < Coincident))
                    return false;
            }
        return true;
    }

private:
    /// Keeps to the left until it meets a side that was walked before.
    Loop walk(VertexId from, VertexId to, std::unordered_set<std::uint64_t>& walked) const
    {
        Loop loop;
        while (walked.insert(pairKey(from, to)).second) {
            loop.push_back(from);
            const Loop& around = m_neighbours.at(to);
            const auto back = std::ranges::find(around, from) - around.begin();
            from = std::exchange(to, around[before(static_cast<Index>(back), around.size())]);
        }
        return loop;
    }

    const MeshEditor& m_editor;
    PlaneFrame m_plane;
    std::vector<Vec2> m_outline;
    IdMap<Loop> m_neighbours;
    IdMap<Vec2> m_points;
    std::unordered_set<std::uint64_t> m_outside;
};

/// Whether the pieces have the face's sides and, beyond those, only sides that pair up.
bool piecesFit(const Loop& loop, const std::vector<Loop>& pieces)
{
    std::unordered_map<std::uint64_t, int> balance;
    const auto count = [&](const Loop& corners, int weight) {
        for (std::size_t at = 0; at < corners.size(); ++at) {
            const VertexId from = corners[at];
            const VertexId to = corners[after(at, corners.size())];
            balance[pairKey(std::min(from, to), std::max(from, to))] +=
                from < to ? weight : -weight;
        }
    };
    count(loop, -1);
    for (const Loop& piece : pieces)
        count(piece, 1);
    return std::ranges::all_of(balance, [](const auto& entry) { return entry.second == 0; });
}

} // namespace

std::vector<Loop> cutFace(const MeshEditor& editor, const Loop& loop,
                          std::span<const EdgeEnds> cuts)
{
    FaceGraph graph(editor, loop);
    for (const auto& [from, to] : cuts)
        graph.link(from, to);
    graph.pruneDeadEnds();
    for (const Loop& piece : graph.trace())
        if (graph.isIsland(piece))
            // Slanted, so that an upright rectangle is tied at opposite corners.
            for (const double sign : {1.0, -1.0})
                graph.tie(piece, sign * Vec2(0.8, 0.6));
    auto pieces = graph.trace();
    // A face that crosses itself has no inside to cut, and is left whole.
    return piecesFit(loop, pieces) ? pieces : std::vector<Loop>{loop};
}

void connectCorners(MeshEditor& editor, FaceId face, const IdList& vertices,
                    std::vector<EdgeEnds>& made)
{
    const Loop loop = editor.loop(face);
    Loop chosen = loop;
    std::erase_if(chosen, [&](VertexId vertex) { return !vertices.contains(vertex); });
    if (chosen.size() < 2 || chosen.size() == loop.size())
        return;
    FaceGraph graph(editor, loop);
    std::vector<EdgeEnds> cuts;
    for (std::size_t at = 0; at < chosen.size(); ++at) {
        const VertexId next = chosen[after(at, chosen.size())];
        if (graph.sees(chosen[at], next)) {
            graph.link(chosen[at], next);
            cuts.push_back({chosen[at], next});
        }
    }
    auto pieces = graph.trace();
    if (cuts.empty() || !piecesFit(loop, pieces))
        return;
    std::vector<FaceId> faces;
    editor.splitFace(face, std::move(pieces), faces);
    made.insert(made.end(), cuts.begin(), cuts.end());
}

} // namespace bw
