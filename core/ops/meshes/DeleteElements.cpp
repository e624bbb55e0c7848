#include "core/ops/MeshOps.h"
#include "core/ops/editing/MeshEditor.h"

namespace bw {
namespace {

Result<MeshEdit> deleteVertices(MeshEditor& editor, Ids vertices)
{
    for (const FaceId face : editor.facesAt(vertices))
        editor.removeFace(face);
    IdList edges;
    for (const VertexId vertex : vertices) {
        editor.releaseVertex(vertex);
        for (const EdgeId edge : editor.topology().edgesAtVertex(vertex))
            edges.add(edge);
    }
    editor.removeLooseEdges(edges);
    return editor.finishWithVertices({});
}

Result<MeshEdit> deleteEdges(MeshEditor& editor, Ids edges)
{
    for (const EdgeId edge : edges)
        for (const FaceId face : editor.topology().facesOfEdge(edge))
            editor.removeFace(face);
    editor.removeLooseEdges(IdList(edges));
    return editor.finishWithEdges({});
}

} // namespace

Result<MeshEdit> deleteElements(const Mesh& mesh, ElementKind kind, Ids ids)
{
    MeshEditor editor(mesh);
    if (kind == ElementKind::Vertex)
        return deleteVertices(editor, ids);
    if (kind == ElementKind::Edge)
        return deleteEdges(editor, ids);
    for (const FaceId face : ids)
        editor.removeFace(face);
    return editor.finishWithFaces({});
}

} // namespace bw
