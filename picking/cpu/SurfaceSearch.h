#pragma once

#include "picking/cpu/PickScope.h"
#include "picking/query/PickHub.h"

namespace bw {

/// Appends the faces that a ray meets, or for the kind `Entity` their entities. A face or an
/// entity that is met twice is listed twice.
void gatherSurfaces(const PickScope& scope, Ray ray, ElementKind kind, Gather how,
                    std::vector<Candidate>& into);

/// Keeps the best of the candidates from `first` on that stand for the same thing.
void dropRepeats(std::vector<Candidate>& candidates, std::size_t first);

} // namespace bw
