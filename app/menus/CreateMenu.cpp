#include "app/menus/MenuBuilder.h"
#include "app/menus/Menus.h"
#include "core/document/Marker.h"
#include "core/shapes/ShapeKinds.h"

namespace bw {
namespace {

void fillMarkerMenu(MenuBuilder& menu)
{
    for (const char* kind : MarkerKindNames)
        menu.add({"tool.set",
                  {{"tool", "marker"}, {"options", QJsonObject{{"kind", kind}}}},
                  titleOf(*markerKindNamed(kind)),
                  "marker"});
}

Entry shapeEntry(const QString& name)
{
    return {"tool.set",
            {{"tool", "draw"}, {"options", QJsonObject{{"shape", name}}}},
            text(findShapeKind(name)->title),
            "shape-" + name};
}

Entry coverEntry(bool high)
{
    return {"tool.set",
            {{"tool", "draw"}, {"options", QJsonObject{{"shape", "cover"}, {"high", high}}}},
            high ? text("High Cover") : text("Low Cover"),
            high ? "shape-high_cover" : "shape-cover"};
}

Entry spaceEntry(const char* form, const QString& title)
{
    return {
        "tool.set", {{"tool", "space"}, {"options", QJsonObject{{"form", form}}}}, title, "space"};
}

void fillTerrainMenu(MenuBuilder& menu)
{
    menu.section({{"terrain.start", {}, {}, "terrain"},
                  {"tool.set", {{"tool", "terrain"}}, text("Terrain Brush"), "terrain"}});
    menu.section({{"terrain.import", {}, text("Open Height Map…")},
                  {"terrain.export", {}, text("Export Height Map…")}});
}

void fillPieceMenu(MenuBuilder& menu)
{
    menu.section({shapeEntry("roof"), shapeEntry("curved_ramp"), shapeEntry("ladder")});
    menu.section({shapeEntry("railing"), {"shape.railing", {}, {}, "shape-railing"}});
    menu.section({coverEntry(false), coverEntry(true)});
    menu.section({shapeEntry("figure"), shapeEntry("car")});
}

} // namespace

void fillShapeMenu(MenuBuilder& menu)
{
    const QList<QStringList> groups{{"box", "room", "wall", "outline", "plane"},
                                    {"stairs", "curved_stairs", "ramp", "door_frame", "arch"},
                                    {"cylinder", "cone", "sphere", "capsule", "torus", "pipe"}};
    for (const QStringList& group : groups) {
        menu.section({});
        for (const QString& name : group)
            menu.add(shapeEntry(name));
    }
    menu.section({shapeEntry("lathe"), shapeEntry("sweep"), shapeEntry("corridor")});
    menu.submenu(text("Pieces"), fillPieceMenu);
}

void fillCreateMenu(MenuBuilder& menu)
{
    menu.section({spaceEntry("box", text("Box Space")),
                  spaceEntry("outline", text("Outline Space")),
                  spaceEntry("corridor", text("Corridor Space")),
                  {"space.make"}});
    menu.section({{"tool.set", {{"tool", "opening"}}, text("Door or Window"), "opening"}});
    menu.submenu(text("Shape"), fillShapeMenu);
    menu.add({"tool.set", {{"tool", "stamp"}}, text("Stamp"), "stamp"});
    menu.submenu(text("Marker"), fillMarkerMenu);
    menu.section({});
    menu.submenu(text("Terrain"), fillTerrainMenu);
    menu.add({"mesh.pick_trace", {}, text("Trace Edges")});
    menu.section({{"image.add", {}, text("Reference Picture…"), "picture"}, {"image.calibrate"}});
}

} // namespace bw
