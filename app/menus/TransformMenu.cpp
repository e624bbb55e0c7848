#include "app/menus/MenuBuilder.h"
#include "app/menus/Menus.h"
#include "core/base/Text.h"

namespace bw {
namespace {

Entry askingFor(const QString& verb, const QStringList& asks)
{
    return {.command = "transform." + verb, .asks = asks};
}

void fillGrabs(MenuBuilder& menu)
{
    menu.section({{"transform.grab", {}, text("Grab and Move")},
                  {"transform.grab", {{"to", "rotate"}}, text("Grab and Rotate")},
                  {"transform.grab", {{"to", "scale"}}, text("Grab and Scale")}});
    menu.section({{"transform.grab", {{"base", true}}, text("Move from a Base Point")},
                  {"transform.grab", {{"plane", "view"}}, text("Move in the View's Plane")}});
    menu.section({{"transform.grab", {{"copy", "plain"}}, text("Grab a Copy")},
                  {"transform.grab", {{"copy", "linked"}}, text("Grab a Linked Copy")}});
}

void fillByNumbers(MenuBuilder& menu)
{
    menu.section({askingFor("move", {"by", "space"}),
                  askingFor("rotate", {"axis", "angle", "around", "space", "individual"}),
                  askingFor("scale", {"by", "around", "space", "individual"}),
                  askingFor("resize", {"side", "by", "space"}),
                  askingFor("set", {"position", "rotation", "scale", "size"})});
}

void fillNudges(MenuBuilder& menu)
{
    menu.section({{"transform.nudge", {{"way", "left"}}, text("Nudge Left")},
                  {"transform.nudge", {{"way", "right"}}, text("Nudge Right")},
                  {"transform.nudge", {{"way", "ahead"}}, text("Nudge Ahead")},
                  {"transform.nudge", {{"way", "back"}}, text("Nudge Back")},
                  {"transform.nudge", {{"way", "up"}}, text("Nudge Up")},
                  {"transform.nudge", {{"way", "down"}}, text("Nudge Down")}});
}

void fillFlips(MenuBuilder& menu)
{
    for (const QString axis : {"x", "y", "z"})
        menu.add({"transform.flip", {{"axis", axis}}, text("Flip Along %1", axis.toUpper())});
    menu.section({askingFor("flip", {"axis", "around", "space", "individual"})});
}

} // namespace

void fillTransformMenu(MenuBuilder& menu)
{
    menu.section({{"tool.set", {{"tool", "move"}}, text("Move Tool"), "move"},
                  {"tool.set", {{"tool", "rotate"}}, text("Rotate Tool"), "rotate"},
                  {"tool.set", {{"tool", "scale"}}, text("Scale Tool"), "scale"},
                  {"tool.set", {{"tool", "stretch"}}, text("Stretch Tool"), "stretch"},
                  {"transform.pivot"},
                  {"transform.soft"}});
    menu.section({{.command = "transform.carry", .icon = "carry"}});
    menu.submenu(text("Grab"), fillGrabs);
    menu.submenu(text("By Numbers"), fillByNumbers);
    menu.section({{"transform.turn", {{"way", "left"}}, text("Turn Left by 90°")},
                  {"transform.turn", {{"way", "right"}}, text("Turn Right by 90°")}});
    menu.submenu(text("Nudge"), fillNudges);
    menu.submenu(text("Flip"), fillFlips);
    menu.section({askingFor("align", {"axis", "side", "to"}),
                  askingFor("distribute", {"axis", "gap"}),
                  {"transform.drop"},
                  {"shape.drape"},
                  {"transform.pick_meet"}});
    menu.restOf("transform", {"transform.meet"});
    menu.submenu(text("Snapping"), fillSnapMenu);
    fillWorkPlaneMenu(menu);
}

} // namespace bw
