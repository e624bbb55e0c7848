#include "app/actions/LevelEntries.h"
#include "app/menus/MenuBuilder.h"
#include "app/menus/Menus.h"
#include "core/document/SceneSettings.h"
#include "viewport/shell/Shell.h"

namespace bw {
namespace {

void fillPlayerPresets(MenuBuilder& menu)
{
    for (const PlayerPreset& preset : PlayerPresets)
        menu.add({"player.set",
                  {{"preset", preset.name}},
                  text("Player as in %1", QString(preset.title))});
}

void fillLevelRules(MenuBuilder& menu)
{
    for (const Entry& entry : levelRuleEntries())
        menu.add(entry);
}

void fillLevelOverlays(MenuBuilder& menu)
{
    menu.section({{"level.show", {{"what", "floor"}}, text("Show Reachable Floor")},
                  {"level.show", {{"what", "problems"}}, text("Mark Problems")},
                  {"level.show", {{"what", "jump"}}, text("Show the Jump under the Pointer")},
                  {"level.show", {{"what", "teams"}}, text("Show Which Team Is First")},
                  {"level.show", {{"what", "routes"}}, text("Show Timed Routes")},
                  {"level.show", {{"what", "sight_lines"}}, text("Show the Longest Sight Lines")},
                  {"level.sight"},
                  {"level.clear"}});
}

void fillLinks(MenuBuilder& menu)
{
    menu.section({{"level.pick_path", {{"what", "teleport"}}, text("Add a Teleport")},
                  {"level.pick_path", {{"what", "pad"}}, text("Add a Jump Pad")},
                  {"level.pick_path", {{"what", "lift"}}, text("Add a Lift")},
                  {"link.door"}});
}

void fillSwitches(MenuBuilder& menu)
{
    const Scene& scene = menu.shell().document().scene();
    // A switch on the default layer would hide itself.
    for (Index layer = 1; layer < scene.layers().size(); ++layer) {
        const QString& name = scene.layers()[layer].name;
        menu.add({"switch.add", {{"layer", name}}, text("Show or Hide %1", name)});
    }
    for (const Bookmark& bookmark : scene.settings().bookmarks)
        menu.add({"switch.add", {{"bookmark", bookmark.name}}, text("Go to %1", bookmark.name)});
    if (scene.layers().size() == 1 && scene.settings().bookmarks.empty())
        menu.note(text("Add a layer or a bookmark first"));
}

} // namespace

void fillWalkMenu(MenuBuilder& menu)
{
    menu.section({{"walk.start", {}, text("Walk"), "walk"},
                  {"walk.start", {{"from", "start"}}, text("Walk from the Player Start")}});
    menu.section({{"window.panel", {{"name", "level"}}, text("Level Check"), "warning"}});
    menu.submenu(text("Rules"), fillLevelRules);
    menu.submenu(text("Overlays"), fillLevelOverlays);
    menu.section(
        {{"level.pick_path"}, {"level.pick_path", {{"what", "route"}}, text("Add a Timed Route")}});
    menu.submenu(text("Add Link"), fillLinks);
    menu.section({{"walk.note"}});
    menu.liveSubmenu(text("Add Switch"), fillSwitches);
    menu.section({{"window.panel", {{"name", "player"}}, text("Player"), "walk"}});
    menu.submenu(text("Player Presets"), fillPlayerPresets);
}

} // namespace bw
