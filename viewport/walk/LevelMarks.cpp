#include "viewport/walk/LevelMarks.h"

#include "core/base/TypedValue.h"
#include "core/document/SceneSettings.h"
#include "core/level/check/Check.h"
#include "core/level/check/FloorPicture.h"
#include "core/level/check/SightLines.h"
#include "core/level/check/Teams.h"
#include "picking/query/View.h"
#include "viewport/overlay/Overlay.h"
#include "viewport/shell/Shell.h"
#include "viewport/walk/LevelWatch.h"
#include "viewport/walk/LevelWords.h"

#include <algorithm>

namespace bw {
namespace {

/// The nearest tiles are drawn until there are this many squares.
constexpr std::size_t MostFloorSquares = 30'000;
constexpr std::size_t MostProblemMarks = 500;
constexpr std::size_t MostTeamsInLegend = 8;
// Blue against red and yellow, which colour-blind eyes tell apart too.
constexpr Ink ReachedInk = Ink::AxisZ;
constexpr Ink CutOffInk = Ink::Problem;
constexpr Ink SeenInk = Ink::Snap;
constexpr Ink SeenStandingInk = Ink::Warning;
constexpr Ink SeenCrouchedInk = Ink::Inspected;

Ink inkOfTeam(const Territories& all, std::size_t team)
{
    constexpr std::array Inks{Ink::AxisZ,     Ink::AxisX, Ink::Preview,   Ink::AxisY,
                              Ink::Inspected, Ink::Hover, Ink::Selection, Ink::Handle};
    const auto numberOf = [&](const char* colour) {
        return static_cast<std::size_t>(
            std::ranges::find_if(
                all.teams,
                [&](const auto& one) { return one.name.contains(colour, Qt::CaseInsensitive); }) -
            all.teams.begin());
    };
    // A team that is called red is red.
    const bool swapped = numberOf("red") == 0 || (numberOf("blue") == 1 && all.teams.size() > 1);
    return Inks.at((swapped && team < 2 ? 1 - team : team) % Inks.size());
}

/// Clear of the floor.
Vec3 lifted(const Vec3& point, const Player& player)
{
    return point + Upward * (player.height / 60);
}

void drawFloor(Overlay& overlay, const View& view, const LevelReport& report)
{
    const Vec3 middle = view.camera.orthographic ? view.camera.target : view.camera.eye;
    const auto& tiles = report.survey->floor().tiles();
    std::vector<std::pair<double, std::size_t>> nearest;
    nearest.reserve(tiles.size());
    for (std::size_t number = 0; number < tiles.size(); ++number)
        nearest.emplace_back(glm::distance(tiles[number]->bounds.centre(), middle), number);
    std::ranges::sort(nearest);
    std::size_t drawn = 0;
    for (const auto& [distance, number] : nearest) {
        drawn += report.floor->tiles[number].size();
        if (drawn > MostFloorSquares)
            break;
        for (auto [corners, shade] : report.floor->tiles[number]) {
            for (Vec3& corner : corners)
                corner = lifted(corner, report.survey->player());
            const Ink ink = report.teams ? inkOfTeam(*report.teams, shade)
                                         : (shade != 0 ? ReachedInk : CutOffInk);
            overlay.fill(corners, {.ink = ink, .opacity = 0.45, .occlusion = Occlusion::Hidden});
        }
    }
}

void drawSight(Overlay& overlay, const SightField& field, const Player& player)
{
    for (const auto& [floor, seen, spacing] : field.places) {
        const double half = 0.38 * glm::min(spacing, 8 * player.radius);
        const Vec3 at = lifted(lifted(floor, player), player);
        const Ink ink =
            !seen.crouched ? SeenStandingInk : (seen.standing ? SeenInk : SeenCrouchedInk);
        overlay.fill(std::array{at + Vec3(-half, 0, -half), at + Vec3(half, 0, -half),
                                at + Vec3(half, 0, half), at + Vec3(-half, 0, half)},
                     {.ink = ink, .opacity = 0.6, .occlusion = Occlusion::Hidden});
    }
    overlay.line(field.feet, field.feet + Upward * player.eyeHeight(false),
                 {.ink = Ink::Text, .size = 2});
    overlay.dot(field.feet + Upward * player.eyeHeight(false),
                {.ink = SeenStandingInk, .size = 10});
    overlay.dot(field.feet + Upward * player.eyeHeight(true), {.ink = SeenInk, .size = 10});
}

void drawSightLines(Overlay& overlay, std::span<const SightLine> lines, LengthUnit units)
{
    for (std::size_t at = 0; at < lines.size(); ++at) {
        overlay.line(lines[at].from, lines[at].to,
                     {.ink = SeenInk, .size = 2.5, .occlusion = Occlusion::Faint});
        for (const Vec3& end : {lines[at].from, lines[at].to})
            overlay.dot(end, {.ink = SeenInk, .size = 9});
        overlay.label(glm::mix(lines[at].from, lines[at].to, 0.3),
                      {.text = text("%1. %2", at + 1, roughLength(lines[at].length(), units)),
                       .yields = true});
    }
}

void drawMeetings(Overlay& overlay, const Territories& all)
{
    for (const Territories::Meeting& meeting : all.meetings) {
        overlay.dot(meeting.at, {.ink = Ink::Panel, .size = 15});
        overlay.dot(meeting.at, {.ink = Ink::Text, .size = 10});
        overlay.label(meeting.at,
                      {.text = roughSeconds(meeting.seconds), .offset = {0, -20}, .yields = true});
    }
}

void drawProblems(Overlay& overlay, std::span<const Problem> problems)
{
    for (std::size_t at = 0; at < glm::min(problems.size(), MostProblemMarks); ++at) {
        const Problem& problem = problems[at];
        for (const Vec3& point : problem.extent)
            overlay.dot(point + Upward * 0.03,
                        {.ink = Ink::Problem, .size = 4.5, .occlusion = Occlusion::Faint});
        overlay.dot(problem.at, {.ink = Ink::Panel, .size = 16});
        overlay.dot(problem.at, {.ink = Ink::Problem, .size = 11});
        overlay.label(problem.at,
                      {.text = QString::number(at + 1), .offset = {11, 0}, .pivot = {0, 0.5}});
    }
}

void drawRoute(Overlay& overlay, const Route* route, const PathEnds& ends, Ink ink,
               const QString& words, const Player& player)
{
    auto pieces =
        route != nullptr ? route->pieces : std::vector<std::vector<Vec3>>{{ends.from, ends.to}};
    for (std::size_t at = 0; at < pieces.size(); ++at) {
        for (Vec3& point : pieces[at])
            point += Upward * (player.radius / 2);
        overlay.path(
            pieces[at],
            {.ink = ink, .size = 3, .occlusion = Occlusion::Faint, .dashed = route == nullptr});
        if (at > 0)
            overlay.line(pieces[at - 1].back(), pieces[at].front(),
                         {.ink = ink, .occlusion = Occlusion::Faint, .dashed = true});
    }
    overlay.dot(pieces.front().front(), {.ink = ink, .size = 10});
    overlay.dot(pieces.back().back(), {.ink = ink, .size = 10});
    overlay.label(pieces.back().back(), {.text = words, .offset = {0, -22}, .yields = true});
}

void drawTimedRoutes(Overlay& overlay, const LevelReport& report)
{
    constexpr std::array Inks{Ink::Hover, Ink::AxisY, Ink::Inspected, Ink::Selection};
    const Scene& scene = report.survey->index().scene();
    for (std::size_t at = 0; at < report.findings->routes.size(); ++at) {
        const TimedRoute& timed = scene.settings().routes[at];
        const auto& route = report.findings->routes[at];
        const bool fails =
            std::ranges::count(report.findings->problems, timed.name, &Problem::route) > 0;
        drawRoute(overlay, route ? &*route : nullptr,
                  {placeOf(timed.from, scene), placeOf(timed.to, scene)},
                  fails ? Ink::Problem : Inks.at(at % Inks.size()),
                  text("%1: %2", timed.name, route ? roughSeconds(route->seconds) : text("no way")),
                  report.survey->player());
    }
}

void drawLegend(Overlay& overlay, const LevelReport& report)
{
    Vec2 at(18, 46);
    const auto row = [&](Ink ink, const QString& words) {
        overlay.dot(LogicalPoint{at}, {.ink = ink, .size = 11});
        overlay.label(LogicalPoint{at}, {.text = words, .offset = {11, 0}, .pivot = {0, 0.5}});
        at.y += 24;
    };
    if (report.teams) {
        for (std::size_t team = 0; team < glm::min(report.teams->teams.size(), MostTeamsInLegend);
             ++team)
            row(inkOfTeam(*report.teams, team),
                text("%1 is first", report.teams->teams[team].name));
        row(Ink::Text, report.teams->teams.size() < 2 ? text("Only one team has a start")
                                                      : text("Where they meet"));
    } else if (report.floor) {
        row(ReachedInk, report.survey->starts().empty() ? text("Reached from the ground floor")
                                                        : text("Reached from the start"));
        row(CutOffInk, text("Out of reach"));
    }
    if (report.sight) {
        row(SeenInk, text("Seen standing and crouched"));
        row(SeenStandingInk, text("Seen only standing"));
        row(SeenCrouchedInk, text("Seen only crouched"));
    }
}

} // namespace

void LevelMarks::show(const Shown& shown)
{
    m_shown = shown;
    const auto redraw = [this] {
        if (const auto& trouble = m_watch.trouble(); trouble && m_watch.upToDate())
            m_shell.said.notify({trouble->message, true});
        m_shell.changed.notify();
    };
    m_watch.ask(shown);
    m_connections = shown.any() ? std::vector{m_watch.follow(), m_watch.updated.connect(redraw)}
                                : std::vector<Connection>();
    m_shell.changed.notify();
}

void LevelMarks::draw(Overlay& overlay, const View& view) const
{
    if (!m_shown.any() || !m_watch.latest())
        return;
    // What was switched off goes at once, though the report still has it.
    LevelReport report = *m_watch.latest();
    if (report.teams ? !m_shown.teams : !m_shown.floor) {
        report.floor.reset();
        report.teams.reset();
    }
    if (!m_shown.sight)
        report.sight.reset();
    const Player& player = report.survey->player();
    const LengthUnit units = m_shell.document().scene().settings().units;
    if (report.floor)
        drawFloor(overlay, view, report);
    if (report.sight)
        drawSight(overlay, *report.sight, player);
    if (report.teams)
        drawMeetings(overlay, *report.teams);
    if (m_shown.sightLines && report.sightLines)
        drawSightLines(overlay, *report.sightLines, units);
    if (m_shown.routes)
        drawTimedRoutes(overlay, report);
    if (m_shown.path && report.asked.path)
        drawRoute(overlay, report.path.get(), *report.asked.path,
                  report.path ? Ink::Preview : Ink::Problem,
                  report.path ? wordsFor(*report.path, units) : text("No way to get here"), player);
    if (m_shown.problems)
        drawProblems(overlay, report.findings->problems);
    drawLegend(overlay, report);
}

} // namespace bw
