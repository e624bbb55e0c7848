#pragma once

#include "core/level/Problem.h"

namespace bw {

class Scene;

/// What is wrong, by how much, and the way out.
[[nodiscard]] QString wordsFor(const Problem& problem, const Scene& scene);

} // namespace bw
