#include "viewport/snapping/SnapWords.h"

#include "core/base/Text.h"
#include "core/document/Scene.h"

namespace bw {
namespace {

QString ruleFor(const Snap& winner)
{
    if (winner.crowded)
        return text("Nothing is in reach but the points of a fine surface.");
    if (winner.caught == Caught::Vertex)
        return text("A vertex comes before all else.");
    if (winner.caught == Caught::Edge)
        return text("An edge comes before inferred lines and the grid.");
    return winner.line == Vec3(0) ? text("The nearest point comes before any line and the grid.")
                                  : text("The nearest line comes before the grid.");
}

} // namespace

QString explanationOf(const Scene& scene, std::span<const Snap> candidates)
{
    if (candidates.empty() || candidates.front().caught == Caught::Nothing)
        return text("Nothing snaps here.");
    const Snap& winner = candidates.front();
    if (winner.caught == Caught::Grid)
        return text("Snaps to the grid, since nothing else is in reach.");
    const Entity* entity = scene.find(winner.entity);
    const QString word = text(nameOf(winner.caught));
    const QString what = entity != nullptr ? text("%1 (%2)", word, entity->name) : word;
    QStringList losers;
    for (const Snap& loser : candidates.subspan(1))
        if (loser.crowded && !winner.crowded)
            losers << text("the points of a fine surface");
        else if (loser.caught != winner.caught && loser.caught != Caught::Nothing)
            losers << text(nameOf(loser.caught));
    losers.removeDuplicates();
    return losers.isEmpty()
               ? text("Snaps to: %1.", what)
               : text("Snaps to: %1, before %2. %3", what, losers.join(", "), ruleFor(winner));
}

} // namespace bw
