#include "core/commands/entities/CopyCommands.h"

#include "core/base/TextFile.h"
#include "core/commands/entities/Clipboard.h"
#include "core/commands/entities/PastedRooms.h"
#include "core/commands/files/LoadArguments.h"
#include "core/commands/targets/Carrying.h"
#include "core/commands/targets/MeshTargets.h"
#include "core/commands/targets/Targets.h"
#include "core/document/Copies.h"
#include "core/document/Hierarchy.h"
#include "core/document/Layers.h"
#include "core/document/PrefabCopies.h"
#include "core/io/native/NativeFormat.h"
#include "core/math/Rounding.h"
#include "core/ops/MeshOps.h"
#include "core/transform/Extent.h"
#include "core/transform/Foot.h"
#include "core/transform/MoveEntities.h"

namespace bw {
namespace {

bool meansFaces(const Document& document, const Arguments& given)
{
    return !given.has("entities") && !document.selection().empty() &&
           document.selection().kind() != ElementKind::Entity;
}

/// Adds an entity for the selected faces of each mesh.
Result<std::vector<EntityId>> addFaceCopies(Scene& scene, const Selection& selection)
{
    const Selection faces = converted(scene, selection, ElementKind::Face);
    if (const Status room = scene.checkRoomFor(faces.items().size()); !room)
        return room.error();
    std::vector<EntityId> added;
    for (const Selection::Item& item : faces.items()) {
        const Entity& whole = scene.entity(item.entity);
        if (!isModelled(whole))
            continue;
        const Mesh mesh = extractFaces(whole.mesh, item.ids);
        // Beside an operand, a loose sheet would become one and break the boolean.
        added.push_back(scene.add({.name = whole.name,
                                   .parent = whole.outline ? EntityId::None : whole.parent,
                                   .transform = whole.transform,
                                   .mesh = mesh,
                                   .layer = whole.layer,
                                   .pivot = middleOf(localBounds(mesh)),
                                   .collision = whole.collision,
                                   .role = whole.role,
                                   .smoothAngle = whole.smoothAngle,
                                   .keys = whole.keys}));
    }
    if (added.empty())
        return failure("No whole face is selected. Select faces, or entities in object mode.");
    return added;
}

/// The targets with all that lies below them.
Result<std::vector<EntityId>> wholeTargets(const Document& document, const Arguments& given)
{
    auto targets = targetsWithCopies(document, given);
    if (!targets)
        return targets;
    return document.scene().withDescendants(withContentsIfAsked(document, *targets, given));
}

/// With `at`, their foot goes there, but sideways only by whole steps, to stay on their grid.
Vec3 offsetForCopies(const Scene& scene, std::span<const EntityId> added, const Arguments& given)
{
    if (!given.has("at"))
        return given.point("by");
    Vec3 offset = tidySum(given.point("at"), -footOfAll(scene, added));
    if (const double step = given.number("step"); step > 1e-6)
        for (const int axis : {0, 2})
            offset[axis] =
                tidy(std::round(offset[axis] / step) * step, std::abs(offset[axis]) + step);
    return tidySum(offset, given.point("by"));
}

enum class Shells : std::uint8_t { StayApart, Join };

/// Moves the new entities by `by`, commits, and selects the topmost of them.
Reply commitCopies(Document& document, const QString& label, Scene& scene,
                   const Result<std::vector<EntityId>>& added, const Arguments& given,
                   Shells shells = Shells::StayApart)
{
    if (!added)
        return added.error();
    std::vector<EntityId> roots;
    const Motion motion = Motion::by(offsetForCopies(scene, *added, given));
    for (const Assembly& assembly : assembliesOf(scene, *added)) {
        if (const Status moved = moveAssembly(scene, assembly, motion); !moved)
            return moved.error();
        roots.push_back(assembly.root);
    }
    if (shells == Shells::Join && document.enteredGroup() == EntityId::None)
        roots = joinPastedShells(scene, document.scene(), roots);
    QJsonArray names;
    for (const EntityId root : roots)
        names.append(scene.entity(root).name);
    document.commit(label, scene, Selection::ofEntities(roots));
    return QJsonObject{{"names", names}};
}

Reply duplicateFaces(Document& document, const Arguments& given)
{
    if (given.flag("linked"))
        return failure("Only whole entities can be linked. Select them in object mode.");
    Scene scene = document.scene();
    return commitCopies(document, text("Duplicate Faces"), scene,
                        addFaceCopies(scene, document.selection()), given);
}

Reply duplicate(Document& document, const Arguments& given)
{
    if (meansFaces(document, given))
        return duplicateFaces(document, given);
    const auto targets = wholeTargets(document, given);
    if (!targets)
        return targets.error();
    Scene scene = document.scene();
    const bool linked = given.flag("linked");
    return commitCopies(document, linked ? text("Duplicate Linked") : text("Duplicate"), scene,
                        duplicateEntities(scene, *targets, linked), given);
}

Reply makeUnique(Document& document, const Arguments& given)
{
    const auto targets = targetEntities(document, given);
    if (!targets)
        return targets.error();
    Scene scene = document.scene();
    for (const EntityId id : scene.withDescendants(*targets)) {
        unpackCopiesAround(scene, id, document.enteredGroup());
        setField(scene, id, &Entity::link, Stamp::None);
    }
    if (scene.stamp() == document.scene().stamp())
        return failure("None of these is a linked instance, so each is unique already.");
    document.commit(text("Make Unique"), std::move(scene), document.selection(), Endings::AskedFor);
    return done();
}

Status putAway(Scene scene, const std::vector<EntityId>& targets, const Arguments& given)
{
    const auto ids = withShellsOfSpaces(scene, targets);
    if (!ids)
        return ids.error();
    Scene part;
    if (const auto copied = transplantEntities(part, scene, *ids); !copied)
        return copied.error();
    if (given.has("path"))
        return saveNative(part, given.text("path"));
    clipboard().write(nativeText(part));
    return {};
}

Status putFacesAway(const Document& document, const Arguments& given)
{
    Scene scene = document.scene();
    const auto copies = addFaceCopies(scene, document.selection());
    return copies ? putAway(scene, *copies, given) : Status(copies.error());
}

Reply cutFaces(Document& document, const Arguments& given)
{
    if (const Status kept = putFacesAway(document, given); !kept)
        return kept.error();
    const auto remove = [](const MeshTarget& target, const Arguments&) {
        return deleteElements(target.mesh, ElementKind::Face, target.ids);
    };
    return editMeshes(document, text("Cut"),
                      converted(document.scene(), document.selection(), ElementKind::Face), remove,
                      given, Succeed::Everywhere);
}

Reply copyEntities(Document& document, const Arguments& given)
{
    if (meansFaces(document, given))
        return replyTo(putFacesAway(document, given));
    const auto targets = wholeTargets(document, given);
    return targets ? replyTo(putAway(document.scene(), *targets, given)) : targets.error();
}

Reply cutEntities(Document& document, const Arguments& given)
{
    if (meansFaces(document, given))
        return cutFaces(document, given);
    const auto targets = wholeTargets(document, given);
    if (!targets)
        return targets.error();
    Scene scene = document.scene();
    for (const EntityId id : *targets) {
        if (const Entity& entity = document.scene().entity(id); document.scene().locked(entity))
            return failure("\"%1\" is locked. Unlock it first.", entity.name);
        scene.remove(id);
    }
    if (const Status kept = putAway(document.scene(), *targets, given); !kept)
        return kept.error();
    document.commit(text("Cut"), std::move(scene), document.selection());
    return done();
}

/// What has no layer of its own goes to `layer`.
Reply bringIn(Document& document, const QString& label, const Scene& from, Index layer,
              Shells shells, const Arguments& given)
{
    std::vector<EntityId> ids;
    for (const Entity* entity : from.entities())
        ids.push_back(entity->id);
    if (ids.empty())
        return failure("There are no entities in it, so nothing was added.");
    Scene scene = document.scene();
    const auto added = transplantEntities(scene, from, ids);
    for (std::size_t at = 0; added && at < ids.size(); ++at)
        if (from.entity(ids[at]).layer == DefaultLayer)
            setField(scene, (*added)[at], &Entity::layer, layer);
    return commitCopies(document, label, scene, added, given, shells);
}

Reply pasteEntities(Document& document, const Arguments& given)
{
    const QByteArray bytes = decodedText(clipboard().read());
    if (!bytes.contains(NativeExtension))
        return failure("The clipboard holds no entities. Copy some first.");
    Progress progress;
    const auto pasted = sceneFromNative(bytes, {text("The clipboard")}, progress);
    return pasted ? bringIn(document, text("Paste"), *pasted, DefaultLayer, Shells::Join, given)
                  : pasted.error();
}

Reply importFile(Document& document, const Arguments& given)
{
    Progress progress;
    const auto loaded = loadScene(given.text("path"), loadOptionsFrom(given), progress);
    if (!loaded)
        return loaded.error();
    Reply reply = bringIn(document, text("Import"), loaded->scene, document.activeLayer(),
                          Shells::StayApart, given);
    if (reply)
        reply->insert("warnings", QJsonArray::fromStringList(loaded->warnings));
    return reply;
}

} // namespace

void addCopyCommands(CommandRegistry& registry, Document& document)
{
    const Argument offset = arg::point("by").byDefault(QJsonArray{0, 0, 0});
    const Argument file = arg::path("path").optional();
    registry.add(onTargets(document, "entity.duplicate", text("Duplicate"), duplicate,
                           {arg::flag("linked").byDefault(false), offset, contentsArgument()}),
                 {.copies = true});
    registry.add(onTargets(document, "entity.make_unique", text("Make Unique"), makeUnique));
    registry.add(
        onTargets(document, "edit.copy", text("Copy"), copyEntities, {file, contentsArgument()}));
    registry.add(
        onTargets(document, "edit.cut", text("Cut"), cutEntities, {file, contentsArgument()}));
    registry.add({.name = "edit.paste",
                  .title = text("Paste"),
                  .arguments = {offset, arg::point("at").optional(),
                                arg::length("step").atLeast(0).optional()},
                  .run = std::bind_front(pasteEntities, std::ref(document)),
                  .traits = {.copies = true}});
    registry.add({.name = "file.import",
                  .title = text("Import"),
                  .arguments = loadArguments({offset}),
                  .run = std::bind_front(importFile, std::ref(document)),
                  .traits = {.adjustable = false, .repeatable = false}});
}

} // namespace bw
