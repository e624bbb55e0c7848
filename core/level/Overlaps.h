#pragma once

#include "core/document/SceneIndex.h"
#include "core/level/Problem.h"

namespace bw {

/// Where faces of one entity lie flush on those of newer ones, look the same way and can be seen,
/// so that an engine draws now one and now the other. One problem a pair, without its text.
[[nodiscard]] std::vector<Problem> overlapsOf(const SceneIndex& index, const PlacedEntity& entity);

} // namespace bw
