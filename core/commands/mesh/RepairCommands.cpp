#include "core/commands/mesh/MeshCommands.h"
#include "core/commands/registry/SceneJson.h"
#include "core/commands/targets/MeshTargets.h"
#include "core/csg/SelfCrossings.h"
#include "core/csg/trim/StaysSolid.h"
#include "core/mesh/Measures.h"
#include "core/ops/MeshOps.h"

namespace bw {
namespace {

struct ProblemKind {
    const char* name;
    ElementKind element;
};

constexpr std::array<ProblemKind, 5> ProblemKinds{{{"open_borders", ElementKind::Edge},
                                                   {"non_manifold", ElementKind::Edge},
                                                   {"non_planar", ElementKind::Face},
                                                   {"crossings", ElementKind::Face},
                                                   {"inside_out", ElementKind::Face}}};

/// A set for each of `ProblemKinds`.
std::vector<Selection> problemSets(const Document& document, double tolerance)
{
    const Scene& scene = document.scene();
    std::array<std::vector<Selection::Item>, ProblemKinds.size()> items;
    for (const EntityId id : scene.withDescendants(selectionOrAll(document).entities())) {
        const Entity& entity = scene.entity(id);
        if (!scene.shown(entity) || !isModelled(entity))
            continue;
        const MeshProblems problems = checkMesh(entity.mesh, entity.transform, tolerance);
        const SelfCrossings crossings = findSelfCrossings(entity.mesh, isClosed(entity.mesh));
        const std::array found{&problems.openBorders, &problems.nonManifoldEdges,
                               &problems.nonPlanarFaces, &crossings.faces, &crossings.insideOut};
        for (std::size_t at = 0; at < items.size(); ++at)
            items[at].push_back({id, *found[at]});
    }
    std::vector<Selection> sets;
    sets.reserve(items.size());
    for (std::size_t at = 0; at < items.size(); ++at)
        sets.emplace_back(ProblemKinds[at].element, std::move(items[at]));
    return sets;
}

Reply reportProblems(const Document& document, const Arguments& arguments)
{
    const auto sets = problemSets(document, arguments.number("tolerance"));
    QJsonObject reply;
    double count = 0;
    for (std::size_t at = 0; at < sets.size(); ++at) {
        reply[ProblemKinds[at].name] = setToJson(document.scene(), sets[at]);
        count += static_cast<double>(sets[at].count());
    }
    reply["count"] = count;
    return reply;
}

Reply selectProblems(Document& document, const Arguments& arguments)
{
    const auto sets = problemSets(document, arguments.number("tolerance"));
    for (std::size_t at = 0; at < sets.size(); ++at)
        if (!sets[at].empty() &&
            (!arguments.has("kind") || arguments.text("kind") == ProblemKinds[at].name)) {
            document.select(sets[at]);
            return QJsonObject{{"kind", ProblemKinds[at].name},
                               {"count", static_cast<double>(sets[at].count())}};
        }
    return failure("The check found nothing to select.");
}

Reply repairSelection(Document& document, const Arguments& arguments)
{
    Repair total;
    const auto repair = [&](const MeshTarget& on, const Arguments&) -> Result<MeshEdit> {
        const auto one = repairMesh(on.mesh, on.toWorld, arguments.number("distance"));
        if (!one)
            return one.error();
        total.weldedVertices += one->weldedVertices;
        total.removedFaces += one->removedFaces;
        total.flippedFaces += one->flippedFaces;
        return MeshEdit{one->mesh, ElementKind::Entity};
    };
    Reply reply =
        editMeshes(document, text("Repair"), Selection::ofEntities(document.selection().entities()),
                   repair, arguments, Succeed::Everywhere);
    if (!reply)
        return reply;
    return QJsonObject{{"welded", static_cast<double>(total.weldedVertices)},
                       {"removed", static_cast<double>(total.removedFaces)},
                       {"flipped", static_cast<double>(total.flippedFaces)}};
}

Reply resolveSelection(Document& document, const Arguments& arguments)
{
    double count = 0;
    const auto resolve = [&](const MeshTarget& on, const Arguments&) -> Result<MeshEdit> {
        const auto solid = withCrossingsResolved(on.mesh);
        if (!solid)
            return solid.error();
        count += solid->stamp() != on.mesh.stamp() ? 1 : 0;
        return MeshEdit{*solid, ElementKind::Entity};
    };
    const Reply reply = editMeshes(document, text("Resolve Crossings"),
                                   Selection::ofEntities(document.selection().entities()), resolve,
                                   arguments, Succeed::Everywhere);
    return reply ? Reply(QJsonObject{{"resolved", count}}) : reply;
}

} // namespace

void addRepairCommands(CommandRegistry& registry, Document& document)
{
    const Argument tolerance = sizeArgument("tolerance", PlanarTolerance);
    QStringList kinds;
    for (const ProblemKind& kind : ProblemKinds)
        kinds.append(kind.name);
    registry.addQuery({.name = "mesh.check",
                       .title = text("Check Meshes"),
                       .arguments = {tolerance},
                       .run = std::bind_front(reportProblems, std::cref(document))});
    registry.add({.name = "select.problems",
                  .title = text("Select Mesh Problems"),
                  .arguments = {arg::choice("kind", kinds).optional(), tolerance},
                  .run = std::bind_front(selectProblems, std::ref(document))});
    registry.add({.name = "mesh.resolve",
                  .title = text("Resolve Crossings"),
                  .run = std::bind_front(resolveSelection, std::ref(document)),
                  .enabled = whileSelecting(document)});
    registry.add({.name = "mesh.repair",
                  .title = text("Repair"),
                  .arguments = {arg::length("distance").atLeast(0).byDefault(0.0001)},
                  .run = std::bind_front(repairSelection, std::ref(document)),
                  .enabled = whileSelecting(document)});
}

} // namespace bw
