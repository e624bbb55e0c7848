#include "core/ops/FaceOps.h"
#include "core/ops/editing/FaceJoiner.h"
#include "core/ops/editing/FaceRegion.h"

namespace bw {

Result<MeshEdit> dissolveFaces(const Mesh& mesh, Ids faces)
{
    MeshEditor editor(mesh);
    const FaceRegion region(editor, faces);
    if (!region.everyPieceHasBorder())
        return failure("The faces form a closed surface, which cannot become one face. Select "
                       "fewer.");
    IdList inner;
    for (const FaceId face : faces)
        for (const EdgeId edge : editor.topology().edgesOfFace(face))
            if (region.contains(editor.faceAcross(face, edge)))
                inner.add(edge);
    if (joinFacesAcross(editor, inner).empty())
        return failure("None of these faces can be joined. Select two or more that share an edge "
                       "and go round no hole.");
    return editor.finishWithFaces(faces);
}

} // namespace bw
