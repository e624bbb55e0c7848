#include "core/select/ShortestPath.h"

#include "core/mesh/Measures.h"
#include "core/select/Convert.h"
#include "core/select/ShownMesh.h"

#include <queue>

namespace bw {
namespace {

/// What a search knows of each node, in pages, so that a short path in a large mesh is cheap.
class Visits {
public:
    struct Visit {
        Vec3 place;
        double length = Infinity;
        Index cameFrom = NoIndex;
    };

    Visit& operator[](Index node)
    {
        const Index page = node / PageSize;
        if (page >= m_pages.size())
            m_pages.resize(page + std::size_t{1});
        if (!m_pages[page])
            m_pages[page] = std::make_unique<Page>();
        return (*m_pages[page])[node % PageSize];
    }

    std::vector<Index> pathTo(Index node)
    {
        std::vector<Index> path;
        for (; node != NoIndex; node = (*this)[node].cameFrom)
            path.push_back(node);
        std::ranges::reverse(path);
        return path;
    }

private:
    static constexpr Index PageSize = 256;
    using Page = std::array<Visit, PageSize>;

    std::vector<std::unique_ptr<Page>> m_pages;
};

/// A* over nodes that are joined by straight lines. `step(node, reach)` names the neighbours.
template <class PlaceOf, class Step>
std::vector<Index> searchPath(std::span<const Index> starts, std::array<Index, 2> goals,
                              PlaceOf placeOf, Step step)
{
    struct Lead {
        double estimate;
        Index node;
        double length;

        bool operator<(const Lead& other) const
        {
            return std::tie(other.estimate, other.node) < std::tie(estimate, node);
        }
    };
    const std::array targets{placeOf(goals[0]), placeOf(goals[1])};
    std::priority_queue<Lead> leads;
    Visits visits;
    const auto arrive = [&](Index node, Index from) {
        Visits::Visit& visit = visits[node];
        if (visit.length == Infinity)
            visit.place = placeOf(node);
        const double length =
            from == NoIndex ? 0 : visits[from].length + distance(visits[from].place, visit.place);
        // The margin keeps rounding from reopening the many equally long ways across a grid.
        if (length >= visit.length * (1 - 1e-12))
            return;
        visit.length = length;
        visit.cameFrom = from;
        const double rest =
            std::min(distance(visit.place, targets[0]), distance(visit.place, targets[1]));
        leads.push({length + rest, node, length});
    };

    for (const Index start : starts)
        arrive(start, NoIndex);
    while (!leads.empty()) {
        const Lead lead = leads.top();
        leads.pop();
        if (lead.node == goals[0] || lead.node == goals[1])
            return visits.pathTo(lead.node);
        if (lead.length == visits[lead.node].length)
            step(lead.node, [&](Index next) { arrive(next, lead.node); });
    }
    return {};
}

std::vector<VertexId> vertexPath(const Entity& entity, const ShownMesh& shown,
                                 std::span<const VertexId> from, const EdgeEnds& goals)
{
    const auto placeOf = [&](VertexId vertex) {
        return transformVector(entity.transform, entity.mesh.position(vertex));
    };
    return searchPath(from, goals, placeOf, [&](VertexId vertex, auto reach) {
        shown.forEachEdgeAt(vertex,
                            [&](EdgeId edge) { reach(shown.topology().otherEnd(edge, vertex)); });
    });
}

std::vector<EdgeId> edgePath(const Entity& entity, const ShownMesh& shown,
                             std::span<const EdgeId> from, EdgeId to)
{
    const Topology& topology = shown.topology();
    const auto ends = convertedIds(entity.mesh, ElementKind::Edge, from, ElementKind::Vertex);
    const auto vertices = vertexPath(entity, shown, ends, topology.edge(to));
    if (vertices.empty())
        return {};
    std::vector<EdgeId> edges{*std::ranges::find_if(from, [&](EdgeId edge) {
        return std::ranges::count(topology.edge(edge), vertices.front()) > 0;
    })};
    for (std::size_t at = 1; at < vertices.size(); ++at)
        edges.push_back(topology.edgeBetween(vertices[at - 1], vertices[at]).value());
    edges.push_back(to);
    return edges;
}

/// The way leads from a face's centre through the middle of an edge, so edges are nodes too:
/// they are numbered after the faces.
std::vector<FaceId> facePath(const Entity& entity, const ShownMesh& shown,
                             std::span<const FaceId> from, FaceId to)
{
    const Mesh& mesh = entity.mesh;
    const Index firstEdge = mesh.faceCount();
    const auto placeOf = [&](Index node) {
        if (node < firstEdge)
            return transformVector(entity.transform, faceCentre(mesh, node));
        const EdgeEnds& ends = shown.topology().edge(node - firstEdge);
        return transformVector(entity.transform,
                               (mesh.position(ends[0]) + mesh.position(ends[1])) / 2.0);
    };
    auto nodes = searchPath(from, {to, to}, placeOf, [&](Index node, auto reach) {
        if (node >= firstEdge)
            shown.forEachFaceOf(node - firstEdge, reach);
        else
            for (const EdgeId edge : shown.topology().edgesOfFace(node))
                reach(firstEdge + edge);
    });
    std::erase_if(nodes, [&](Index node) { return node >= firstEdge; });
    return nodes;
}

} // namespace

std::vector<Index> shortestPath(const Entity& entity, ElementKind kind, std::span<const Index> from,
                                Index to)
{
    if (kind == ElementKind::Entity)
        return {};
    if (std::ranges::find(from, to) != from.end())
        return {to};
    const ShownMesh shown(entity.mesh);
    if (kind == ElementKind::Vertex)
        return vertexPath(entity, shown, from, {to, to});
    return (kind == ElementKind::Edge ? edgePath : facePath)(entity, shown, from, to);
}

} // namespace bw
