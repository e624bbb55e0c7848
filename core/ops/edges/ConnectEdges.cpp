#include "core/ops/EdgeOps.h"
#include "core/ops/editing/EdgeCuts.h"
#include "core/ops/editing/FaceCutter.h"

namespace bw {

Result<MeshEdit> connectEdges(const Mesh& mesh, Ids edges)
{
    MeshEditor editor(mesh);
    EdgeCuts cuts(editor);
    IdList middles;
    for (const EdgeId edge : edges)
        middles.add(cuts.cut(edge, 0.5));
    std::vector<EdgeEnds> made;
    for (const FaceId face : cuts.apply())
        connectCorners(editor, face, middles, made);
    if (made.empty())
        return failure("No two selected edges can be joined across a face. Select two that share "
                       "one, or use the knife.");
    return editor.finishWithEdges(made);
}

} // namespace bw
