#include "core/commands/registry/Json.h"
#include "core/document/Marker.h"
#include "core/document/SceneSettings.h"
#include "core/level/InPlay.h"
#include "core/level/check/Check.h"
#include "core/level/check/SightLines.h"
#include "core/level/check/Teams.h"
#include "viewport/walk/Footholds.h"
#include "viewport/walk/LevelWords.h"
#include "viewport/walk/Playtest.h"
#include "viewport/walk/RouteGesture.h"

namespace bw {
namespace {

using Shown = LevelMarks::Shown;

template <class Field, class Owner, class Value>
void changeShown(LevelMarks& marks, Field Owner::*field, const Value& value)
{
    Shown shown = marks.shown();
    shown.*field = value;
    marks.show(shown);
}

/// Answers from the present level. A window goes on drawing, and offers to cancel.
Reply askLevel(const ToolContext& context, LevelWatch& watch,
               const std::function<QJsonObject(const LevelReport&, const Progress&)>& answer)
{
    const auto report = watch.now();
    if (!report)
        return report.error();
    Progress progress;
    progress.markEndless();
    QJsonObject reply;
    context.shell.host().runLong(text("Searching the level"), progress,
                                 [&] { reply = answer(**report, progress); });
    return progress.cancelled() ? Reply(failure("The search was cancelled.")) : reply;
}

QJsonObject legToJson(const Leg& leg)
{
    QJsonObject json{{"move", MoveNames.at(static_cast<std::size_t>(leg.move))},
                     {"to", toJson(leg.to)}};
    if (leg.aim != Vec2(0))
        json["aim"] = toJson(onLevel(leg.aim));
    if (leg.steer != Vec2(0))
        json["steer"] = toJson(onLevel(leg.steer));
    if (leg.run)
        json["run"] = true;
    if (leg.crouch)
        json["crouch"] = true;
    return json;
}

QJsonObject routeToJson(const std::optional<Route>& found)
{
    const Route route = found.value_or(Route());
    QJsonArray points = found ? QJsonArray({QJsonValue(toJson(route.from))}) : QJsonArray();
    QJsonArray legs;
    QJsonArray moves;
    for (const Leg& leg : route.legs) {
        points.append(toJson(leg.to));
        legs.append(legToJson(leg));
    }
    for (const Move move : route.moves)
        moves.append(MoveNames.at(static_cast<std::size_t>(move)));
    return {{"reachable", found.has_value()},
            {"length", route.length},
            {"seconds", route.seconds},
            {"points", points},
            {"legs", legs},
            {"moves", moves}};
}

Reply pathBetween(const ToolContext& context, Playtest& playtest, const Arguments& given)
{
    const PathEnds ends{given.point("from"), given.point("to")};
    if (given.flag("show"))
        changeShown(playtest.marks, &Shown::path, ends);
    return askLevel(context, playtest.watch,
                    [&](const LevelReport& report, const Progress& progress) {
                        return routeToJson(findRoute(*report.survey, ends.from, ends.to, progress));
                    });
}

Reply listRoutes(LevelWatch& watch, const Arguments& /*unused*/)
{
    const auto report = watch.now();
    if (!report)
        return report.error();
    const Scene& scene = (*report)->survey->index().scene();
    QJsonArray list;
    for (std::size_t at = 0; at < scene.settings().routes.size(); ++at) {
        const TimedRoute& timed = scene.settings().routes[at];
        QJsonObject json = routeToJson((*report)->findings->routes[at]);
        json["name"] = timed.name;
        json["from"] = toJson(placeOf(timed.from, scene));
        json["to"] = toJson(placeOf(timed.to, scene));
        json["least"] = timed.least;
        json["most"] = timed.most;
        list.append(json);
    }
    return QJsonObject{{"routes", list}};
}

QJsonObject claimToJson(const Survey& survey, const Territories& all, const Vec3& point)
{
    const Spot spot = survey.spotFor(point);
    const auto claim = spot ? all.claimOn(survey.floor(), spot) : Territories::Claim();
    if (claim.team == Territories::Nobody)
        return {{"first", QJsonValue()}};
    return {{"first", all.teams[claim.team].name}, {"seconds", claim.seconds}};
}

QJsonObject teamsToJson(const Survey& survey, const Territories& all, const Arguments& given)
{
    QJsonArray teams;
    QJsonArray meetings;
    QJsonArray places;
    for (const Territories::Team& team : all.teams)
        teams.append(QJsonObject{{"name", team.name}, {"area", team.area}});
    for (const Territories::Meeting& meeting : all.meetings)
        meetings.append(QJsonObject{{"teams", QJsonArray{all.teams[meeting.teams[0]].name,
                                                         all.teams[meeting.teams[1]].name}},
                                    {"at", toJson(meeting.at)},
                                    {"seconds", meeting.seconds}});
    const Scene& scene = survey.index().scene();
    for (const Entity* entity : scene.entities()) {
        const Marker* marker = entity->marker();
        if (marker == nullptr ||
            (marker->kind != MarkerKind::Note && marker->kind != MarkerKind::Trigger) ||
            !inPlay(scene, *entity))
            continue;
        QJsonObject place = claimToJson(survey, all, markerPosition(*entity));
        place["name"] = entity->name;
        places.append(place);
    }
    QJsonObject reply =
        given.has("at") ? claimToJson(survey, all, given.point("at")) : QJsonObject();
    reply["teams"] = teams;
    reply["meetings"] = meetings;
    reply["places"] = places;
    return reply;
}

Reply compareTeams(const ToolContext& context, LevelWatch& watch, const Arguments& given)
{
    return askLevel(context, watch, [&](const LevelReport& report, const Progress& progress) {
        return teamsToJson(*report.survey,
                           report.teams ? *report.teams : territoriesOf(*report.survey, progress),
                           given);
    });
}

Reply listSightLines(const ToolContext& context, LevelWatch& watch, const Arguments& given)
{
    return askLevel(context, watch, [&](const LevelReport& report, const Progress& progress) {
        QJsonArray lines;
        for (const SightLine& line : longestSightLines(
                 *report.survey, static_cast<std::size_t>(given.integer("count")), progress))
            lines.append(QJsonObject{
                {"from", toJson(line.from)}, {"to", toJson(line.to)}, {"length", line.length()}});
        return QJsonObject{{"lines", lines}};
    });
}

Reply measureJump(const ToolContext& context, Playtest& playtest, const Arguments& given)
{
    std::optional<Leap> leap;
    if (given.has("from")) {
        const auto world = std::make_shared<const World>(context.document.sharedIndex());
        const auto floor = world->floorUnder(given.point("from") + Upward * world->player().radius);
        if (!floor)
            return failure(
                "There is no floor under \"from\" to jump from. Give a point above one.");
        const Vec2 way = inPlan(given.point("to") - floor->point);
        leap = given.has("to")
                   ? leapAlong(world, floor->point, unitOrZero(way),
                               glm::min(glm::length(way), 1000 * world->player().radius))
                   : leapNear(world, floor->point, true);
    } else if (const auto report = playtest.watch.now(); !report) {
        return report.error();
    } else {
        leap = playtest.jump.underPointer();
    }
    if (!leap)
        return failure(
            "There is no gap or ledge there, with a floor beyond it. Try nearer to an edge.");
    QJsonArray arc;
    for (const Vec3& point : leap->arc)
        arc.append(toJson(point));
    return QJsonObject{{"made", leap->made},
                       {"margin", leap->margin},
                       {"run", leap->run},
                       {"from", toJson(leap->from)},
                       {"to", toJson(leap->to)},
                       {"points", arc},
                       {"text", wordsFor(*leap, context.document.scene().settings().units)}};
}

Reply lookFrom(const ToolContext& context, WalkMode& walk, LevelMarks& marks,
               const Arguments& given)
{
    const Walker* walker = walk.walker();
    auto feet = walker != nullptr ? std::optional(walker->feet()) : floorUnderPointer(context);
    if (given.has("from"))
        feet = given.point("from");
    if (!feet)
        feet = floorInView(context);
    if (!feet)
        return failure("There is no floor to look from. Point at one, or give \"from\".");
    if (given.has("to")) {
        const Sighting seen = seenFrom(context.document.index(), *feet, given.point("to"));
        return QJsonObject{{"standing", seen.standing}, {"crouched", seen.crouched}};
    }
    // Asking again from the same place hides the sight lines.
    const auto& before = marks.shown().sight;
    const bool again = !given.has("from") && before && glm::distance(*before, *feet) < 0.05;
    changeShown(marks, &Shown::sight, again ? std::nullopt : feet);
    return done();
}

constexpr std::array<std::pair<const char*, bool Shown::*>, 6> LevelOverlays{
    {{"floor", &Shown::floor},
     {"problems", &Shown::problems},
     {"routes", &Shown::routes},
     {"teams", &Shown::teams},
     {"sight_lines", &Shown::sightLines},
     {"jump", &Shown::jump}}};

bool Shown::*overlayNamed(const QString& name)
{
    for (const auto& [word, field] : LevelOverlays)
        if (name == word)
            return field;
    return &Shown::floor;
}

Reply showOverlay(LevelMarks& marks, const Arguments& given)
{
    const auto field = overlayNamed(given.text("what"));
    changeShown(marks, field, given.has("on") ? given.flag("on") : !(marks.shown().*field));
    return done();
}

Reply pickEnds(const ToolContext& context, Playtest& playtest, const Arguments& given)
{
    context.tools.begin(std::make_unique<RouteGesture>(context, playtest.watch, playtest.marks,
                                                       given.text("what")));
    return done();
}

Reply clearOverlays(LevelMarks& marks, const Arguments& /*unused*/)
{
    marks.show({});
    return done();
}

} // namespace

void addLevelCommands(const ToolContext& context, Playtest& playtest)
{
    CommandRegistry& registry = context.commands;
    LevelMarks& marks = playtest.marks;
    const auto shown = [&marks] { return marks.shown(); };
    QStringList overlays;
    for (const auto& overlay : LevelOverlays)
        overlays << overlay.first;
    registry.addQuery(
        {.name = "level.path",
         .title = text("Find a Path"),
         .arguments = {arg::point("from"), arg::point("to"), arg::flag("show").byDefault(false)},
         .run = with(pathBetween, context, playtest)});
    registry.addQuery(
        {.name = "level.pick_path",
         .title = text("Time a Path"),
         .arguments =
             {arg::choice("what", {"path", "route", "teleport", "pad", "lift"}).byDefault("path")},
         .run = with(pickEnds, context, playtest)});
    registry.addQuery({.name = "route.list",
                       .title = text("List the Timed Routes"),
                       .run = with(listRoutes, playtest.watch)});
    registry.addQuery({.name = "level.teams",
                       .title = text("Compare the Teams"),
                       .arguments = {arg::point("at").optional()},
                       .run = with(compareTeams, context, playtest.watch)});
    registry.addQuery({.name = "level.jump",
                       .title = text("Measure a Jump"),
                       .arguments = {arg::point("from").optional(), arg::point("to").optional()},
                       .run = with(measureJump, context, playtest)});
    registry.addQuery({.name = "level.sight",
                       .title = text("Show Sight Lines"),
                       .arguments = {arg::point("from").optional(), arg::point("to").optional()},
                       .run = with(lookFrom, context, playtest.walk, marks)});
    registry.addQuery({.name = "level.sight_lines",
                       .title = text("List the Longest Sight Lines"),
                       .arguments = {arg::integer("count").within(1, 100).byDefault(
                           int{LevelQuestions::SightLinesListed})},
                       .run = with(listSightLines, context, playtest.watch)});
    registry.addQuery({.name = "level.show",
                       .title = text("Show a Level Overlay"),
                       .arguments = {arg::choice("what", overlays), arg::flag("on").optional()},
                       .run = with(showOverlay, marks),
                       .checked = [shown](const QJsonObject& given) {
                           return shown().*overlayNamed(given["what"].toString());
                       }});
    registry.addQuery({.name = "level.clear",
                       .title = text("Clear Level Overlays"),
                       .run = with(clearOverlays, marks),
                       .enabled = [shown] { return shown().any(); }});
}

} // namespace bw
