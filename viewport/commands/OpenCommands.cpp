#include "core/commands/files/LoadArguments.h"
#include "core/document/SceneIndex.h"
#include "core/document/SceneSettings.h"
#include "core/io/native/NativeFormat.h"
#include "core/io/recovery/Recovery.h"
#include "core/io/recovery/RecoveryRecord.h"
#include "viewport/commands/EditorCommands.h"
#include "viewport/commands/Workspace.h"
#include "viewport/panes/Framing.h"
#include "viewport/pictures/PictureFile.h"
#include "viewport/routing/InputRouter.h"

#include <QFileInfo>

namespace bw {
namespace {

struct Opened {
    LoadedScene loaded;
    std::shared_ptr<const SceneIndex> index;
    FileDigest digest;
};

Scene withRules(Scene scene, const LevelRules& rules)
{
    SceneSettings settings = scene.settings();
    settings.rules = rules;
    scene.setSettings(std::move(settings));
    return scene;
}

/// All of opening that takes time. It runs on any thread, so nothing may be thrown out of it.
Result<Opened> loadAndIndex(const QString& path, const LoadOptions& options,
                            const LevelRules& rules, Progress& progress)
{
    try {
        // First, so that a write in between is noticed later, and not missed.
        const FileDigest digest = isNativePath(path) ? digestOfFile(path) : FileDigest();
        auto loaded = loadScene(path, options, progress);
        if (!loaded)
            return loaded.error();
        if (!isNativePath(path))
            loaded->scene = withRules(std::move(loaded->scene), rules);
        loaded->warnings << unreadablePictures(loaded->scene);
        auto index = std::make_shared<const SceneIndex>(loaded->scene);
        if (progress.cancelled())
            return failure("Opening %1 was cancelled.", path);
        return Opened{std::move(*loaded), std::move(index), digest};
    } catch (const std::bad_alloc&) {
        return failure("There is not enough memory to open %1.", path);
    }
}

void startOver(const ToolContext& context, InputRouter& router, Scene scene,
               std::shared_ptr<const SceneIndex> index)
{
    router.abandonGestures();
    context.document.reset(std::move(scene), std::move(index));
}

/// A step of its own, so that the scene as it was saved is one undo away. Returns warnings.
QStringList followPrefabFiles(const ToolContext& context)
{
    const Stamp saved = context.document.scene().stamp();
    if (context.document.scene().settings().prefabs.empty())
        return {};
    const Reply reply = context.commands.run("prefab.reload");
    if (!reply)
        return {reply.error().message};
    QStringList warnings = reply->value("warnings").toVariant().toStringList();
    if (context.document.scene().stamp() != saved)
        warnings << text("The files of some prefabs have changed, and their copies have followed.");
    return warnings;
}

Reply newFile(const ToolContext& context, InputRouter& router, const LevelRules& rules,
              const Arguments& /*given*/)
{
    startOver(context, router, withRules({}, rules), nullptr);
    return done();
}

Reply openFile(const ToolContext& context, InputRouter& router, const LevelRules& rules,
               const std::shared_ptr<Workspace>& workspace, const Arguments& given)
{
    const QString path = given.text("path");
    Progress progress;
    Result<Opened> opened = failure("Opening %1 was cancelled.", path);
    context.shell.host().runLong(text("Opening %1", QFileInfo(path).fileName()), progress, [&] {
        opened = loadAndIndex(path, loadOptionsFrom(given), rules, progress);
    });
    if (!opened)
        return opened.error();

    startOver(context, router, opened->loaded.scene, opened->index);
    context.document.markSaved(QFileInfo(path).absoluteFilePath(), opened->digest);
    opened->loaded.warnings << followPrefabFiles(context);
    frameScene(context.panes, context.document);
    return QJsonObject{
        {"warnings", QJsonArray::fromStringList(opened->loaded.warnings + workspace->restore())}};
}

QJsonObject describeWork(const RecoveryRecord& work)
{
    return {
        {"id", work.id}, {"path", work.path}, {"time", work.time.toUTC().toString(Qt::ISODate)}};
}

Reply recoverWork(const ToolContext& context, InputRouter& router, Recovery& recovery,
                  const Arguments& given)
{
    for (const RecoveryRecord& work : findRecoveryRecords()) {
        if (given.has("id") && work.id != given.text("id"))
            continue;
        router.abandonGestures();
        if (const Status recovered = recovery.recover(work); !recovered)
            return recovered.error();
        frameScene(context.panes, context.document);
        return describeWork(work);
    }
    if (given.has("id"))
        return failure("There is no work \"%1\" to recover. file.recoverable lists what there is.",
                       given.text("id"));
    return failure("There is nothing to recover: no editor has died with unsaved work.");
}

Reply listRecoverable(const Arguments& /*given*/)
{
    QJsonArray list;
    for (const RecoveryRecord& work : findRecoveryRecords())
        list.append(describeWork(work));
    return QJsonObject{{"work", list}};
}

} // namespace

void addOpenCommands(const ToolContext& context, InputRouter& router, Recovery& recovery,
                     const LevelRules& rules)
{
    CommandRegistry& registry = context.commands;
    registry.add({.name = "file.new",
                  .title = text("New"),
                  .run = with(newFile, context, router, rules),
                  .traits = {.adjustable = false, .repeatable = false, .replacesScene = true}});
    registry.add({.name = "file.open",
                  .title = text("Open"),
                  .arguments = loadArguments(),
                  .run = std::bind_front(with(openFile, context, router, rules),
                                         std::make_shared<Workspace>(context)),
                  .traits = {.adjustable = false, .repeatable = false, .replacesScene = true}});
    registry.add({.name = "file.recover",
                  .title = text("Recover Unsaved Work"),
                  .arguments = {arg::text("id").optional()},
                  .run = with(recoverWork, context, router, recovery),
                  .traits = {.adjustable = false, .repeatable = false, .replacesScene = true}});
    registry.addQuery({.name = "file.recoverable",
                       .title = text("List Recoverable Work"),
                       .run = listRecoverable});
}

} // namespace bw
