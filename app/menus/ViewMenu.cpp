#include "app/menus/MenuBuilder.h"
#include "app/menus/Menus.h"
#include "core/document/SceneSettings.h"
#include "viewport/shell/Shell.h"

namespace bw {
namespace {

Entry viewSwitch(const QString& what, const QString& title, const QString& icon = {})
{
    return {"view.toggle", {{"what", what}}, title, icon};
}

void fillSides(MenuBuilder& menu)
{
    const auto from = [](const QString& side, const QString& title) {
        return Entry{"view.axis", {{"side", side}}, title};
    };
    menu.section({from("top", text("Top View")), from("bottom", text("Bottom View")),
                  from("front", text("Front View")), from("back", text("Back View")),
                  from("left", text("Left View")), from("right", text("Right View"))});
}

Entry bookmarkEntry()
{
    return {.command = "view.bookmark",
            .title = text("Bookmark This View"),
            .icon = "bookmark",
            .asks = {"name"}};
}

void fillUnits(MenuBuilder& menu)
{
    const auto in = [](const QString& units, const QString& title) {
        return Entry{"scene.units", {{"units", units}}, title};
    };
    menu.section({in("m", text("Metres")), in("cm", text("Centimetres")),
                  in("mm", text("Millimetres")), in("ft", text("Feet")), in("in", text("Inches"))});
}

void fillGuides(MenuBuilder& menu)
{
    menu.section({{"tool.set", {{"tool", "guide"}}, text("Guide"), "guide"},
                  viewSwitch("guides", text("Show Guides")),
                  {"guide.clear"}});
    menu.section({viewSwitch("rulers", text("Show Rulers")), {"ruler.set"}});
}

void fillShown(MenuBuilder& menu)
{
    menu.section({viewSwitch("grid", text("Show Grid")), viewSwitch("edges", text("Show Edges")),
                  viewSwitch("sun", text("Show the Sun's Shadows")),
                  viewSwitch("shadows", text("Show Soft Shadows"))});
    menu.section({viewSwitch("contours", text("Show Contour Lines")),
                  viewSwitch("slopes", text("Tint Slopes Too Steep to Climb"))});
    menu.section({viewSwitch("dimensions", text("Show Dimensions"), "dimensions"),
                  viewSwitch("checker", text("Show Metre Checker")),
                  viewSwitch("figure", text("Show Human Figure"), "figure")});
    menu.section({viewSwitch("handles", text("Show Shape Handles")),
                  viewSwitch("cube", text("Show View Cube")),
                  viewSwitch("ids", text("Show Id Buffer"))});
}

void fillStoreys(MenuBuilder& menu)
{
    menu.section({{"view.storey", {{"way", "up"}}, text("Storey Above"), "up"},
                  {"view.storey", {{"way", "down"}}, text("Storey Below"), "down"},
                  {.command = "view.elevation", .asks = {"elevation", "height"}}});
    menu.section({viewSwitch("drafting", text("Top View Draws at the Elevation")),
                  viewSwitch("height_tint", text("Tint by Height")),
                  viewSwitch("height_labels", text("Show Floor Heights")),
                  viewSwitch("filled_section", text("Fill Sections")),
                  viewSwitch("floor_grid", text("Show Grid on Floors"))});
}

void addBookmarks(MenuBuilder& menu, const QString& command)
{
    for (const Bookmark& bookmark : menu.shell().document().scene().settings().bookmarks)
        menu.add({command, {{"name", bookmark.name}}, bookmark.name});
}

} // namespace

void fillBookmarkMenu(MenuBuilder& menu)
{
    const bool any = !menu.shell().document().scene().settings().bookmarks.empty();
    addBookmarks(menu, "view.recall");
    menu.section({bookmarkEntry()});
    if (any)
        menu.submenu(text("Remove"), [](MenuBuilder& list) { addBookmarks(list, "view.forget"); });
}

void fillViewMenu(MenuBuilder& menu)
{
    menu.section({{"view.frame", {}, text("Frame Selection"), "frame"},
                  {"view.frame", {{"of", "all"}}, text("Frame All")}});
    menu.submenu(text("Look From"), fillSides);
    menu.submenu(text("Storeys"), fillStoreys);
    menu.add(bookmarkEntry());
    menu.liveSubmenu(text("Bookmarks"), fillBookmarkMenu);
    menu.section({viewSwitch("orthographic", text("Orthographic")),
                  viewSwitch("section", text("Section: Cut Away Above a Height"), "section"),
                  {"pointer.lock"}});
    menu.section({{"view.layout", {{"panes", 1}}, text("One Pane"), "layout-1"},
                  {"view.layout", {{"panes", 2}}, text("Two Panes"), "layout-2"},
                  {"view.layout", {{"panes", 4}}, text("Four Panes"), "layout-4"}});
    menu.section({viewSwitch("wireframe", text("Wireframe")), viewSwitch("clay", text("Clay"))});
    menu.submenu(text("Show"), fillShown);
    menu.section({{"tool.set", {{"tool", "ruler"}}, text("Ruler"), "ruler"}});
    menu.submenu(text("Guides and Rulers"), fillGuides);
    menu.submenu(text("Units"), fillUnits);
}

} // namespace bw
