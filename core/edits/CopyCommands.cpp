#include "core/edits/CopyCommands.h"

#include "core/base/TextFile.h"
#include "core/document/Copies.h"
#include "core/document/Hierarchy.h"
#include "core/edits/Clipboard.h"
#include "core/edits/Targets.h"
#include "core/io/LoadScene.h"
#include "core/io/native/NativeFormat.h"
#include "core/transform/MoveEntities.h"

namespace bw {
namespace {

/// The targets with all that lies below them.
Result<std::vector<EntityId>> wholeTargets(const Document& document, const Arguments& given)
{
    if (!given.has("entities") && !document.selection().empty() &&
        document.selection().kind() != ElementKind::Entity)
        return failure("Only whole entities can be copied. Select them in object mode.");
    auto targets = targetEntities(document, given);
    if (!targets)
        return targets;
    return document.scene().withDescendants(*targets);
}

/// Moves the new entities by `by`, commits, and selects the topmost of them.
Reply commitCopies(Document& document, const QString& label, Scene& scene,
                   const Result<std::vector<EntityId>>& added, const Arguments& given)
{
    if (!added)
        return added.error();
    std::vector<EntityId> roots;
    QJsonArray names;
    for (const Assembly& assembly : assembliesOf(scene, *added)) {
        if (const Status moved = moveAssembly(scene, assembly, Motion::by(given.point("by")));
            !moved)
            return moved.error();
        roots.push_back(assembly.root);
        names.append(scene.entity(assembly.root).name);
    }
    document.commit(label, scene, Selection::ofEntities(roots));
    return QJsonObject{{"names", names}};
}

Reply duplicate(Document& document, const Arguments& given)
{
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
    for (const EntityId id : scene.withDescendants(*targets))
        setField(scene, id, &Entity::link, Stamp::None);
    if (scene.stamp() == document.scene().stamp())
        return failure("None of these is a linked instance, so each is unique already.");
    document.commit(text("Make Unique"), std::move(scene), document.selection());
    return done();
}

Status putAway(const Scene& scene, std::span<const EntityId> ids, const Arguments& given)
{
    Scene part;
    if (const auto copied = transplantEntities(part, scene, ids); !copied)
        return copied.error();
    if (given.has("path"))
        return saveNative(part, given.text("path"));
    clipboard().write(nativeText(part));
    return {};
}

Reply copyEntities(Document& document, const Arguments& given)
{
    const auto targets = wholeTargets(document, given);
    return targets ? replyTo(putAway(document.scene(), *targets, given)) : targets.error();
}

Reply cutEntities(Document& document, const Arguments& given)
{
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

Reply bringIn(Document& document, const QString& label, const Scene& from, const Arguments& given)
{
    std::vector<EntityId> ids;
    for (const Entity* entity : from.entities())
        ids.push_back(entity->id);
    if (ids.empty())
        return failure("There are no entities in it, so nothing was added.");
    Scene scene = document.scene();
    return commitCopies(document, label, scene, transplantEntities(scene, from, ids), given);
}

Reply pasteEntities(Document& document, const Arguments& given)
{
    const QByteArray bytes = decodedText(clipboard().read());
    if (!bytes.contains(NativeExtension))
        return failure("The clipboard holds no entities. Copy some first.");
    Progress progress;
    const auto pasted = sceneFromNative(bytes, {text("The clipboard")}, progress);
    return pasted ? bringIn(document, text("Paste"), *pasted, given) : pasted.error();
}

Reply importFile(Document& document, const Arguments& given)
{
    Progress progress;
    const auto loaded = loadScene(given.text("path"), {given.flag("quads")}, progress);
    if (!loaded)
        return loaded.error();
    Reply reply = bringIn(document, text("Import"), loaded->scene, given);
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
                           {arg::flag("linked").byDefault(false), offset}));
    registry.add(onTargets(document, "entity.make_unique", text("Make Unique"), makeUnique));
    registry.add(onTargets(document, "edit.copy", text("Copy"), copyEntities, {file}));
    registry.add(onTargets(document, "edit.cut", text("Cut"), cutEntities, {file}));
    registry.add({.name = "edit.paste",
                  .title = text("Paste"),
                  .arguments = {offset},
                  .run = std::bind_front(pasteEntities, std::ref(document))});
    registry.add({.name = "file.import",
                  .title = text("Import"),
                  .arguments = {arg::path("path"), arg::flag("quads").byDefault(true), offset},
                  .run = std::bind_front(importFile, std::ref(document))});
}

} // namespace bw
