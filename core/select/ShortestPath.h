#pragma once

#include "core/document/Entity.h"

#include <vector>

namespace bw {

/// The shortest chain of elements, in world metres, from any of `from` to `to`, both ends included
/// and in that order. Vertices join along edges, edges at vertices, and faces across edges; hidden
/// ones are walked round. Empty if there is no way.
[[nodiscard]] std::vector<Index> shortestPath(const Entity& entity, ElementKind kind,
                                              std::span<const Index> from, Index to);

} // namespace bw
