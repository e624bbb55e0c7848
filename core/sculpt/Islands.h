#pragma once

#include "core/document/Selection.h"

#include <vector>

namespace bw {

class Scene;
class Topology;

/// The pieces of a selection of elements that hang together. Edges and faces do so by their
/// vertices, and vertices by the edges between them.
[[nodiscard]] std::vector<Selection> islandsOf(const Scene& scene, const Selection& selection);

/// Some vertices of a mesh, in groups that the edges between them join.
[[nodiscard]] std::vector<std::vector<VertexId>> joinedGroups(const Topology& topology,
                                                              std::span<const VertexId> vertices);

} // namespace bw
