#include "core/level/check/Check.h"

#include "core/document/Marker.h"
#include "core/document/Parts.h"
#include "core/document/SceneSettings.h"
#include "core/level/check/Blockages.h"
#include "core/level/check/Leaks.h"
#include "core/level/check/ProblemWords.h"
#include "core/level/check/Traps.h"
#include "core/mesh/Measures.h"
#include "core/ops/editing/UnionFind.h"

#include <algorithm>
#include <map>
#include <tbb/parallel_for.h>

namespace bw {
namespace {

void addEntityTo(Problem& problem, EntityId id)
{
    if (std::ranges::find(problem.entities, id) == problem.entities.end())
        problem.entities.push_back(id);
}

/// Overlaps in one plane that share an entity have one cause: that entity's height or place.
std::vector<Problem> joinedOverlaps(const std::vector<Problem>& overlaps)
{
    UnionFind causes(static_cast<Index>(overlaps.size()));
    std::map<std::pair<EntityId, std::array<std::int64_t, 4>>, Index> firsts;
    for (Index at = 0; at < overlaps.size(); ++at) {
        const Vec4 plane =
            Vec4(overlaps[at].seenFrom, glm::dot(overlaps[at].seenFrom, overlaps[at].at)) * 100.0;
        const std::array<std::int64_t, 4> key{std::llround(plane.x), std::llround(plane.y),
                                              std::llround(plane.z), std::llround(plane.w)};
        for (const EntityId id : overlaps[at].entities)
            causes.join(at, firsts.emplace(std::pair(id, key), at).first->second);
    }
    const std::vector<Index> numbers = causes.numbers();
    std::vector<Problem> joined;
    for (Index at = 0; at < overlaps.size(); ++at) {
        if (numbers[at] == joined.size())
            joined.push_back(overlaps[at]);
        else
            joined[numbers[at]].measure += overlaps[at].measure;
        joined[numbers[at]].extent.push_back(overlaps[at].at);
        for (const EntityId id : overlaps[at].entities)
            addEntityTo(joined[numbers[at]], id);
    }
    return joined;
}

/// With any rule, a marker is named in the row of what cuts it off, or with others on its floor.
std::vector<Problem> blockedAndMissed(const Survey& survey, const Progress& progress)
{
    const std::vector<Goal> missed = missedGoals(survey);
    Blockages blockages = blockagesIn(survey, missed, progress);
    std::vector<Problem>& problems = blockages.problems;
    const bool joins = survey.world().rules().any();
    for (const Goal& goal : missed) {
        Index cause = NoIndex;
        for (const Index region : goal.regions)
            cause = cause == Blockages::Served || blockages.causes[region] == Blockages::Served
                        ? Blockages::Served
                        : glm::min(cause, blockages.causes[region]);
        if (joins && cause != NoIndex) {
            if (cause != Blockages::Served)
                addEntityTo(problems[cause], goal.marker);
            continue;
        }
        for (const std::vector<Index>& island : survey.islands())
            if (joins && !goal.regions.empty() &&
                std::ranges::binary_search(island, goal.regions.front()))
                for (const Index region : island)
                    blockages.causes[region] =
                        glm::min(blockages.causes[region], static_cast<Index>(problems.size()));
        const bool isStart =
            survey.index().scene().entity(goal.marker).marker()->kind == MarkerKind::Start;
        problems.push_back({.kind = ProblemKind::Unreachable,
                            .at = goal.at,
                            .seenFrom = Vec3(1),
                            .entities = {goal.marker},
                            .stranded = isStart && goal.regions.empty()});
    }
    return std::move(problems);
}

void timeRoutes(const Survey& survey, Findings& into, const Progress& progress)
{
    const Scene& scene = survey.index().scene();
    const std::vector<TimedRoute>& routes = scene.settings().routes;
    into.routes.resize(routes.size());
    tbb::parallel_for(std::size_t{0}, routes.size(), [&](std::size_t at) {
        into.routes[at] = findRoute(survey, placeOf(routes[at].from, scene),
                                    placeOf(routes[at].to, scene), progress);
    });
    for (std::size_t at = 0; at < routes.size(); ++at) {
        const auto& found = into.routes[at];
        const double seconds = found ? found->seconds : -1;
        if (seconds < routes[at].least - 1e-9 ||
            (routes[at].most > 0 && seconds > routes[at].most + 1e-9))
            into.problems.push_back({.kind = ProblemKind::Route,
                                     .at = placeOf(routes[at].to, scene),
                                     .seenFrom = Vec3(1),
                                     .measure = seconds,
                                     .route = routes[at].name});
    }
}

/// The smallest, so that a door comes before its room.
EntityId partAt(const Problem& problem, const Scene& scene)
{
    EntityId best = EntityId::None;
    double least = Infinity;
    const Box near = grown({problem.at, problem.at}, Vec3(scene.settings().player.radius));
    for (const EntityId id :
         problem.entities.empty() ? std::vector<EntityId>() : scene.partsNear(near)) {
        const Entity& part = scene.entity(id);
        const Box bounds = boundsOf(part.mesh, part.transform);
        if (const double size = glm::length(bounds.size());
            size < least && touching(bounds, near) &&
            booleanAbove(scene, part) == problem.entities.front() &&
            (isOpening(scene, part) || spaceOf(scene, part) != nullptr)) {
            least = size;
            best = id;
        }
    }
    return best;
}

/// Problems of things are known by their names, which outlast a move, and others by their place.
bool isKnownByNames(ProblemKind kind)
{
    return kind >= ProblemKind::Unreachable;
}

} // namespace

Vec3 placeOf(const TimedRoute::End& end, const Scene& scene)
{
    const Entity* entity = end.marker.isEmpty() ? nullptr : scene.find(end.marker);
    return entity != nullptr && entity->marker() != nullptr ? markerPosition(*entity) : end.at;
}

AcceptedProblem recordOf(const Problem& problem, const Scene& scene)
{
    AcceptedProblem record{problem.kind, problem.at};
    if (problem.kind == ProblemKind::Route)
        record.names << problem.route;
    for (const EntityId id :
         isKnownByNames(problem.kind) ? problem.entities : std::vector<EntityId>())
        record.names << scene.entity(id).name;
    return record;
}

bool isRecordOf(const AcceptedProblem& record, const Problem& problem, const Scene& scene)
{
    if (record.kind != problem.kind)
        return false;
    const AcceptedProblem own = recordOf(problem, scene);
    // A name that has joined the row since is news, unless it is a new name for the same thing.
    if (isKnownByNames(problem.kind))
        return std::ranges::all_of(
                   own.names, [&](const QString& name) { return record.names.contains(name); }) ||
               (problem.kind != ProblemKind::Route && own.names.size() == record.names.size() &&
                glm::distance(own.at, record.at) < 1e-6);
    const auto isNear = [&](const Vec3& point) {
        return glm::distance(point, record.at) < scene.settings().player.height;
    };
    return isNear(problem.at) || std::ranges::any_of(problem.extent, isNear);
}

Findings checkLevel(const Survey& survey, const Findings* earlier, const Progress& progress)
{
    const Scene& scene = survey.index().scene();
    const LevelRules& rules = survey.world().rules();
    Findings found{.overlaps = overlapsIn(
                       survey, earlier != nullptr ? earlier->overlaps : Overlaps(), progress)};
    const auto add = [&](std::vector<Problem> some) {
        std::ranges::move(some, std::back_inserter(found.problems));
    };
    std::vector<Problem> overlaps = visibleOverlaps(survey, found.overlaps, progress);
    add(rules.any() ? joinedOverlaps(overlaps) : std::move(overlaps));
    add(blockedAndMissed(survey, progress));
    if (rules.leak)
        add(leaksIn(survey));
    if (rules.trap)
        add(trapsIn(survey, progress));
    for (const LevelLink& link : survey.world().links())
        if (link.broken)
            add({{.kind = ProblemKind::Link,
                  .at = link.from,
                  .seenFrom = Vec3(1),
                  .entities = {link.entity}}});
    timeRoutes(survey, found, progress);

    std::ranges::stable_sort(found.problems, {}, &Problem::kind);
    const std::vector<AcceptedProblem>& records = scene.settings().accepted;
    for (Problem& problem : std::exchange(found.problems, {})) {
        problem.entities.erase(std::unique(problem.entities.begin(), problem.entities.end()),
                               problem.entities.end());
        problem.part = partAt(problem, scene);
        problem.text = wordsFor(problem, scene);
        const bool intended = std::ranges::any_of(records, [&](const AcceptedProblem& record) {
            return isRecordOf(record, problem, scene);
        });
        (intended ? found.accepted : found.problems).push_back(std::move(problem));
    }
    return found;
}

} // namespace bw
