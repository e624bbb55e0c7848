#include "app/menus/MenuBuilder.h"
#include "app/menus/Menus.h"
#include "viewport/shell/Shell.h"

namespace bw {
namespace {

Entry draggedEntry(const QString& operation, const QString& title, const QString& icon = {})
{
    return {"mesh.drag", {{"operation", operation}}, title, icon};
}

Entry singlyDraggedEntry(const QString& operation, const QString& title)
{
    return {"mesh.drag",
            {{"operation", operation}, {"settings", QJsonObject{{"individual", true}}}},
            title};
}

Entry extrudeEntry()
{
    return draggedEntry("extrude", text("Extrude"), "extrude");
}

Entry insetEntry()
{
    return draggedEntry("inset", text("Inset"), "inset");
}

Entry bevelEntry()
{
    return draggedEntry("bevel", text("Bevel"), "bevel");
}

Entry slideEntry()
{
    return draggedEntry("slide", text("Slide"));
}

Entry modellingToolEntry(const QString& tool, const QString& title)
{
    return {"tool.set", {{"tool", tool}}, title, tool};
}

void fillFaceOperations(MenuBuilder& menu)
{
    menu.section({singlyDraggedEntry("extrude", text("Extrude Each Face")),
                  singlyDraggedEntry("inset", text("Inset Each Face")),
                  draggedEntry("push_pull", text("Push or Pull")),
                  draggedEntry("thicken", text("Give Thickness"))});
    menu.section({{"mesh.bridge"}, {"mesh.subdivide"}, {"mesh.triangulate"}, {"mesh.join_quads"}});
    menu.section({{"mesh.flip"}, {"mesh.make_planar"}, {"mesh.detach"}});
}

void fillEdgeOperations(MenuBuilder& menu)
{
    menu.section({slideEntry(), {"mesh.loop_cut", {}, text("Loop Cut Across the Selection")}});
    menu.section({{"mesh.bridge"}, {"mesh.fill"}, {"mesh.connect"}});
    menu.section({{"mesh.split"}, {"mesh.collapse"}});
}

void fillVertexOperations(MenuBuilder& menu)
{
    menu.section({draggedEntry("weld_to", text("Weld onto a Vertex")),
                  {"mesh.weld_to", {}, text("Weld at the Centre")},
                  {"mesh.weld"}});
    menu.section({slideEntry(), {"mesh.connect"}, {"mesh.snap_to_current_grid"}});
}

void fillDeformers(MenuBuilder& menu)
{
    menu.section({draggedEntry("bend", text("Bend")), draggedEntry("taper", text("Taper")),
                  draggedEntry("shear", text("Shear"))});
    menu.section({{"mesh.smooth"}, {"mesh.relax"}, {"mesh.randomise"}, {"mesh.to_circle"}});
    menu.section({{"mesh.flatten", {}, text("Flatten to a Plane")}});
    for (const QString axis : {"x", "y", "z"})
        menu.add({"mesh.flatten", {{"axis", axis}}, text("Flatten Along %1", axis.toUpper())});
}

Entry repeatEntry(const QString& command, QJsonObject arguments = {}, const QString& title = {})
{
    arguments.insert("add", true);
    arguments.insert("markers", true);
    return {command, arguments, title};
}

void fillSymmetries(MenuBuilder& menu)
{
    const auto towards = [](const QJsonArray& normal, const QString& title) {
        return Entry{"mesh.symmetrise", {{"normal", normal}}, title};
    };
    menu.section({towards({1, 0, 0}, text("Symmetrise −X to +X")),
                  towards({-1, 0, 0}, text("Symmetrise +X to −X")),
                  towards({0, 0, 1}, text("Symmetrise −Z to +Z")),
                  towards({0, 0, -1}, text("Symmetrise +Z to −Z"))});
}

void fillRepeats(MenuBuilder& menu)
{
    const auto mirror = [](const QJsonArray& normal, const QString& title, QJsonObject more = {}) {
        more.insert("normal", normal);
        return repeatEntry("entity.mirror", more, title);
    };
    const QJsonObject atOrigin{{"point", QJsonArray{0, 0, 0}}, {"fixed", true}};
    const QJsonObject bisect{{"bisect", true}};
    menu.section({repeatEntry("entity.mirror", {}, text("Mirror at a Face, or Along X")),
                  mirror({0, 1, 0}, text("Mirror Along Y")),
                  mirror({0, 0, 1}, text("Mirror Along Z")),
                  mirror({1, 0, 0}, text("Mirror at X = 0"), atOrigin),
                  mirror({0, 0, 1}, text("Mirror at Z = 0"), atOrigin)});
    menu.section({mirror({1, 0, 0}, text("Bisect and Mirror Along X"), bisect),
                  mirror({0, 0, 1}, text("Bisect and Mirror Along Z"), bisect)});
    menu.submenu(text("Symmetrise"), fillSymmetries);
    menu.section({repeatEntry("entity.array"),
                  repeatEntry("entity.array", {{"butt", true}}, text("Array, End to End")),
                  repeatEntry("entity.radial_array")});
    menu.section({{"entity.repeat_along", {}, {}, "repeat_along"}, {"row.release"}});
    menu.section({{"entity.apply_modifiers"}, {"entity.remove_modifiers"}});
}

void fillPivots(MenuBuilder& menu)
{
    menu.section({{"entity.set_pivot", {}, text("Pivot to the Centre")},
                  {"entity.set_pivot", {{"to", "bottom"}}, text("Pivot to the Bottom")},
                  {"entity.set_pivot", {{"to", "corner"}}, text("Pivot to the Low Corner")}});
}

} // namespace

void fillMeshMenu(MenuBuilder& menu)
{
    menu.section({extrudeEntry(), insetEntry(), bevelEntry()});
    menu.section({modellingToolEntry("push_pull", text("Push and Pull")),
                  modellingToolEntry("loop_cut", text("Loop Cut")),
                  modellingToolEntry("knife", text("Knife"))});
    menu.section({});
    menu.submenu(text("Faces"), fillFaceOperations);
    menu.submenu(text("Edges"), fillEdgeOperations);
    menu.submenu(text("Vertices"), fillVertexOperations);
    menu.submenu(text("Deform"), fillDeformers);
    menu.add({"mesh.dissolve"});
    menu.section({{"entity.merge"}, {"entity.separate"}});
    menu.submenu(text("Mirror and Array"), fillRepeats);
    menu.submenu(text("Set Pivot"), fillPivots);
    menu.section({{"mesh.show_check", {}, {}, "warning"},
                  {"select.problems"},
                  {"mesh.repair"},
                  {"mesh.resolve"}});
}

void addMeshChoices(MenuBuilder& menu)
{
    const Selection& selection = menu.shell().document().selection();
    if (selection.empty())
        return;
    switch (selection.kind()) {
    case ElementKind::Face:
        menu.section({extrudeEntry(), insetEntry(), bevelEntry()});
        menu.submenu(text("Faces"), fillFaceOperations);
        break;
    case ElementKind::Edge:
        menu.section({bevelEntry(), extrudeEntry()});
        menu.add({"shape.railing", {}, {}, "shape-railing"});
        menu.submenu(text("Edges"), fillEdgeOperations);
        break;
    case ElementKind::Vertex:
        menu.section({bevelEntry(), extrudeEntry()});
        menu.submenu(text("Vertices"), fillVertexOperations);
        break;
    case ElementKind::Entity:
        menu.section({{"entity.merge"}});
        menu.submenu(text("Mirror and Array"), fillRepeats);
        menu.submenu(text("Deform"), fillDeformers);
        return;
    }
    menu.submenu(text("Deform"), fillDeformers);
    menu.add({"mesh.dissolve"});
    menu.add({"edit.delete", {}, {}, "delete"});
}

} // namespace bw
