#include "app/menus/MenuBuilder.h"
#include "app/menus/Menus.h"
#include "core/document/Layers.h"
#include "viewport/shell/Shell.h"

namespace bw {
namespace {

void fillLayerChoices(MenuBuilder& menu)
{
    const Scene& scene = menu.shell().document().scene();
    for (const Index layer : layersTopDown(scene)) {
        const QString& name = scene.layers()[layer].name;
        menu.add({"layer.assign", {{"layer", name}}, name});
    }
}

void fillPrefabMenu(MenuBuilder& menu)
{
    menu.section({{.command = "prefab.make", .icon = "prefab", .asks = {"name"}},
                  {"tool.set", {{"tool", "stamp"}}, text("Stamp"), "stamp"},
                  {"prefab.place"},
                  {.command = "entity.replace", .asks = {"with", "fit", "turn"}}});
    menu.section(
        {{"prefab.select"}, {.command = "prefab.rename", .asks = {"name"}}, {"prefab.unpack"}});
    menu.section({{.command = "prefab.override",
                   .title = text("Override a Material"),
                   .asks = {"material", "instead_of"}},
                  {"prefab.revert"}});
    menu.section({{"prefab.save", {}, text("Keep Prefab in a File…")},
                  {"prefab.reload", {}, text("Reload Changed Prefabs")}});
}

} // namespace

void fillEntityMenu(MenuBuilder& menu)
{
    menu.section({{"entity.duplicate"},
                  {"entity.duplicate", {{"linked", true}}, text("Duplicate Linked")},
                  {"entity.make_unique"}});
    menu.section({{"entity.group", {}, {}, "group"},
                  {"entity.ungroup"},
                  {.command = "entity.reparent", .asks = {"parent"}}});
    menu.submenu(text("Prefab"), fillPrefabMenu);
    menu.section(
        {{"entity.hide", {}, {}, "eye-off"}, {"entity.isolate"}, {"entity.unhide", {}, {}, "eye"}});
    menu.section({{"entity.lock", {}, {}, "lock"}, {"entity.unlock", {}, {}, "unlock"}});
    menu.section({{.command = "layer.assign",
                   .title = text("Move to Layer by Name"),
                   .icon = "layers",
                   .asks = {"layer"}}});
    menu.liveSubmenu(text("Move to Layer"), fillLayerChoices);
    menu.restOf("entity", {"entity.set", "entity.merge", "entity.separate", "entity.mirror",
                           "entity.array", "entity.radial_array", "entity.apply_modifiers",
                           "entity.remove_modifiers", "entity.set_pivot", "entity.repeat_along"});
}

} // namespace bw
