#include "viewport/tools/modelling/ModellingCommands.h"

#include "core/commands/targets/Targets.h"
#include "viewport/tools/modelling/MeshDrag.h"
#include "viewport/tools/modelling/ProblemMarks.h"
#include "viewport/tools/modelling/TraceGesture.h"

namespace bw {
namespace {

using BeginDrag = void (*)(const ToolContext&, const DragRequest&);

const std::map<QString, BeginDrag>& draggedOperations()
{
    static const std::map<QString, BeginDrag> operations{
        {"extrude", beginLift}, {"push_pull", beginLift}, {"thicken", beginLift},
        {"inset", beginWidth},  {"bevel", beginWidth},    {"slide", beginSlide},
        {"weld_to", beginWeld}, {"bend", beginWarp},      {"shear", beginWarp},
        {"taper", beginWarp}};
    return operations;
}

Reply dragOperation(const ToolContext& context, const Arguments& given)
{
    const DragRequest request{"mesh." + given.text("operation"), given.object("settings")};
    if (const auto checked = context.commands.check(request.command, request.arguments); !checked)
        return checked.error();
    if (context.document.selection().empty())
        return failure("Nothing is selected. Select faces, edges or vertices first.");
    context.tools.abandon();
    draggedOperations().at(given.text("operation"))(context, request);
    return done();
}

Reply snapToGridInUse(const ToolContext& context, const Arguments& /*given*/)
{
    const double grid = context.snapping.settings().grid;
    if (grid == 0)
        return failure("The grid is off. Turn it on, or give mesh.snap_to_grid a step.");
    return context.commands.run("mesh.snap_to_grid", {{"grid", grid}});
}

void addCheckSwitch(const ToolContext& context)
{
    struct Check {
        explicit Check(const Document& document) : marks(document) {}

        ProblemMarks marks;
        Connection shown;
    };
    const auto check = std::make_shared<Check>(context.document);
    context.commands.addQuery(
        {.name = "mesh.show_check",
         .title = text("Show Mesh Problems"),
         .arguments = {arg::flag("on").optional()},
         .run = [&context, check](const Arguments& given) -> Reply {
             const bool on = given.has("on") ? given.flag("on") : !check->shown;
             check->shown = on ? context.controls.add(check->marks) : nullptr;
             context.shell.refresh();
             return QJsonObject{{"on", on}};
         },
         .checked = [check](const QJsonObject&) { return check->shown != nullptr; }});
}

} // namespace

void addModellingCommands(const ToolContext& context)
{
    QStringList names;
    for (const auto& operation : draggedOperations())
        names.append(operation.first);
    // Neither is recorded: the command that each ends in is.
    context.commands.addQuery(
        {.name = "mesh.drag",
         .title = text("Drag a Mesh Operation"),
         .arguments = {arg::choice("operation", names), arg::object("settings").optional()},
         .run = with(dragOperation, context),
         .enabled = whileSelecting(context.document)});
    context.commands.addQuery({.name = "mesh.snap_to_current_grid",
                               .title = text("Snap Vertices to the Grid"),
                               .run = with(snapToGridInUse, context),
                               .enabled = whileSelecting(context.document)});
    context.commands.addQuery({.name = "mesh.pick_trace",
                               .title = text("Trace Edges by Clicks"),
                               .run = [&context](const Arguments&) {
                                   beginTrace(context);
                                   return done();
                               }});
    addCheckSwitch(context);
}

} // namespace bw
