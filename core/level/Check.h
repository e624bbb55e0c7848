#pragma once

#include "core/level/Survey.h"

namespace bw {

/// All that is wrong with the level, by kind.
[[nodiscard]] std::vector<Problem> problemsOf(const Survey& survey);

} // namespace bw
