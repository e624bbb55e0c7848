#pragma once

#include "core/ops/MeshEdit.h"

namespace bw {

/// Removes elements, the faces that need them, and the vertices that only those faces used.
Result<MeshEdit> deleteElements(const Mesh& mesh, ElementKind kind, Ids ids);

/// Adds a transformed copy of `mesh` to `data`, with its ids in order after those already there.
/// A mirrored copy still faces outward.
void appendMesh(MeshData& data, const Mesh& mesh, const Mat4& transform);

/// A mesh of these faces alone.
[[nodiscard]] Mesh extractFaces(const Mesh& mesh, Ids faces);

/// A mesh for each connected piece. All that lies on no face stays with the first.
[[nodiscard]] std::vector<Mesh> separatePieces(const Mesh& mesh);

struct Repair {
    Mesh mesh;
    Index weldedVertices = 0;
    /// Those with no area, and those that doubled another.
    Index removedFaces = 0;
    Index flippedFaces = 0;
};

/// Welds vertices within `distance`, removes doubled faces and those with no area, and turns the
/// rest to agree with their neighbours and to face out of solids.
Result<Repair> repairMesh(const Mesh& mesh, const Mat4& toWorld, double distance);

struct MeshProblems {
    std::vector<EdgeId> openBorders;
    /// With more than two faces, or with two that disagree on which side is the front.
    std::vector<EdgeId> nonManifoldEdges;
    std::vector<FaceId> nonPlanarFaces;
};

/// In metres, unless another is asked for.
inline constexpr double PlanarTolerance = 0.001;

/// A face is not planar if a corner lies more than `tolerance` world metres off its plane.
[[nodiscard]] MeshProblems checkMesh(const Mesh& mesh, const Mat4& toWorld, double tolerance);

} // namespace bw
