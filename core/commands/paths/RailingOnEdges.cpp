#include "core/commands/entities/ShapeArguments.h"
#include "core/commands/paths/PathCommands.h"
#include "core/commands/registry/CommandRegistry.h"
#include "core/csg/BoxTree.h"
#include "core/document/Document.h"
#include "core/document/Parts.h"
#include "core/document/Prefabs.h"
#include "core/document/Railings.h"
#include "core/mesh/Measures.h"
#include "core/mesh/Topology.h"
#include "core/shapes/Path.h"
#include "core/transform/Reshape.h"

#include <algorithm>
#include <map>
#include <set>

namespace bw {
namespace {

/// The selected edges of all entities, joined where their ends meet in the world.
class EdgeChains {
public:
    EdgeChains(const Scene& scene, const Selection& edges)
    {
        for (const Selection::Item& item : edges.items()) {
            const Entity& entity = scene.entity(item.entity);
            const auto topology = entity.mesh.topology();
            for (const EdgeId edge : item.ids) {
                const auto [from, to] = topology->edge(edge);
                join(transformPoint(entity.transform, entity.mesh.position(from)),
                     transformPoint(entity.transform, entity.mesh.position(to)));
            }
        }
    }

    /// A chain ends where edges branch, and a ring ends on its first point.
    std::vector<std::vector<Vec3>> take() &&
    {
        for (Node& node : m_nodes)
            node.passes = node.next.size() == 2;
        std::vector<std::vector<Vec3>> chains;
        for (const bool rings : {false, true})
            for (std::size_t start = 0; start < m_nodes.size(); ++start)
                while (m_nodes[start].passes == rings && !m_nodes[start].next.empty())
                    chains.push_back(walkFrom(start));
        return chains;
    }

private:
    struct Node {
        Vec3 point;
        std::set<std::size_t> next;
        bool passes = false;
    };

    std::size_t nodeAt(const Vec3& point)
    {
        const Vec3 cell = glm::round(point * 1e5);
        const auto [entry, isNew] = m_byPlace.try_emplace({cell.x, cell.y, cell.z}, m_nodes.size());
        if (isNew)
            m_nodes.push_back({point});
        return entry->second;
    }

    void join(const Vec3& from, const Vec3& to)
    {
        const std::size_t first = nodeAt(from);
        const std::size_t second = nodeAt(to);
        if (first == second)
            return;
        m_nodes[first].next.insert(second);
        m_nodes[second].next.insert(first);
    }

    std::vector<Vec3> walkFrom(std::size_t at)
    {
        std::vector chain{m_nodes[at].point};
        while (!m_nodes[at].next.empty() && (chain.size() == 1 || m_nodes[at].passes)) {
            const std::size_t next = *m_nodes[at].next.begin();
            m_nodes[at].next.erase(next);
            m_nodes[next].next.erase(at);
            chain.push_back(m_nodes[next].point);
            at = next;
        }
        return chain;
    }

    std::vector<Node> m_nodes;
    std::map<std::array<double, 3>, std::size_t> m_byPlace;
};

/// Keeps the upper end of each upright edge, so that a railing on stairs follows their nosings,
/// and drops the points that lie on a straight line.
std::vector<Vec3> railingPathOf(const std::vector<Vec3>& chain)
{
    std::vector<Vec3> tops;
    for (const Vec3& point : chain)
        if (tops.empty() || glm::length(levelled(point - tops.back())) > 1e-4)
            tops.push_back(point);
        else if (point.y > tops.back().y)
            tops.back() = point;
    std::vector<Vec3> path;
    for (std::size_t at = 0; at < tops.size(); ++at)
        if (at == 0 || at + 1 == tops.size() ||
            glm::distance(glm::normalize(tops[at] - path.back()),
                          glm::normalize(tops[at + 1] - tops[at])) > 1e-5)
            path.push_back(tops[at]);
    return path;
}

/// The body whose corners a railing can follow, or `None`. In a shell that is one of its spaces.
EntityId bodyAlong(const Document& document, std::span<const Vec3> path)
{
    const Scene& scene = document.scene();
    const Selection& edges = document.selection();
    // It joins a prefab only if that was entered.
    const auto mayHold = [&](const Entity& body) {
        const Entity* copy = copyAbove(scene, body);
        return copy == nullptr || liesWithin(scene, document.enteredGroup(), copy->id);
    };
    for (const Selection::Item& item : edges.items()) {
        const Entity& body = scene.entity(item.entity);
        const bool shell = body.recipe && body.recipe->isShell();
        std::vector<EntityId> bodies = shell ? partsOf(scene, body.id) : std::vector{body.id};
        // A pit is newer than its room.
        std::ranges::reverse(bodies);
        for (const EntityId id : bodies)
            if (const Entity& own = scene.entity(id);
                (!shell || spaceOf(scene, own) != nullptr) && mayHold(own) &&
                csg::touch(csg::widened(boundsOf(own.mesh, own.transform), 1e-6),
                           {path.front(), path.front()}) &&
                runsAlong(path, own))
                return id;
    }
    return EntityId::None;
}

bool selectsEdges(const Document& document)
{
    return document.selection().kind() == ElementKind::Edge && !document.selection().empty();
}

Reply addRailings(Document& document, const Arguments& given)
{
    if (!selectsEdges(document))
        return failure("No edge is selected. Select the edges that the railing should follow.");
    Scene scene = document.scene();
    ShapeRequest request = shapeRequestFrom(given, Box());
    std::vector<EntityId> added;
    QJsonArray names;
    for (const std::vector<Vec3>& chain : EdgeChains(scene, document.selection()).take()) {
        request.path = railingPathOf(chain);
        if (request.path->size() < 2)
            continue;
        auto railing = shapeEntity("railing", request, Mat4(1));
        if (!railing)
            return railing.error();
        if (const Status room = scene.checkRoomFor(1); !room)
            return room.error();
        railing->parent = bodyAlong(document, *request.path);
        railing->layer = document.activeLayer();
        added.push_back(scene.add(std::move(*railing)));
        names.append(scene.entity(added.back()).name);
    }
    if (added.empty())
        return failure("The selected edges are all upright. Select edges along a floor or stairs.");
    document.commit(text("Add Railing"), std::move(scene), Selection::ofEntities(added));
    return QJsonObject{{"names", names}};
}

} // namespace

void addRailingCommand(CommandRegistry& registry, Document& document)
{
    std::vector<Argument> sizes;
    for (const ShapeParameter& parameter : findShapeKind("railing")->parameters)
        if (parameter.type == ParameterType::Length)
            sizes.push_back(argumentFor(parameter));
    registry.add(
        {.name = "shape.railing",
         .title = text("Railing Along Edges"),
         .arguments = sizes,
         .run = [&document](const Arguments& given) { return addRailings(document, given); },
         .enabled = [&document] { return selectsEdges(document); }});
}

} // namespace bw
