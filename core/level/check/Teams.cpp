#include "core/level/check/Teams.h"

#include "core/document/Keys.h"
#include "core/level/check/SightLines.h"
#include "core/level/graph/Search.h"
#include "core/recipe/Marker.h"

#include <algorithm>

namespace bw {
namespace {

/// Meetings this many of the player's heights apart are on different fronts, as are those with a
/// wall between them.
constexpr double FrontsApart = 5;
constexpr std::size_t MostMeetings = 64;

QString teamOf(const Entity& start)
{
    const QJsonObject& keys = start.marker()->properties;
    const QString type = keys[ClassKey].toString();
    if (keys.contains("team") && keys["team"] != "")
        return keyText(keys["team"]);
    return type.startsWith("info_player_team") ? type.mid(QString("info_player_").size())
                                               : QString();
}

void addTeams(const Survey& survey, Territories& into, Search& search)
{
    const Scene& scene = survey.index().scene();
    const auto named = [&](const Survey::Start& start) {
        return !teamOf(scene.entity(start.marker)).isEmpty();
    };
    const bool anyNamed = std::ranges::any_of(survey.starts(), named);
    EntityId last = EntityId::None;
    int copy = 0;
    for (const Survey::Start& start : survey.starts()) {
        copy = std::exchange(last, start.marker) == start.marker ? copy + 1 : 1;
        const Entity& marker = scene.entity(start.marker);
        const QString name =
            anyNamed ? teamOf(marker)
                     : (copy > 1 ? text("%1, copy %2", marker.name, copy) : marker.name);
        const auto team = static_cast<std::size_t>(
            std::ranges::find(into.teams, name, &Territories::Team::name) - into.teams.begin());
        if (name.isEmpty() || !start.spot || team == Territories::MostTeams)
            continue;
        if (team == into.teams.size())
            into.teams.push_back({name});
        into.teams[team].starts.push_back(start.at);
        search.addSource(start.spot, static_cast<std::uint16_t>(team));
    }
}

void addBorders(const FloorGraph& floor, const Territories& all, const Spot& spot,
                std::vector<Territories::Meeting>& front)
{
    const Territories::Claim& own = all.claimOn(floor, spot);
    for (std::size_t way = 0; way < 8 && own.team != Territories::Nobody; way += 2)
        if (const Spot next = floor.along(spot, way))
            if (const auto& other = all.claimOn(floor, next);
                other.team != Territories::Nobody && other.team > own.team)
                front.push_back({{own.team, other.team},
                                 (spot.feet() + next.feet()) / 2.0,
                                 (own.seconds + other.seconds) / 2.0});
}

/// Where a jump, a drop or a link leads from a spot into the territory of another team.
void addRaids(const Survey& survey, const Territories& all, const Spot& from,
              std::vector<Territories::Meeting>& front)
{
    const FloorGraph& floor = survey.floor();
    const Territories::Claim& own = all.claimOn(floor, from);
    if (own.team == Territories::Nobody)
        return;
    for (const Exit& exit : survey.exitsAt(from))
        if (const std::size_t other = all.claimOn(floor, exit.to).team;
            other != Territories::Nobody && other != own.team && survey.holds(exit))
            front.push_back(
                {{std::min<std::size_t>(own.team, other), std::max<std::size_t>(own.team, other)},
                 exit.to.feet(),
                 own.seconds + exit.seconds});
}

std::vector<Territories::Meeting> meetingsIn(const Survey& survey, const Territories& all)
{
    const FloorGraph& floor = survey.floor();
    std::vector<Territories::Meeting> front;
    for (const auto& tile : floor.tiles()) {
        for (Index index = 0; index < tile->nodes.size(); ++index) {
            const Spot spot{tile.get(), index};
            addRaids(survey, all, spot, front);
            addBorders(floor, all, spot, front);
        }
    }
    std::ranges::stable_sort(front, {}, &Territories::Meeting::seconds);
    // Each point joins the front of an earlier one beside it, or else begins a front.
    std::vector<Territories::Meeting> meetings;
    const double beside = FrontsApart * survey.player().height;
    const Vec3 eye = Upward * survey.player().eyeHeight(false);
    std::vector<Territories::Meeting> passed;
    for (const Territories::Meeting& point : front) {
        double nearest = Infinity;
        for (const Territories::Meeting& known : passed)
            if (const double apart = glm::distance(known.at, point.at);
                known.teams == point.teams && apart < glm::min(nearest, beside) &&
                inPlainSight(survey.index(), known.at + eye, point.at + eye))
                nearest = apart;
        if (nearest > beside / 4)
            passed.push_back(point);
        if (nearest > beside && meetings.size() < MostMeetings)
            meetings.push_back(point);
    }
    return meetings;
}

} // namespace

Territories territoriesOf(const Survey& survey, const Progress& progress)
{
    Territories all;
    Search search(survey);
    addTeams(survey, all, search);
    search.run({}, progress);
    const double cell = survey.floor().lattice().spacing * survey.floor().lattice().spacing;
    for (const auto& tile : survey.floor().tiles()) {
        auto& claims = all.claims.emplace_back(tile->nodes.size());
        for (Index index = 0; index < claims.size(); ++index) {
            if (const Search::Arrival* arrival = search.arrivalAt({tile.get(), index})) {
                claims[index] = {static_cast<std::uint8_t>(arrival->source), arrival->seconds};
                all.teams[arrival->source].area += cell;
            }
        }
    }
    all.meetings = meetingsIn(survey, all);
    return all;
}

} // namespace bw
