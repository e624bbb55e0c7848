#include "core/ops/EdgeOps.h"
#include "core/ops/editing/EdgeCuts.h"

namespace bw {

Result<MeshEdit> splitEdges(const Mesh& mesh, Ids edges, Index cuts)
{
    if (const double added = static_cast<double>(edges.size()) * cuts; added > MaxEditedFaces)
        return failure("That would add %1 vertices, and the limit is %2. Ask for fewer cuts.",
                       added, MaxEditedFaces);
    MeshEditor editor(mesh);
    EdgeCuts edgeCuts(editor);
    Loop made;
    for (const EdgeId edge : edges) {
        edgeCuts.cutEvenly(edge, cuts);
        const Loop run = edgeCuts.run(edge, editor.topology().edge(edge)[0]);
        made.insert(made.end(), run.begin() + 1, run.end() - 1);
    }
    edgeCuts.apply();
    return editor.finishWithVertices(made);
}

} // namespace bw
