#pragma once

#include "core/level/graph/Survey.h"

namespace bw {

/// Where a player falls out of the level: one problem for each unbroken stretch of edge.
[[nodiscard]] std::vector<Problem> leaksIn(const Survey& survey);

} // namespace bw
