#include "core/ops/VertexOps.h"
#include "core/ops/editing/FaceCutter.h"

namespace bw {

Result<MeshEdit> connectVertices(const Mesh& mesh, Ids vertices)
{
    MeshEditor editor(mesh);
    const IdList chosen(vertices);
    std::vector<EdgeEnds> made;
    for (const FaceId face : editor.facesAt(vertices))
        connectCorners(editor, face, chosen, made);
    if (made.empty())
        return failure("No two selected vertices can be joined across a face. Select two corners "
                       "of one face that are not neighbours, or use the knife.");
    return editor.finishWithEdges(made);
}

} // namespace bw
