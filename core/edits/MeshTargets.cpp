#include "core/edits/MeshTargets.h"

#include "core/base/TypedValue.h"
#include "core/booleans/Operands.h"
#include "core/command/SceneJson.h"
#include "core/document/ReplaceMesh.h"
#include "core/mesh/Topology.h"
#include "core/ops/Modifiers.h"
#include "core/ops/editing/IdMap.h"
#include "core/transform/Extent.h"

#include <unordered_set>

namespace bw {
namespace {

MeshTarget meshTargetOf(const Entity& entity, const Selection& selection)
{
    const auto ids = selection.idsOf(entity.id);
    MeshTarget target{
        {entity.id}, entity.mesh, entity.transform, selection.kind(), {ids.begin(), ids.end()}};
    if (!entity.modifiers)
        return target;
    target.mesh = entity.modifiers->base;
    if (!ids.empty()) {
        // A stack that is in a scene has been evaluated before.
        const ModifiedMesh modified = *evaluate(*entity.modifiers);
        target.copy = copyHolding(modified, target.kind, ids[0]);
        target.toWorld *= modified.copies[target.copy];
        target.ids = idsInBase(target.mesh, modified, target.kind, ids);
    }
    return target;
}

/// The change to an entity, and the ids of what the edit made in its new mesh.
Result<std::pair<MeshChange, std::vector<Index>>> outcomeOf(const Entity& entity, Index copy,
                                                            const MeshEdit& edit)
{
    if (!entity.modifiers || edit.mesh.empty())
        return std::pair{MeshChange{entity.id, edit.mesh}, edit.made};
    const auto stack = std::make_shared<const ModifierStack>(
        ModifierStack{edit.mesh, entity.modifiers->modifiers});
    const auto modified = evaluate(*stack);
    if (!modified)
        return modified.error();
    return std::pair{MeshChange{entity.id, modified->mesh, nullptr, stack},
                     idsInCopy(edit.mesh, *modified, edit.kind, edit.made, copy)};
}

/// One that has children stays, as their group.
void removeEmptiedMeshes(Scene& scene, const Scene& old)
{
    std::unordered_set<EntityId> parents;
    for (const Entity* entity : old.entities())
        parents.insert(entity->parent);
    for (const EntityId id : scene.changedSince(old))
        if (scene.entity(id).mesh.empty() && !parents.contains(id))
            scene.remove(id);
}

QJsonObject editReply(std::span<const std::pair<MeshTarget, MeshEdit>> edits, const Selection& made)
{
    QJsonObject reply{{"count", static_cast<double>(made.count())}};
    for (const auto& [target, edit] : edits)
        if (edit.clampedTo &&
            std::abs(*edit.clampedTo) < std::abs(reply.value("clamped").toDouble(Infinity)))
            reply["clamped"] = *edit.clampedTo;
    if (reply.contains("clamped"))
        reply["warnings"] = QJsonArray{text("There is room for only %1.",
                                            formatLength(std::abs(reply["clamped"].toDouble())))};
    return reply;
}

} // namespace

std::vector<Index> MeshTarget::as(ElementKind other, Cover cover) const
{
    if (kind == ElementKind::Entity)
        return shownIds(mesh, other);
    return kind == other ? ids : convertedIds(mesh, kind, ids, other, cover);
}

bool isModelled(const Entity& entity)
{
    return !entity.mesh.empty() && !entity.image && !entity.marker;
}

Result<std::vector<MeshTarget>> meshTargets(const Scene& scene, const Selection& selection)
{
    const bool whole = selection.kind() == ElementKind::Entity;
    std::vector<MeshTarget> targets;
    std::unordered_map<Stamp, std::size_t> byLink;
    for (const EntityId id :
         whole ? withMembers(scene, selection.entities()) : selection.entities()) {
        const Entity& entity = scene.entity(id);
        if (!isModelled(entity) || !scene.selectable(entity))
            continue;
        if (const Status invertible = checkInvertible(entity); !invertible)
            return invertible.error();
        MeshTarget target = meshTargetOf(entity, selection);
        if (entity.link == Stamp::None || byLink.try_emplace(entity.link, targets.size()).second) {
            targets.push_back(std::move(target));
            continue;
        }
        MeshTarget& first = targets[byLink[entity.link]];
        first.entities.push_back(id);
        first.ids.insert(first.ids.end(), target.ids.begin(), target.ids.end());
        sortIds(first.ids);
    }
    if (targets.empty())
        return failure("No mesh is selected. Select an entity, or some of its vertices, edges or "
                       "faces.");
    return targets;
}

Result<Selection> applyEdits(Scene& scene, std::span<const std::pair<MeshTarget, MeshEdit>> edits)
{
    const Scene old = scene;
    const ElementKind kind = edits[0].second.kind;
    std::vector<MeshChange> changes;
    std::vector<Selection::Item> made;
    for (const auto& [target, edit] : edits) {
        const auto outcome = outcomeOf(old.entity(target.entities[0]), target.copy, edit);
        if (!outcome)
            return outcome.error();
        if (edit.mesh.stamp() != target.mesh.stamp())
            changes.push_back(outcome->first);
        for (const EntityId id : target.entities)
            made.push_back({id, edit.kind == kind ? outcome->second : std::vector<Index>()});
    }
    replaceMeshes(scene, changes);
    if (std::ranges::any_of(changes, [](const MeshChange& change) { return change.mesh.empty(); }))
        removeEmptiedMeshes(scene, old);
    return Selection(kind, std::move(made));
}

Reply editMeshes(Document& document, const QString& title, const Selection& selection,
                 const MeshOperation& operation, const Arguments& arguments, Succeed succeed)
{
    Scene scene = document.scene();
    auto targets = meshTargets(scene, selection);
    if (!targets)
        return targets.error();
    std::vector<std::pair<MeshTarget, MeshEdit>> edits;
    std::optional<Error> refusal;
    for (MeshTarget& target : *targets) {
        if (auto edit = operation(target, arguments))
            edits.emplace_back(std::move(target), std::move(*edit));
        else if (!refusal)
            refusal =
                failure("\"%1\": %2", scene.entity(target.entities[0]).name, edit.error().message);
        if (refusal && succeed == Succeed::Everywhere)
            return *refusal;
    }
    if (refusal && edits.empty())
        return *refusal;
    const auto made = applyEdits(scene, edits);
    if (!made)
        return made.error();
    if (scene.stamp() != document.scene().stamp())
        document.commit(title, std::move(scene), *made);
    return editReply(edits, *made);
}

Argument onArgument()
{
    return arg::object("on").optional();
}

Result<Selection> selectionMeant(const Scene& scene, const Arguments& arguments,
                                 const Selection& fallback)
{
    if (!arguments.has("on"))
        return fallback;
    const auto set = Arguments::checked(
        std::array{arg::choice("kind", kindNames()), arg::object("items")}, arguments.object("on"));
    if (!set)
        return failure("\"on\" must be a set: %1", set.error().message);
    const auto named = setFromJson(scene, kindNamed(set->text("kind")), set->object("items"));
    return named ? named->limitedTo(scene) : named;
}

Command onMeshes(Document& document, const QString& name, const QString& title,
                 MeshOperation operation, std::vector<Argument> arguments, Succeed succeed)
{
    arguments.push_back(onArgument());
    const auto run = [&document, title, succeed,
                      operation = std::move(operation)](const Arguments& given) -> Reply {
        const auto selection = selectionMeant(document.scene(), given, document.selection());
        if (!selection)
            return selection.error();
        return editMeshes(document, title, *selection, operation, given, succeed);
    };
    return {.name = name,
            .title = title,
            .arguments = std::move(arguments),
            .run = run,
            .enabled = whileSelecting(document)};
}

MeshOperation needing(ElementKind kind, ElementOperation operation)
{
    return [=](const MeshTarget& target, const Arguments& arguments) -> Result<MeshEdit> {
        const auto ids = target.as(kind);
        if (ids.empty())
            return kind == ElementKind::Face ? failure("No whole face is selected. Select faces.")
                                             : failure("No whole edge is selected. Select edges.");
        return operation(target, ids, arguments);
    };
}

Argument sizeArgument(const QString& name, double fallback)
{
    return arg::length(name).atLeast(1e-6).byDefault(fallback);
}

Result<Vec3> directionFrom(const Arguments& arguments, const QString& name)
{
    const Vec3 vector = arguments.point(name);
    if (largestMagnitude(vector) < 1e-9)
        return failure("\"%1\" is zero, which points nowhere. Give one such as [0, 1, 0].", name);
    return glm::normalize(vector);
}

Selection selectionOrAll(const Document& document)
{
    if (!document.selection().empty())
        return document.selection();
    std::vector<EntityId> all;
    for (const Entity* entity : document.scene().entities())
        all.push_back(entity->id);
    return Selection::ofEntities(all);
}

} // namespace bw
