#pragma once

#include "core/level/Problem.h"
#include "core/level/graph/Survey.h"

#include <QJsonObject>

namespace bw {

/// A plain way to mend a problem: new solids, or else a command.
struct Remedy {
    /// As a button shows it.
    QString title;
    std::vector<Entity> solids;
    QString command;
    QJsonObject arguments;
    /// What to select for the command.
    EntityId subject = EntityId::None;
};

/// None where it takes the designer's judgement.
[[nodiscard]] std::optional<Remedy> remedyFor(const Problem& problem, const Survey& survey);

} // namespace bw
