#pragma once

#include "core/ops/MeshEdit.h"

// Distances are in world metres; `toWorld` must be invertible.

namespace bw {

/// Replaces edges by strips that reach `width` along each neighbouring face, and closes the corners
/// between them. Segments follow a circle. Clamped to what fits. Borders are passed over.
Result<MeshEdit> bevelEdges(const Mesh& mesh, const Mat4& toWorld, Ids edges, double width,
                            Index segments = 1);

/// Cuts across the ring of quads through each edge. A `slide` from -1 to 1 takes the cuts towards
/// the first or the second vertex of that edge.
Result<MeshEdit> loopCut(const Mesh& mesh, Ids edges, Index cuts = 1, double slide = 0);

/// The edges that `loopCut` would make, in the mesh's space, in time proportional to their number.
[[nodiscard]] std::vector<std::array<Vec3, 2>> loopCutLines(const Mesh& mesh, EdgeId edge,
                                                            Index cuts = 1, double slide = 0);

/// Grows new faces from border edges, onward in the plane of their faces.
Result<MeshEdit> extrudeEdges(const Mesh& mesh, const Mat4& toWorld, Ids edges, double distance);
/// Grows new faces from border edges or loose edges, by an offset in the world.
Result<MeshEdit> extrudeEdgesBy(const Mesh& mesh, const Mat4& toWorld, Ids edges,
                                const Vec3& offset);

/// Spans the gap between two runs of border edges, both open or both closed.
Result<MeshEdit> bridgeEdges(const Mesh& mesh, const Mat4& toWorld, Ids edges);

/// Closes every hole on whose border one of `edges` lies. A border inside another in the same
/// plane, as at the end of a pipe, stays open.
Result<MeshEdit> fillHoles(const Mesh& mesh, Ids edges);

/// Moves runs of edges along the edges that cross them, to the side nearer to `direction`.
/// That is judged at the vertex nearest to `at`, if it is given, and else over each whole run.
Result<MeshEdit> slideEdges(const Mesh& mesh, const Mat4& toWorld, Ids edges, double distance,
                            const Vec3& direction, const std::optional<Vec3>& at = std::nullopt);

/// Puts `cuts` evenly spaced vertices on each edge.
Result<MeshEdit> splitEdges(const Mesh& mesh, Ids edges, Index cuts = 1);

/// Joins the middles of the edges across the faces that they share.
Result<MeshEdit> connectEdges(const Mesh& mesh, Ids edges);

/// Shrinks each connected group of edges to its centre.
Result<MeshEdit> collapseEdges(const Mesh& mesh, Ids edges);

/// Joins the faces on both sides, and drops the vertices that this leaves with two edges.
Result<MeshEdit> dissolveEdges(const Mesh& mesh, Ids edges);

} // namespace bw
