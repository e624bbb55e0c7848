#include "core/commands/registry/Json.h"
#include "core/document/SceneSettings.h"
#include "core/level/check/Check.h"
#include "core/level/check/Remedy.h"
#include "viewport/panes/CameraMoves.h"
#include "viewport/walk/Playtest.h"

namespace bw {
namespace {

Error failedCheck(std::span<const Problem> problems)
{
    constexpr std::size_t MostNamed = 20;
    QStringList lines;
    for (const Problem& problem : problems.first(glm::min(problems.size(), MostNamed)))
        lines.append(problem.text);
    if (problems.size() == 1)
        return failure("The level has a problem. %1", lines.front());
    return failure("The level has %1 problems. %2", problems.size(), lines.join(' '));
}

QJsonArray problemsToJson(std::span<const Problem> problems, const Survey& survey)
{
    QJsonArray list;
    for (const Problem& problem : problems) {
        QJsonArray names;
        for (const EntityId id : problem.entities)
            names.append(survey.index().scene().entity(id).name);
        QJsonObject json{{"kind", ProblemKindNames.at(static_cast<std::size_t>(problem.kind))},
                         {"at", toJson(problem.at)},
                         {"entities", names},
                         {"text", problem.text},
                         {"measure", problem.measure}};
        if (const auto remedy = remedyFor(problem, survey))
            json["remedy"] = remedy->title;
        list.append(json);
    }
    return list;
}

Reply listProblems(LevelWatch& watch, const Arguments& given)
{
    const auto report = watch.now();
    if (!report)
        return report.error();
    const Findings& found = *(*report)->findings;
    if (given.flag("strict") && !found.problems.empty())
        return failedCheck(found.problems);
    const Survey& survey = *(*report)->survey;
    const auto& start = survey.start();
    const auto floor = start && start->spot
                           ? survey.world().floorUnder(start->at + Upward * survey.player().radius)
                           : std::nullopt;
    return QJsonObject{{"problems", problemsToJson(found.problems, survey)},
                       {"accepted", problemsToJson(found.accepted, survey)},
                       {"start", floor ? QJsonValue(toJson(floor->point)) : QJsonValue()}};
}

/// The problem that `number` names, with the report that holds it.
struct Numbered {
    LevelWatch::Report report;
    std::size_t place;
    const Problem* problem;
};

Result<Numbered> problemNumbered(LevelWatch& watch, const Arguments& given, bool accepted)
{
    const auto report = watch.now();
    if (!report)
        return report.error();
    const auto& problems = accepted ? (*report)->findings->accepted : (*report)->findings->problems;
    const auto number = static_cast<std::size_t>(given.integer("number"));
    if (number > problems.size())
        return accepted
                   ? failure("There is no accepted problem %1: the level has %2.", number,
                             problems.size())
                   : failure("There is no problem %1: the level has %2.", number, problems.size());
    return Numbered{*report, number - 1, &problems[number - 1]};
}

Reply frameProblem(const ToolContext& context, WalkMode& walk, LevelWatch& watch,
                   const Arguments& given)
{
    const auto found = problemNumbered(watch, given, given.flag("accepted"));
    if (!found)
        return found.error();
    const Problem& problem = *found->problem;
    const Survey& survey = *found->report->survey;
    const Vec2 level = inPlan(problem.seenFrom);
    const Vec2 back = glm::length(level) > 0.01 ? glm::normalize(level) * 2.5 : Vec2(1.2, 1.6);
    Vec3 way = onLevel(back) * survey.player().height + Upward * (2 * problem.seenFrom.y);
    if (problem.kind == ProblemKind::Sealed || problem.kind == ProblemKind::Trap)
        way *= 1 + std::sqrt(problem.measure) / glm::length(way);
    // As far back as the room allows.
    const Vec3 direction = glm::normalize(way);
    const auto wall = firstSolid(survey.index(), problem.at + direction * survey.player().radius,
                                 direction, glm::length(way));
    const double distance = wall ? wall->distance + 0.9 * survey.player().radius : glm::length(way);
    walk.stop(true);
    return context.commands.run(
        "view.set", cameraToJson({.eye = problem.at + direction * distance, .target = problem.at}));
}

Reply commitAccepted(Document& document, const QString& label,
                     std::vector<AcceptedProblem> accepted)
{
    Scene scene = document.scene();
    SceneSettings settings = scene.settings();
    settings.accepted = std::move(accepted);
    scene.setSettings(std::move(settings));
    document.commit(label, std::move(scene), document.selection());
    return done();
}

Reply acceptProblem(Document& document, LevelWatch& watch, const Arguments& given)
{
    const auto found = problemNumbered(watch, given, false);
    if (!found)
        return found.error();
    std::vector<AcceptedProblem> accepted = document.scene().settings().accepted;
    if (accepted.size() == AcceptedProblem::Most)
        return failure("A scene holds at most %1 accepted problems. Reopen some first.",
                       accepted.size());
    accepted.push_back(recordOf(*found->problem, document.scene()));
    return commitAccepted(document, text("Accept Problem"), std::move(accepted));
}

Reply reopenProblem(Document& document, LevelWatch& watch, const Arguments& given)
{
    const auto found = problemNumbered(watch, given, true);
    if (!found)
        return found.error();
    std::vector<AcceptedProblem> accepted = document.scene().settings().accepted;
    std::erase_if(accepted, [&](const AcceptedProblem& record) {
        return isRecordOf(record, *found->problem, document.scene());
    });
    return commitAccepted(document, text("Reopen Problem"), std::move(accepted));
}

Reply mendProblem(const ToolContext& context, LevelWatch& watch, const Arguments& given)
{
    const auto found = problemNumbered(watch, given, false);
    if (!found)
        return found.error();
    const auto remedy = remedyFor(*found->problem, *found->report->survey);
    if (!remedy)
        return failure("Problem %1 has no plain remedy. %2", found->place + 1,
                       found->problem->text);
    Document& document = context.document;
    if (remedy->subject != EntityId::None) {
        document.select(Selection::ofOne(ElementKind::Entity, remedy->subject));
        if (document.scene().locked(document.scene().entity(remedy->subject)))
            return failure("\"%1\" is locked. Unlock it first.",
                           document.scene().entity(remedy->subject).name);
    }
    if (remedy->solids.empty())
        return context.commands.run(remedy->command, remedy->arguments);
    Scene scene = document.scene();
    if (const Status room = scene.checkRoomFor(remedy->solids.size() + 1); !room)
        return room.error();
    const EntityId group =
        remedy->solids.size() > 1
            ? scene.add({.name = remedy->solids[0].name + 's', .layer = document.activeLayer()})
            : EntityId::None;
    EntityId made = group;
    for (Entity solid : remedy->solids) {
        solid.parent = group;
        solid.layer = document.activeLayer();
        made = std::min(made, scene.add(std::move(solid)));
    }
    QJsonObject reply{{"name", scene.entity(made).name}};
    document.commit(remedy->title, std::move(scene), Selection::ofOne(ElementKind::Entity, made));
    return reply;
}

} // namespace

void addProblemCommands(const ToolContext& context, WalkMode& walk, LevelWatch& watch)
{
    CommandRegistry& registry = context.commands;
    const Argument number = arg::integer("number").atLeast(1);
    // The numbers change with each edit.
    const Traits once{.adjustable = false, .repeatable = false};
    registry.addQuery({.name = "level.check",
                       .title = text("List the Level's Problems"),
                       .arguments = {arg::flag("strict").byDefault(false)},
                       .run = with(listProblems, watch)});
    registry.addQuery({.name = "level.frame",
                       .title = text("Frame a Problem"),
                       .arguments = {number, arg::flag("accepted").byDefault(false)},
                       .run = with(frameProblem, context, walk, watch)});
    registry.add({.name = "level.accept",
                  .title = text("Accept a Problem"),
                  .arguments = {number},
                  .run = with(acceptProblem, context.document, watch),
                  .traits = once});
    registry.add({.name = "level.reopen",
                  .title = text("Reopen an Accepted Problem"),
                  .arguments = {number},
                  .run = with(reopenProblem, context.document, watch),
                  .traits = once});
    registry.add({.name = "level.fix",
                  .title = text("Apply a Problem's Remedy"),
                  .arguments = {number},
                  .run = with(mendProblem, context, watch),
                  .traits = once});
}

} // namespace bw
