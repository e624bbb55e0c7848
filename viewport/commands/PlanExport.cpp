#include "viewport/commands/PlanExport.h"

#include "core/base/Progress.h"
#include "core/base/TypedValue.h"
#include "core/commands/registry/Json.h"
#include "core/document/SceneSettings.h"
#include "viewport/panes/Panes.h"
#include "viewport/plans/PlanFile.h"
#include "viewport/shell/Shell.h"
#include "viewport/tools/ToolContext.h"
#include "viewport/walk/LevelMarks.h"

#include <QFileInfo>

#include <QJsonArray>
#include <algorithm>
#include <functional>

namespace bw {
namespace {

std::vector<Vec3> pointsIn(const QJsonValue& holder)
{
    const QJsonArray list = holder["points"].toArray();
    std::vector<Vec3> points;
    points.reserve(list.size());
    for (const auto& point : list)
        points.push_back(pointFrom(point));
    return points;
}

void addRulersTo(Storey& storey, CommandRegistry& commands)
{
    const QJsonArray rulers = commands.run("ruler.list")->value("rulers").toArray();
    for (const auto& ruler : rulers)
        if (std::vector<Vec3> points = pointsIn(ruler);
            std::ranges::any_of(points, [&](const Vec3& point) { return storey.holds(point.y); }))
            storey.rulers.push_back(std::move(points));
}

/// Returns a warning, or nothing.
QString addRouteTo(Storey& storey, const ToolContext& context, const PathEnds& ends)
{
    const Reply route =
        context.commands.run("level.path", {{"from", toJson(ends.from)}, {"to", toJson(ends.to)}});
    if (!route || !route->value("reachable").toBool())
        return text("The route is left out, since there is no way to walk it.");
    storey.route = pointsIn(*route);
    storey.routeWords = text("%1, %2 s",
                             formatLength(std::round(route->value("length").toDouble() * 10) / 10,
                                          context.document.scene().settings().units),
                             formatNumber(route->value("seconds").toDouble(), 1));
    return {};
}

double heightOfPlan(const ToolContext& context, const QJsonObject& given)
{
    if (given.contains("height"))
        return given["height"].toDouble();
    const double section = context.panes.activeView().section;
    return section != Infinity ? section : usualPlanHeight(context.document.scene());
}

/// What is left out.
QJsonObject usualPlanArguments(const ToolContext& context, const QJsonObject& given)
{
    return {{"height", heightOfPlan(context, given)},
            {"title", QFileInfo(context.document.path()).completeBaseName()}};
}

Reply exportPlan(const ToolContext& context, const LevelMarks& marks, const Arguments& given)
{
    const QString path = given.text("path");
    if (const Status known = checkPlanPath(path); !known)
        return known.error();
    const Scene scene = context.document.scene();
    const double height = heightOfPlan(context, given.json());
    const auto aside = [&](const std::function<void()>& job) {
        Progress progress;
        progress.markOpaque();
        context.shell.host().runLong(text("Drawing %1", QFileInfo(path).fileName()), progress, job);
    };

    Storey storey;
    aside([&] { storey = storeyAt(scene, height); });
    if (storey.surfaces.empty() && storey.walls.empty())
        return failure("Nothing is shown at or just below a height of %1. Give another \"height\".",
                       formatLength(height, scene.settings().units));
    addRulersTo(storey, context.commands);
    QStringList warnings;
    if (const auto& ends = marks.shown().path)
        warnings << addRouteTo(storey, context, *ends);
    warnings.removeAll(QString());

    const PlanCaption caption{given.has("title")
                                  ? given.text("title")
                                  : QFileInfo(context.document.path()).completeBaseName(),
                              scene.settings().units};
    Status written;
    aside([&] { written = writePlan(storey, caption, path); });
    if (!written)
        return written.error();
    return QJsonObject{{"height", height},
                       {"scale", PlanSheet(storey).scale()},
                       {"warnings", QJsonArray::fromStringList(warnings)}};
}

} // namespace

void addPlanExport(const ToolContext& context, const LevelMarks& marks)
{
    context.commands.add({.name = "plan.export",
                          .title = text("Export Plan"),
                          .arguments = {arg::path("path"), arg::length("height").optional(),
                                        arg::text("title").optional()},
                          .run = with(exportPlan, context, marks),
                          .implied = with(usualPlanArguments, context),
                          .traits = {.adjustable = false, .repeatable = false}});
}

} // namespace bw
