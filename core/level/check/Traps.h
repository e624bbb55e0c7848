#pragma once

#include "core/level/graph/Survey.h"

namespace bw {

/// The places that a player can enter and never leave, other than the level's main floor.
[[nodiscard]] std::vector<Problem> trapsIn(const Survey& survey, const Progress& progress);

} // namespace bw
