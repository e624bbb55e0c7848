#include "core/commands/targets/MeshTargets.h"

#include "core/base/TypedValue.h"
#include "core/commands/registry/SceneJson.h"
#include "core/commands/targets/ThisCopy.h"
#include "core/csg/trim/StaysSolid.h"
#include "core/document/KeepSolids.h"
#include "core/document/Losses.h"
#include "core/document/Parts.h"
#include "core/document/SetForm.h"
#include "core/mesh/Topology.h"
#include "core/ops/Modifiers.h"
#include "core/ops/editing/IdMap.h"
#include "core/recipe/Provenance.h"
#include "core/transform/Extent.h"

#include <unordered_set>

namespace bw {
namespace {

/// The entities of one link that are selected, and their elements together.
struct SelectedMesh {
    std::vector<EntityId> entities;
    std::vector<Index> ids;
};

Result<std::vector<SelectedMesh>> selectedMeshes(const Scene& scene, const Selection& selection)
{
    const bool whole = selection.kind() == ElementKind::Entity;
    std::vector<SelectedMesh> meshes;
    std::unordered_map<Stamp, std::size_t> byLink;
    for (const EntityId id :
         whole ? withMembers(scene, selection.entities()) : selection.entities()) {
        const Entity& entity = scene.entity(id);
        // A marquee takes the outlines of parts along with their owner's elements.
        const Entity* owner = ownerOf(scene, entity);
        if (!isModelled(entity) || !scene.selectable(entity) ||
            (owner != nullptr && selection.holds(owner->id)))
            continue;
        if (const Status invertible = checkInvertible(entity); !invertible)
            return invertible.error();
        const auto ids = selection.idsOf(id);
        if (entity.link == Stamp::None || byLink.try_emplace(entity.link, meshes.size()).second) {
            meshes.push_back({{id}, {ids.begin(), ids.end()}});
            continue;
        }
        SelectedMesh& first = meshes[byLink[entity.link]];
        // A fixed mirror may join the halves of one instance and not those of another.
        if (!sameElements(scene.entity(first.entities[0]).mesh, entity.mesh))
            continue;
        first.entities.push_back(id);
        first.ids.insert(first.ids.end(), ids.begin(), ids.end());
        sortIds(first.ids);
    }
    if (meshes.empty())
        return failure("No mesh is selected. Select an entity, or some of its vertices, edges or "
                       "faces.");
    return meshes;
}

MeshTarget meshTargetOf(const Scene& scene, const SelectedMesh& selected, ElementKind kind,
                        const DescentOptions& options)
{
    const Entity& entity = scene.entity(selected.entities[0]);
    const Descent descent = descend(entity.form(), kind, selected.ids, entity.transform, options);
    return {selected.entities, descent.mesh, entity.transform * descent.placing, kind,
            descent.ids,       descent};
}

/// An operation that has run, and what it makes of its entity. That is nothing if it is no change.
struct Outcome {
    MeshTarget target;
    MeshEdit edit;
    std::optional<EditedForm> edited;
    /// It made the solid cross itself, and that was resolved.
    bool resolved = false;
};

Result<Outcome> outcomeOf(MeshTarget target, MeshEdit edit)
{
    Outcome outcome{std::move(target), std::move(edit)};
    if (outcome.edit.mesh.stamp() == outcome.target.mesh.stamp())
        return outcome;
    MeshEdit& made = outcome.edit;
    // Vertices may be laid on others, to be welded next.
    const bool onlyMoved = made.mesh.topologyStamp() == outcome.target.mesh.topologyStamp();
    const auto solid =
        keptSolid(outcome.target.mesh, made.mesh, onlyMoved ? Fins::Keep : Fins::Remove);
    if (!solid)
        return solid.error();
    outcome.resolved = solid->stamp() != made.mesh.stamp();
    if (outcome.resolved)
        made = {*solid, made.kind,
                made.made.empty() ? made.made
                                  : ElementFinder(made.mesh, made.kind, made.made).foundIn(*solid),
                made.clampedTo};
    auto edited = outcome.target.descent.ascend(made);
    if (!edited)
        return edited.error();
    outcome.edited = std::move(*edited);
    return outcome;
}

Result<Outcome> attempt(MeshTarget target, const MeshOperation& operation,
                        const Arguments& arguments)
{
    auto edit = operation(target, arguments);
    if (!edit)
        return edit.error();
    return outcomeOf(std::move(target), std::move(*edit));
}

/// Under its booleans if they can follow, and else on their result.
Result<Outcome> operateOn(const Scene& scene, const SelectedMesh& selected, ElementKind kind,
                          const MeshOperation& operation, const Arguments& arguments, Wholes wholes)
{
    const bool onResult = kind == ElementKind::Entity && wholes == Wholes::Result;
    MeshTarget target = meshTargetOf(scene, selected, kind, {.freezeCarving = onResult});
    const bool underBoolean = target.descent.underBoolean;
    auto outcome = attempt(std::move(target), operation, arguments);
    if (outcome || !underBoolean)
        return outcome;
    return attempt(meshTargetOf(scene, selected, kind, {.freezeCarving = true}), operation,
                   arguments);
}

/// One that has children stays, as their group.
void removeEmptiedMeshes(Scene& scene, const Scene& old)
{
    std::unordered_set<EntityId> parents;
    for (const Entity* entity : scene.entities())
        parents.insert(entity->parent);
    for (const EntityId id : scene.changedSince(old))
        if (const Entity* entity = scene.find(id);
            entity != nullptr && entity->mesh.empty() && !entity->recipe && !parents.contains(id))
            scene.remove(id);
}

/// Returns what the operations made.
Selection applyOutcomes(Scene& scene, std::span<const Outcome> outcomes)
{
    const Scene old = scene;
    const ElementKind kind = outcomes[0].edit.kind;
    std::vector<FormChange> changes;
    std::vector<Selection::Item> made;
    for (const auto& [target, edit, edited, resolved] : outcomes) {
        if (edited)
            changes.push_back({target.entities[0], edited->form});
        for (const EntityId id : target.entities)
            made.push_back({id, edit.kind == kind && edited ? edited->made : std::vector<Index>()});
        if (!edited && edit.kind == kind && !old.entity(target.entities[0]).recipe)
            made.back().ids = edit.made;
    }
    setForms(scene, changes);
    if (std::ranges::any_of(changes,
                            [](const FormChange& change) { return change.form.mesh.empty(); }))
        removeEmptiedMeshes(scene, old);
    return {kind, std::move(made)};
}

QJsonObject editReply(const Scene& scene, std::span<const Outcome> outcomes, const Selection& made)
{
    QJsonObject reply{{"count", static_cast<double>(made.count())}};
    QJsonArray warnings;
    for (const auto& [target, edit, edited, resolved] : outcomes) {
        if (edit.clampedTo &&
            std::abs(*edit.clampedTo) < std::abs(reply.value("clamped").toDouble(Infinity)))
            reply["clamped"] = *edit.clampedTo;
        if (resolved)
            warnings.append(resolvedNotice(scene.entity(target.entities[0]).name));
    }
    if (reply.contains("clamped"))
        warnings.prepend(text("There is room for only %1.",
                              formatLength(std::abs(reply["clamped"].toDouble()))));
    if (!warnings.isEmpty())
        reply["warnings"] = warnings;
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
    return entity.isBody() && !entity.mesh.empty();
}

Result<std::vector<MeshTarget>> meshTargets(const Scene& scene, const Selection& selection,
                                            const DescentOptions& options)
{
    const auto meshes = selectedMeshes(scene, selection);
    if (!meshes)
        return meshes.error();
    std::vector<MeshTarget> targets;
    for (const SelectedMesh& selected : *meshes)
        targets.push_back(meshTargetOf(scene, selected, selection.kind(), options));
    return targets;
}

Result<Selection> applyEdits(Scene& scene, std::span<const std::pair<MeshTarget, MeshEdit>> edits)
{
    std::vector<Outcome> outcomes;
    for (const auto& [target, edit] : edits) {
        auto outcome = outcomeOf(target, edit);
        if (!outcome)
            return outcome.error();
        outcomes.push_back(std::move(*outcome));
    }
    return applyOutcomes(scene, outcomes);
}

Reply editMeshes(Document& document, const QString& title, const Selection& selection,
                 const MeshOperation& operation, const Arguments& arguments, Succeed succeed,
                 Wholes wholes)
{
    Scene scene = document.scene();
    setApartIfAsked(document, scene, selection.entities(), arguments);
    const Scene unedited = scene;
    const auto meshes = selectedMeshes(scene, selection.limitedTo(scene));
    if (!meshes)
        return meshes.error();

    std::vector<Outcome> outcomes;
    std::optional<Error> refusal;
    for (const SelectedMesh& selected : *meshes) {
        if (auto outcome =
                operateOn(scene, selected, selection.kind(), operation, arguments, wholes))
            outcomes.push_back(std::move(*outcome));
        else if (!refusal)
            refusal = failure("\"%1\": %2", scene.entity(selected.entities[0]).name,
                              outcome.error().message);
        if (refusal && succeed == Succeed::Everywhere)
            return *refusal;
    }
    if (refusal && outcomes.empty())
        return *refusal;
    const Selection made = applyOutcomes(scene, outcomes);
    if (scene.stamp() != unedited.stamp())
        document.commit(title, std::move(scene), made);
    return editReply(unedited, outcomes, made);
}

QString freezeNotice(const Scene& scene, const Selection& selection)
{
    // It is asked at every change of the selection, so it looks only at what is quick to judge.
    constexpr std::size_t MostEntities = 8;
    constexpr Index MostFaces = 20'000;
    if (selection.kind() == ElementKind::Entity || selection.items().size() > MostEntities)
        return {};
    for (const auto& [id, ids] : selection.items()) {
        const Entity& entity = scene.entity(id);
        if (entity.boolean() == nullptr || entity.mesh.faceCount() > MostFaces ||
            !checkInvertible(entity))
            continue;
        const Descent descent = descend(entity.form(), selection.kind(), ids, entity.transform);
        const auto same = descent.ascend({descent.mesh});
        if (const QString lost = same ? lostSteps(entity.form(), same->form) : QString();
            !lost.isEmpty())
            return text("Modelling here would freeze %1.", lost);
    }
    return {};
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
    arguments.insert(arguments.end(), {onArgument(), thisCopyArgument()});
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
