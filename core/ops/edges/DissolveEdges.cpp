#include "core/ops/EdgeOps.h"
#include "core/ops/editing/FaceJoiner.h"

namespace bw {

Result<MeshEdit> dissolveEdges(const Mesh& mesh, Ids edges)
{
    MeshEditor editor(mesh);
    const auto joined = joinFacesAcross(editor, IdList(edges));
    if (joined.empty())
        return failure("No selected edge lies between two faces that can be joined. To remove a "
                       "border or a loose edge, delete it.");
    Loop ends;
    for (const EdgeId edge : edges)
        for (const VertexId vertex : editor.topology().edge(edge))
            ends.push_back(vertex);
    dropPassingVertices(editor, ends, {}, true);
    return editor.finishWithEdges({});
}

} // namespace bw
