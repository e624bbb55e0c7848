#include "viewport/walk/LevelWords.h"

#include "core/base/TypedValue.h"
#include "core/level/Leap.h"
#include "core/level/graph/Route.h"

namespace bw {

QString roughLength(double metres, LengthUnit units)
{
    return formatLength(std::round(metres * 10) / 10, units);
}

QString roughSeconds(double seconds)
{
    return text("%1 s", formatNumber(seconds, 1));
}

QString wordsFor(const Route& route, LengthUnit units)
{
    const std::array<QString, MoveNames.size()> titles{
        text("walk"), text("drop"), text("jump"), text("crouch"),   text("climb"),
        text("swim"), text("door"), text("lift"), text("teleport"), text("jump pad")};
    QStringList moves;
    for (const Move move : route.moves)
        moves << titles.at(static_cast<std::size_t>(move));
    const QString words =
        text("%1, %2", roughLength(route.length, units), roughSeconds(route.seconds));
    return moves.isEmpty() ? words : text("%1 (%2)", words, moves.join(", "));
}

QString wordsFor(const Leap& leap, LengthUnit units)
{
    const auto spell = [units](double metres) {
        return formatLength(std::round(std::abs(metres) * 100) / 100, units);
    };
    const QString what = leap.gap
                             ? text("Gap of %1", spell(glm::length(inPlan(leap.to - leap.from))))
                             : text("Ledge of %1", spell(leap.to.y - leap.from.y));
    if (leap.made)
        return leap.run ? text("%1: made with a run, by %2", what, spell(leap.margin))
                        : text("%1: made by %2", what, spell(leap.margin));
    if (leap.margin >= 0)
        return text("%1: something is in the way", what);
    return leap.upward ? text("%1: too high by %2", what, spell(leap.margin))
                       : text("%1: missed by %2", what, spell(leap.margin));
}

} // namespace bw
