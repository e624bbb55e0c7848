#include "core/io/native/LevelRecords.h"

#include "core/document/SceneSettings.h"
#include "core/io/native/RecordReader.h"
#include "core/io/native/RecordWriter.h"

#include <algorithm>

namespace bw {
namespace {

void writeRules(RecordWriter& out, const char* keyword, std::span<const LevelRule> among,
                const LevelRules& rules)
{
    if (std::ranges::none_of(among, [&](const LevelRule& rule) { return rules.*rule.on; }))
        return;
    out.line(keyword);
    for (const LevelRule& rule : among)
        if (rules.*rule.on)
            out.add(rule.name);
}

void readRules(RecordReader& in, std::span<const LevelRule> among, LevelRules& rules)
{
    in.once();
    for (const LevelRule& rule : among)
        rules.*rule.on = in.takes(rule.name);
}

Vec3 placeAfter(RecordReader& in, const char* word)
{
    in.expect(word);
    const Vec3 point = in.point();
    if (!withinLimits(point))
        in.fail(failure("The place after \"%1\" lies outside the scene.", QString(word)));
    return point;
}

void readAccepted(RecordReader& in, std::vector<AcceptedProblem>& all)
{
    AcceptedProblem accepted{static_cast<ProblemKind>(in.choice(ProblemKindNames))};
    accepted.at = placeAfter(in, "at");
    while (!in.problem() && !in.atLineEnd())
        accepted.names << in.name();
    if (all.size() == AcceptedProblem::Most)
        in.fail(failure("A file holds at most %1 of these.", all.size()));
    all.push_back(std::move(accepted));
}

void readTimedRoute(RecordReader& in, std::vector<TimedRoute>& all)
{
    TimedRoute route{in.name()};
    route.from.at = placeAfter(in, "from");
    route.to.at = placeAfter(in, "to");
    if (in.takes("start"))
        route.from.marker = in.name();
    if (in.takes("end"))
        route.to.marker = in.name();
    if (in.takes("least"))
        route.least = in.numberWithin(0, TimedRoute::MostSeconds);
    if (in.takes("most"))
        route.most = in.numberWithin(route.least, TimedRoute::MostSeconds);
    if (std::ranges::count(all, route.name, &TimedRoute::name) > 0)
        in.fail(failure("The name \"%1\" is used twice.", shortened(route.name)));
    if (all.size() == TimedRoute::Most)
        in.fail(failure("A file holds at most %1 of these.", all.size()));
    all.push_back(std::move(route));
}

} // namespace

void writeLevelRecords(RecordWriter& out, const SceneSettings& settings)
{
    writeRules(out, "moves", MoveRules, settings.rules);
    writeRules(out, "checks", CheckRules, settings.rules);
    for (const AcceptedProblem& accepted : settings.accepted) {
        out.line("accept", ProblemKindNames.at(static_cast<std::size_t>(accepted.kind)), "at",
                 accepted.at);
        for (const QString& name : accepted.names)
            out.add(name);
    }
    for (const TimedRoute& route : settings.routes) {
        out.line("route", route.name, "from", route.from.at, "to", route.to.at);
        const auto addIf = [&](bool wanted, const char* word, const auto& value) {
            if (wanted) {
                out.add(word);
                out.add(value);
            }
        };
        addIf(!route.from.marker.isEmpty(), "start", route.from.marker);
        addIf(!route.to.marker.isEmpty(), "end", route.to.marker);
        addIf(route.least > 0, "least", route.least);
        addIf(route.most > 0, "most", route.most);
    }
}

bool takeLevelRecord(RecordReader& in, SceneSettings& settings)
{
    if (in.keyword() == "moves")
        readRules(in, MoveRules, settings.rules);
    else if (in.keyword() == "checks")
        readRules(in, CheckRules, settings.rules);
    else if (in.keyword() == "accept")
        readAccepted(in, settings.accepted);
    else if (in.keyword() == "route")
        readTimedRoute(in, settings.routes);
    else
        return false;
    return true;
}

} // namespace bw
