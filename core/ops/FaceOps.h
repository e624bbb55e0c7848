#pragma once

#include "core/ops/MeshEdit.h"

// Distances are in world metres; `toWorld` must be invertible. Faces that touch along an edge form
// one region.

namespace bw {

enum class Extrusion : std::uint8_t {
    /// Each region along its shared normal, or as `AlongNormals` if it wraps round and has none.
    Region,
    /// Each face stays parallel to where it was, and regions stay joined.
    AlongNormals,
    Individual,
};

/// Pushes `faces` out and walls in the gap. A sheet that is attached to nothing becomes a solid.
/// Fails when a region has no border, since there would be nothing to wall in.
Result<MeshEdit> extrudeFaces(const Mesh& mesh, const Mat4& toWorld, Ids faces, double distance,
                              Extrusion how = Extrusion::Region);

/// The same by an offset in the world.
Result<MeshEdit> extrudeFacesBy(const Mesh& mesh, const Mat4& toWorld, Ids faces,
                                const Vec3& offset);

/// Like `extrudeFaces`, but a neighbour that lies in a new wall's plane stretches or shrinks
/// instead. It is clamped where such a neighbour ends.
Result<MeshEdit> pushPull(const Mesh& mesh, const Mat4& toWorld, Ids faces, double distance);

/// Whether faces that are pushed in by `depth` would reach the back of their solid.
[[nodiscard]] bool reachesBack(const Mesh& mesh, const Mat4& toWorld, Ids faces, double depth);

/// Makes whole surfaces solid, behind their faces. A closed one becomes hollow.
Result<MeshEdit> thicken(const Mesh& mesh, const Mat4& toWorld, Ids faces, double thickness);

/// Draws the border of each region, or of each face, inward. Clamped to what fits.
Result<MeshEdit> insetFaces(const Mesh& mesh, const Mat4& toWorld, Ids faces, double distance,
                            bool individual = false);

/// Replaces two regions by a tube between their borders.
Result<MeshEdit> bridgeFaces(const Mesh& mesh, const Mat4& toWorld, Ids faces);

/// Cuts each side `cuts` times. Neighbours take the new vertices, so no crack opens.
Result<MeshEdit> subdivideFaces(const Mesh& mesh, Ids faces, Index cuts = 1);

Result<MeshEdit> flipFaces(const Mesh& mesh, Ids faces);

/// Joins each region into one face, or into two or more round a hole.
Result<MeshEdit> dissolveFaces(const Mesh& mesh, Ids faces);

/// Splits faces as they are drawn.
Result<MeshEdit> triangulateFaces(const Mesh& mesh, Ids faces);

/// Joins pairs of triangles of one material that bend by `maxDegrees` at most, squarest first.
Result<MeshEdit> joinIntoQuads(const Mesh& mesh, const Mat4& toWorld, Ids faces, double maxDegrees);

/// Moves corners until each face is flat.
Result<MeshEdit> makePlanar(const Mesh& mesh, const Mat4& toWorld, Ids faces);

} // namespace bw
