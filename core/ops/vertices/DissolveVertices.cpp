#include "core/ops/VertexOps.h"
#include "core/ops/editing/FaceJoiner.h"

namespace bw {

Result<MeshEdit> dissolveVertices(const Mesh& mesh, Ids vertices)
{
    MeshEditor editor(mesh);
    IdList edges;
    for (const VertexId vertex : vertices)
        if (const auto spokes = editor.topology().edgesAtVertex(vertex); spokes.size() > 2)
            for (const EdgeId edge : spokes)
                edges.add(edge);
    joinFacesAcross(editor, edges);
    dropPassingVertices(editor, vertices, {}, false);
    if (!editor.changedFaces())
        return failure("The faces round these vertices cannot do without them. Delete the vertices "
                       "instead.");
    return editor.finishWithVertices({});
}

} // namespace bw
