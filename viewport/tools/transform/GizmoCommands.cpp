#include "core/commands/registry/Json.h"
#include "core/commands/targets/Carrying.h"
#include "core/commands/targets/Targets.h"
#include "core/math/Rounding.h"
#include "core/transform/Extent.h"
#include "viewport/tools/transform/PointPairs.h"
#include "viewport/tools/transform/TransformGesture.h"
#include "viewport/tools/transform/TransformTool.h"

// What a key means here depends on the view and the grid. So these are not recorded themselves:
// each ends in a plain `transform.*` command, which is.

namespace bw {
namespace {

/// In metres, while the grid is off.
constexpr double UngriddedNudge = 0.01;

Error nothingToTransform()
{
    return failure("Nothing is selected. Select something first.");
}

QStringList kindWords()
{
    return {TransformKindNames.begin(), TransformKindNames.end()};
}

Reply grabSelection(const ToolContext& context, const Arguments& given)
{
    context.tools.abandon();
    const Selection& selection = context.document.selection();
    if (selection.empty())
        return nothingToTransform();
    TransformStart start{.modal = true,
                         .copy = given.has("copy"),
                         .linked = given.text("copy") == "linked",
                         .facingView = given.text("plane") == "view"};
    if (start.copy && selection.kind() != ElementKind::Entity) {
        if (start.linked || selection.kind() != ElementKind::Face)
            return failure("Only entities and faces can be grabbed as a copy, and only entities "
                           "as a linked one.");
        start.prelude = {"entity.duplicate"};
    }
    if (given.flag("extrude"))
        start.prelude = extrusionInPlace();
    if (given.flag("base"))
        chooseBasePoint(context, start);
    else
        beginTransform(context, static_cast<TransformKind>(kindWords().indexOf(given.text("to"))),
                       start);
    return done();
}

/// The axis of the grid that runs most nearly along `direction`, leaving out those of `taken`.
Vec3 nearestAxis(const Mat3& axes, const Vec3& direction, std::initializer_list<Vec3> taken = {})
{
    Vec3 best(0);
    for (int axis = 0; axis < 3; ++axis) {
        const auto isIt = [&](const Vec3& one) {
            return std::abs(glm::dot(one, axes[axis])) > 0.5;
        };
        const double along = glm::dot(axes[axis], direction);
        if (std::ranges::none_of(taken, isIt) && std::abs(along) >= glm::dot(best, direction))
            best = along < 0 ? -axes[axis] : axes[axis];
    }
    return best;
}

/// Right, ahead and up as the arrow keys mean them. In an orthographic view along an axis, ahead is
/// up the pane, and up is towards the eye.
Mat3 arrowAxes(const ToolContext& context)
{
    const View& view = context.panes.activeView();
    const Projector projector(view);
    const Mat3& axes = context.workPlane.grid().axes;
    const Vec3 right = glm::normalize(projector.toWorld({1, 0, 0}) - projector.toWorld(Vec3(0)));
    const bool flat = view.camera.orthographic && axisAlong(projector.forward());
    const Vec3 up = nearestAxis(axes, flat ? -projector.forward() : Vec3(0, 1, 0));
    const Vec3 across = nearestAxis(axes, right, {up});
    return {across, glm::cross(up, across), up};
}

Reply nudgeSelection(const ToolContext& context, const Arguments& given)
{
    context.tools.abandon();
    const auto way = static_cast<int>(
        QStringList{"right", "left", "ahead", "back", "up", "down"}.indexOf(given.text("way")));
    const double grid = context.snapping.settings().grid;
    const double step = (grid > 0 ? grid : UngriddedNudge) * (way % 2 == 0 ? 1 : -1);
    return context.commands.run("transform.move",
                                {{"by", toJson(arrowAxes(context)[way / 2] * step + 0.0)}});
}

/// Quarter turns that keep what is on the grid there. Several in a row share one pivot, so that
/// four of them come back to the start.
class QuarterTurns {
public:
    explicit QuarterTurns(const ToolContext& context) : m_context(context) {}

