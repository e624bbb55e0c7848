#include "core/commands/prefabs/PrefabCommands.h"

#include "core/commands/prefabs/MakePrefab.h"
#include "core/commands/prefabs/OverrideCommands.h"
#include "core/commands/prefabs/PlacePrefab.h"
#include "core/commands/prefabs/PrefabFiles.h"
#include "core/commands/registry/CommandRegistry.h"
#include "core/commands/targets/Carrying.h"
#include "core/commands/targets/Targets.h"
#include "core/document/Document.h"
#include "core/document/PrefabCopies.h"
#include "core/document/Prefabs.h"

#include <QJsonArray>

namespace bw {
namespace {

Reply withWarnings(const QStringList& warnings)
{
    return QJsonObject{{"warnings", QJsonArray::fromStringList(warnings)}};
}

/// The one that is named, or else that of the selected copy.
Result<QString> prefabMeant(const Document& document, const Arguments& given)
{
    const Scene& scene = document.scene();
    if (given.has("prefab")) {
        if (!hasPrefab(scene, given.text("prefab")))
            return failure("There is no prefab \"%1\". prefab.list names them all.",
                           given.text("prefab"));
        return given.text("prefab");
    }
    for (const Selection::Item& item : document.selection().items())
        if (const Entity* copy = copyAround(scene, scene.entity(item.entity)))
            return copy->prefab;
    return failure("Select a copy of a prefab, or name the \"prefab\".");
}

Reply unpackTargets(Document& document, const Arguments& given)
{
    const auto targets = targetEntities(document, given);
    if (!targets)
        return targets.error();
    const Scene& before = document.scene();
    Scene scene = before;
    for (const EntityId id : *targets)
        if (const Entity* copy = copyAround(before, before.entity(id))) {
            if (before.locked(*copy))
                return failure("\"%1\" is locked. Unlock it first.", copy->name);
            unpackCopy(scene, copy->id);
        }
    if (scene.stamp() == before.stamp())
        return failure("None of this is a copy of a prefab. Select one first.");
    document.commit(text("Unpack Prefab"), std::move(scene), document.selection(),
                    Endings::AskedFor);
    return done();
}

Reply selectCopies(Document& document, const Arguments& given)
{
    const auto prefab = prefabMeant(document, given);
    if (!prefab)
        return prefab.error();
    document.select(Selection::ofEntities(document.scene().copiesOfPrefab(*prefab)));
    return QJsonObject{{"count", static_cast<qint64>(document.selection().count())}};
}

Reply removePrefab(Document& document, const Arguments& given)
{
    const auto prefab = prefabMeant(document, given);
    if (!prefab)
        return prefab.error();
    Scene scene = document.scene();
    if (!scene.copiesOfPrefab(*prefab).empty())
        return failure("The prefab \"%1\" still has copies. Delete or unpack them first.", *prefab);
    setPrefabRecord(scene, *prefab, {});
    document.commit(text("Remove Prefab"), std::move(scene), document.selection());
    return done();
}

Reply renameGivenPrefab(Document& document, const Arguments& given)
{
    const auto prefab = prefabMeant(document, given);
    const QString name = given.text("name");
    if (!prefab || *prefab == name)
        return prefab ? done() : prefab.error();
    if (const Status valid = checkName(name); !valid)
        return valid.error();
    Scene scene = document.scene();
    if (const QString free = uniquePrefabName(scene, name); free != name)
        return failure("There is a prefab \"%1\" already. Choose another name, such as \"%2\".",
                       name, free);
    renamePrefab(scene, *prefab, name);
    document.commit(text("Rename Prefab"), std::move(scene), document.selection());
    return done();
}

Reply listPrefabs(const Document& document, const Arguments& /*given*/)
{
    const Scene& scene = document.scene();
    QJsonArray prefabs;
    for (const QString& name : prefabNames(scene)) {
        QJsonArray copies;
        for (const EntityId id : scene.copiesOfPrefab(name))
            copies.append(scene.entity(id).name);
        const PrefabRecord record = prefabRecordOf(scene, name);
        prefabs.append(QJsonObject{
            {"name", name}, {"copies", copies}, {"path", record.file}, {"edited", record.edited}});
    }
    return QJsonObject{{"prefabs", prefabs}};
}

Reply savePrefabs(Document& document, PrefabFiles& files, const Arguments& given)
{
    Scene scene = document.scene();
    QStringList warnings;
    if (given.has("prefab") || given.has("path")) {
        const auto prefab = prefabMeant(document, given);
        if (!prefab)
            return prefab.error();
        const QString path =
            given.has("path") ? given.text("path") : prefabRecordOf(scene, *prefab).file;
        if (path.isEmpty())
            return failure("The prefab \"%1\" has no file yet. Give a \"path\".", *prefab);
        if (const Status saved = files.save(scene, *prefab, path); !saved)
            return saved.error();
    } else {
        warnings = files.saveEdited(scene);
    }
    document.commit(text("Save Prefab"), std::move(scene), document.selection());
    return withWarnings(warnings);
}

Reply reloadPrefabs(Document& document, PrefabFiles& files, const Arguments& given)
{
    Scene scene = document.scene();
    QStringList warnings;
    if (given.has("prefab")) {
        const auto prefab = prefabMeant(document, given);
        if (const Status read = prefab ? files.reload(scene, *prefab) : prefab.error(); !read)
            return read.error();
    } else {
        warnings = files.reloadChanged(scene);
    }
    document.commit(text("Reload Prefab"), std::move(scene), document.selection(),
                    Endings::AskedFor);
    return withWarnings(warnings);
}

} // namespace

void addPrefabCommands(CommandRegistry& registry, Document& document, const LongRunner& runLong)
{
    const auto files = std::make_shared<PrefabFiles>(document, runLong);
    const auto withFiles = [&document, files](auto handler) {
        return [&document, files, handler](const Arguments& given) {
            return handler(document, *files, given);
        };
    };
    const Argument named = arg::text("prefab").optional();
    const Traits once{.adjustable = false, .repeatable = false};

    registry.add(
        {.name = "prefab.make",
         .title = text("Make Prefab"),
         .arguments = {arg::text("name").optional(), arg::path("path").optional(),
                       arg::point("origin").optional(), entitiesArgument(), contentsArgument()},
         .run = withFiles(makePrefab),
         .enabled = whileSelecting(document),
         .traits = once});
    registry.add(
        {.name = "prefab.place",
         .title = text("Place Prefab"),
         .arguments = {arg::text("prefab"), arg::point("at").byDefault(QJsonArray{0, 0, 0}),
                       arg::angle("heading").byDefault(0), arg::text("name").optional(),
                       arg::number("scale").within(0.001, 1000).byDefault(1),
                       arg::point("also_at").list().optional()},
         .run = withFiles(placePrefab),
         .traits = {.hasOwnControls = true}});
    registry.add({.name = "entity.replace",
                  .title = text("Replace with Prefab"),
                  .arguments = {arg::text("with"), arg::flag("fit").byDefault(false),
                                arg::angle("turn").byDefault(0), entitiesArgument()},
                  .run = withFiles(replaceWithPrefab),
                  .enabled = whileSelecting(document)});
    registry.add(onTargets(document, "prefab.unpack", text("Unpack Prefab"), unpackTargets));
    addOverrideCommands(registry, document);
    registry.add({.name = "prefab.select",
                  .title = text("Select All Copies"),
                  .arguments = {named},
                  .run = std::bind_front(selectCopies, std::ref(document)),
                  .traits = once});
    registry.add({.name = "prefab.save",
                  .title = text("Save Prefab"),
                  .arguments = {named, arg::path("path").optional()},
                  .run = withFiles(savePrefabs),
                  .enabled = whileSelecting(document),
                  .traits = once});
    registry.add({.name = "prefab.reload",
                  .title = text("Reload Prefab"),
                  .arguments = {named},
                  .run = withFiles(reloadPrefabs),
                  .traits = once});
    registry.add({.name = "prefab.rename",
                  .title = text("Rename Prefab"),
                  .arguments = {named, arg::text("name")},
                  .run = std::bind_front(renameGivenPrefab, std::ref(document)),
                  .enabled = whileSelecting(document),
                  .traits = once});
    registry.add({.name = "prefab.remove",
                  .title = text("Remove Prefab"),
                  .arguments = {arg::text("prefab")},
                  .run = std::bind_front(removePrefab, std::ref(document)),
                  .traits = once});
    registry.addQuery({.name = "prefab.list",
                       .title = text("List Prefabs"),
                       .run = std::bind_front(listPrefabs, std::cref(document))});
}

} // namespace bw
