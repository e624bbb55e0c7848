#include "core/ops/MeshOps.h"
#include "core/ops/editing/MeshEditor.h"

namespace bw {

MeshProblems checkMesh(const Mesh& mesh, const Mat4& toWorld, double tolerance)
{
    const MeshEditor editor(mesh, toWorld);
    MeshProblems problems;
    for (EdgeId edge = 0; edge < editor.topology().edgeCount(); ++edge) {
        const auto faces = editor.topology().facesOfEdge(edge);
        if (faces.size() == 1)
            problems.openBorders.push_back(edge);
        else if (!faces.empty() && editor.faceAcross(faces[0], edge) == NoIndex)
            problems.nonManifoldEdges.push_back(edge);
    }
    for (FaceId face = 0; face < mesh.faceCount(); ++face)
        if (mesh.loop(face).size() > 3 && warpOf(editor.points(editor.loop(face))) > tolerance)
            problems.nonPlanarFaces.push_back(face);
    return problems;
}

} // namespace bw
