#include "core/level/check/ProblemWords.h"

#include "core/base/NameList.h"
#include "core/document/Scene.h"
#include "core/document/SceneSettings.h"
#include "core/recipe/Marker.h"

#include <algorithm>

namespace bw {
namespace {

double rounded(double value, double places)
{
    return std::round(value * places) / places;
}

QString wordsForRoute(const Problem& problem, const Scene& scene)
{
    const TimedRoute& route =
        *std::ranges::find(scene.settings().routes, problem.route, &TimedRoute::name);
    const double seconds = rounded(problem.measure, 100);
    if (problem.measure < 0)
        return text("Route blocked: the player has no way along %1. Open one, or move its ends.",
                    route.name);
    if (problem.measure < route.least)
        return text(
            "Route too quick: %1 takes %2 s, and should take at least %3 s. Make it longer.",
            route.name, seconds, route.least);
    return text("Route too slow: %1 takes %2 s, and should take at most %3 s. Make it shorter.",
                route.name, seconds, route.most);
}

QString causeOf(const Problem& problem, const Scene& scene, const QStringList& solids)
{
    const Player& player = scene.settings().player;
    const QString name = solids.value(0, text("the floor"));
    const double metres = rounded(problem.measure, 1000);
    switch (problem.kind) {
    case ProblemKind::Leak:
        return text(
            "Leak: the player falls out of the level from %1, along about %2 m of edge. Close it.",
            name, std::max(std::round(problem.measure), 1.0));
    case ProblemKind::Trap:
        return text("Trap: the player gets onto %1 m² of %2, and never out again. Add a way out, "
                    "or fill it.",
                    rounded(problem.measure, 10), name);
    case ProblemKind::Sealed:
        return text("Sealed room: %1 m² of floor on %2 have no way in. Cut a door.",
                    std::round(problem.measure), name);
    case ProblemKind::Step:
        return text(
            "Step too high: %1 m onto %2, and the player steps %3 m. Lower it, or add a step.",
            metres, name, player.step);
    case ProblemKind::Slope:
        return text("Slope too steep: %1° on %2, and the player climbs %3°. Make it longer.",
                    rounded(problem.measure, 10), name, player.slope);
    case ProblemKind::Narrow:
        return text("Door too narrow: %1 m at %2, and the player needs %3 m. Widen it.", metres,
                    name, 2 * player.radius);
    case ProblemKind::Low:
        return text("Door or ceiling too low: %1 m under %2, and the player needs %3 m. Raise it.",
                    metres, name, player.heightWhen(scene.settings().rules.crouch));
    default:
        return text(
            "Flush faces will flicker: %1 and %2 overlap on %3 m². Move one, or unite them.", name,
            listOfNames(solids.mid(1)), rounded(problem.measure, 10'000));
    }
}

} // namespace

QString wordsFor(const Problem& problem, const Scene& scene)
{
    QStringList solids;
    QStringList markers;
    for (const EntityId id : problem.entities)
        (scene.entity(id).marker() != nullptr ? markers : solids) << scene.entity(id).name;
    // A shell is the whole level, so its name says nothing.
    if (problem.part != EntityId::None && scene.entity(problem.entities.front()).recipe->isShell())
        solids.front() = scene.entity(problem.part).name;
    if (problem.kind == ProblemKind::Route)
        return wordsForRoute(problem, scene);
    if (problem.kind == ProblemKind::Link)
        return text("Link leads nowhere: no marker is named as the \"target\" of %1. Name one.",
                    listOfNames(markers + solids));
    if (problem.kind == ProblemKind::Unreachable && problem.stranded)
        return text(
            "Marker out of reach: the player has no floor, or no room, at the start %1. Move it.",
            markers.front());
    if (problem.kind == ProblemKind::Unreachable)
        return text("Marker out of reach: the player cannot walk from the start to %1. Move it, or "
                    "open a way.",
                    listOfNames(markers));
    QString cause = causeOf(problem, scene, solids);
    if (markers.isEmpty())
        return cause;
    return cause + ' ' +
           (problem.kind == ProblemKind::Leak ? text("Or move %1, which starts there.", markers[0])
                                              : text("That cuts off %1.", listOfNames(markers)));
}

} // namespace bw
