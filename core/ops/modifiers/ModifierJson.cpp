#include "core/ops/Modifiers.h"

#include <QJsonArray>

namespace bw {

QStringList modifierKindNames()
{
    return {"mirror", "array", "radial_array"};
}

QJsonObject toJson(const Modifier& modifier)
{
    QJsonArray step;
    for (int at = 0; at < 12; ++at)
        step.append(modifier.step[at / 3][at % 3]);
    return {{"kind", modifierKindNames()[static_cast<int>(modifier.kind)]},
            {"count", static_cast<int>(modifier.count)},
            {"step", step}};
}

Result<Modifier> modifierFromJson(const QJsonObject& json)
{
    const auto kind = modifierKindNames().indexOf(json["kind"].toString());
    if (kind < 0)
        return failure("the kind of a modifier must be one of %1", modifierKindNames().join(", "));
    Modifier modifier{static_cast<ModifierKind>(kind), static_cast<Index>(json["count"].toInt())};
    const Index most = modifier.kind == ModifierKind::Mirror ? 2 : Modifier::MaxCount;
    if (modifier.count < 2 || modifier.count > most)
        return failure("the count of this modifier must be from 2 to %1", most);

    const QJsonArray step = json["step"].toArray();
    for (int at = 0; at < 12; ++at)
        modifier.step[at / 3][at % 3] = step[at].toDouble(Infinity);
    const bool keepsSize = std::abs(std::abs(glm::determinant(Mat3(modifier.step))) - 1) < 1e-3;
    if (step.size() != 12 || !keepsSize || !withinLimits(Vec3(modifier.step[3]) / 4.0))
        return failure("the step of a modifier must be 12 numbers that move, turn or mirror");
    return modifier;
}

} // namespace bw
