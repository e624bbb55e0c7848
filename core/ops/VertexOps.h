#pragma once

#include "core/ops/MeshEdit.h"

// Points and distances are in world metres; `toWorld` must be invertible.

namespace bw {

/// Merges each vertex into an earlier one within `distance`. Faces that collapse go, and so do
/// pairs that end up back to back inside a solid. The mesh is the same if none is near another.
Result<MeshEdit> weldByDistance(const Mesh& mesh, const Mat4& toWorld, Ids vertices,
                                double distance);

/// Merges the vertices at `target`, together with the mesh's own vertex there if it has one.
Result<MeshEdit> weldOnto(const Mesh& mesh, const Mat4& toWorld, Ids vertices, const Vec3& target);

/// Splits the faces that hold two or more of the vertices, from each one to the next.
Result<MeshEdit> connectVertices(const Mesh& mesh, Ids vertices);

/// Moves each vertex along its edge that is nearest to `direction`, and no further than its end.
Result<MeshEdit> slideVertices(const Mesh& mesh, const Mat4& toWorld, Ids vertices, double distance,
                               const Vec3& direction);

/// Cuts each corner off, `width` along its edges. Clamped to what fits.
Result<MeshEdit> bevelVertices(const Mesh& mesh, const Mat4& toWorld, Ids vertices, double width,
                               Index segments = 1);

/// Grows a loose edge from each vertex, by an offset.
Result<MeshEdit> extrudeVertices(const Mesh& mesh, const Mat4& toWorld, Ids vertices,
                                 const Vec3& offset);
/// Adds loose edges through the points, starting at the vertex `from` unless that is `NoIndex`. A
/// last point on a vertex of the mesh, or on the first point, joins it. The end is what was made.
Result<MeshEdit> traceEdges(const Mesh& mesh, const Mat4& toWorld, VertexId from,
                            std::span<const Vec3> points);
/// Joins the faces round each vertex, and drops it.
Result<MeshEdit> dissolveVertices(const Mesh& mesh, Ids vertices);

Result<MeshEdit> snapToGrid(const Mesh& mesh, const Mat4& toWorld, Ids vertices, double spacing);

} // namespace bw
