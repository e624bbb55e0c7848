#include "app/dialogs/FileKinds.h"
#include "app/dialogs/RecoveryOffer.h"
#include "app/menus/MenuBuilder.h"
#include "app/menus/Menus.h"
#include "app/settings/WindowSettings.h"
#include "core/base/Text.h"
#include "core/io/recovery/RecoveryRecord.h"

#include <QFileInfo>

namespace bw {
namespace {

void fillRecentFiles(MenuBuilder& menu)
{
    const QStringList paths = loadWindowSettings().recentFiles;
    for (const QString& path : paths) {
        const QFileInfo file(path);
        menu.add({"file.open", {{"path", path}}, text("%1  —  %2", file.fileName(), file.path())});
    }
    if (paths.isEmpty())
        menu.note(text("No recent files"));
}

void fillModelSpaces(MenuBuilder& menu)
{
    menu.add({"file.open", {{"up", "z"}}, text("Z Up, Metres…")});
    menu.add({"file.open", {{"up", "z"}, {"units", "mm"}}, text("Z Up, Millimetres…")});
    menu.add({"file.open", {{"units", "mm"}}, text("Y Up, Millimetres…")});
    menu.add({"file.open", {{"units", "cm"}}, text("Y Up, Centimetres…")});
}

void fillSamples(MenuBuilder& menu)
{
    const auto add = [&](const QString& path, const QString& title) {
        menu.add({"file.open", {{"path", path}}, title});
    };
    add(SampleLevel, text("Keep"));
    add(":/samples/building.blockout", text("Two-Storey Building"));
    add(":/samples/playtest.blockout", text("Playtest, Before the Fixes"));
    add(":/samples/playtest-fixed.blockout", text("Playtest, After the Fixes"));
    add(":/samples/arena.blockout", text("Mirrored Arena"));
    add(":/samples/courtyard.obj", text("Courtyard, an OBJ Model"));
}

void fillRecoverable(MenuBuilder& menu)
{
    const std::vector<RecoveryRecord> all = findRecoveryRecords();
    for (const RecoveryRecord& work : all)
        menu.add(
            {"file.recover", {{"id", work.id}}, text("%1  —  %2", nameOf(work), timeOf(work))});
    if (all.empty())
        menu.note(text("No editor has died with unsaved work"));
}

} // namespace

void fillFileMenu(MenuBuilder& menu)
{
    menu.section({{"file.new", {}, text("New"), "new"}, {"file.open", {}, text("Open…"), "open"}});
    menu.liveSubmenu(text("Open Recent"), fillRecentFiles);
    menu.submenu(text("Open OBJ, STL or PLY As"), fillModelSpaces);
    menu.liveSubmenu(text("Recover Unsaved Work"), fillRecoverable);
    menu.submenu(text("Open Sample"), fillSamples);
    menu.section({{"file.save", {}, text("Save"), "save"}, {"file.save_as"}});
    menu.add({"file.export", {}, text("Export…"), "export"});
    menu.add({.command = "plan.export", .title = text("Export Plan…"), .icon = "plan"});
    menu.add({"terrain.export", {}, text("Export Height Map…")});
    menu.add({"engine.play", {}, {}, "play"});
    menu.section(
        {{"file.reload"}, {"file.merge"}, {"file.compare", {}, {}, "compare"}, {"compare.end"}});
    menu.restOf("file", {"file.recover"});
    menu.section({{"view.screenshot", {}, text("Save Screenshot…"), "camera"}});
    menu.section({{"window.close"}});
}

} // namespace bw