    Reply operator()(const Arguments& given)
    {
        m_context.tools.abandon();
        const Document& document = m_context.document;
        if (document.selection().empty())
            return nothingToTransform();
        QJsonObject arguments = gizmoFrameOf(m_context).pivotArguments;
        const Vec3 axis = arrowAxes(m_context)[2];
        if (arguments.isEmpty()) {
            if (m_after != std::pair(document.scene().stamp(), document.selection().stamp()))
                m_pivot = pivotOnGrid(axis);
            arguments.insert("pivot", toJson(m_pivot));
        }
        arguments.insert("axis", toJson(axis));
        arguments.insert("angle", given.text("way") == "left" ? 90 : -90);
        Reply reply = m_context.commands.run("transform.rotate", arguments);
        m_after = {document.scene().stamp(), document.selection().stamp()};
        return reply;
    }

private:
    Vec3 pivotOnGrid(const Vec3& axis) const
    {
        const Vec3 middle = gizmoFrameOf(m_context).pivot;
        const GridFrame& grid = m_context.workPlane.grid();
        const double step = m_context.snapping.settings().grid;
        // The middle serves if a turn about it takes one crossing of the grid onto another.
        const Vec3 turned = middle + rotationAbout(axis, 90) * (grid.origin - middle);
        const bool serves = glm::distance(grid.nearest(turned, step, axis), turned) < 1e-9;
        return serves ? middle : grid.nearest(middle, step, axis);
    }

    const ToolContext& m_context;
    Vec3 m_pivot{0};
    std::pair<Stamp, Stamp> m_after;
};

Reply placePivot(const ToolContext& context, const Arguments& given)
{
    SnapSettings corners = context.snapping.settings();
    corners.vertex = corners.midpoint = true;
    const auto snap = context.snapping.point(corners);
    const Document& document = context.document;
    Vec3 at = given.point("at");
    if (!given.has("at") && snap)
        at = snap->point;
    else if (!given.has("at") && !document.selection().empty())
        at = middleOf(selectionBounds(document.scene(), document.selection()));
    else if (!given.has("at"))
        return failure("There is no place for the pivot. Point at one, or select something.");
    const QString tool =
        kindWords().contains(context.tools.name()) ? context.tools.name() : "rotate";
    return context.commands.run(
        "tool.set",
        {{"tool", tool}, {"options", QJsonObject{{"pivot", "placed"}, {"at", toJson(at)}}}});
}

void addCarrySwitch(const ToolContext& context)
{
    const auto on = std::make_shared<bool>(false);
    context.commands.add({.name = "transform.carry",
                          .title = text("Rooms Carry Their Contents"),
                          .arguments = {arg::flag("on").optional()},
                          .run = [&context, on](const Arguments& given) -> Reply {
                              *on = given.has("on") ? given.flag("on") : !*on;
                              context.commands.setDefault(ContentsFlag, *on);
                              context.shell.refresh();
                              return QJsonObject{{"on", *on}};
                          },
                          .checked = [on](const QJsonObject&) { return *on; },
                          .traits = ViewTraits});
}

} // namespace

void addGizmoCommands(const ToolContext& context)
{
    CommandRegistry& registry = context.commands;
    addCarrySwitch(context);
    const auto selecting = whileSelecting(context.document);
    registry.addQuery({.name = "transform.grab",
                       .title = text("Grab"),
                       .arguments = {arg::choice("to", kindWords()).byDefault("move"),
                                     arg::choice("copy", {"plain", "linked"}).optional(),
                                     arg::choice("plane", {"ground", "view"}).optional(),
                                     arg::flag("base").optional(), arg::flag("extrude").optional()},
                       .run = with(grabSelection, context),
                       .enabled = selecting});
    registry.addQuery(
        {.name = "transform.nudge",
         .title = text("Nudge"),
         .arguments = {arg::choice("way", {"left", "right", "ahead", "back", "up", "down"})},
         .run = with(nudgeSelection, context),
         .enabled = selecting});
    registry.addQuery({.name = "transform.turn",
                       .title = text("Turn by 90°"),
                       .arguments = {arg::choice("way", {"left", "right"})},
                       .run = QuarterTurns(context),
                       .enabled = selecting});
    registry.addQuery({.name = "transform.pick_meet",
                       .title = text("Turn to Meet a Surface"),
                       .run = [&context](const Arguments&) -> Reply {
                           if (context.document.selection().empty())
                               return nothingToTransform();
                           chooseFacesToMeet(context);
                           return done();
                       },
                       .enabled = selecting});
    registry.addQuery({.name = "transform.pivot",
                       .title = text("Place Pivot"),
                       .arguments = {arg::point("at").optional()},
                       .run = with(placePivot, context)});
}

} // namespace bw
