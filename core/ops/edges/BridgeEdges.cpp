#include "core/ops/EdgeOps.h"
#include "core/ops/editing/Tube.h"

namespace bw {

Result<MeshEdit> bridgeEdges(const Mesh& mesh, const Mat4& toWorld, Ids edges)
{
    MeshEditor editor(mesh, toWorld);
    auto links = borderLinks(editor, edges);
    if (links.size() < edges.size())
        return failure("A selected edge already has a face on both sides. Select border edges, or "
                       "bridge two faces.");
    editor.removeLooseEdges(IdList(edges));
    return bridgeChains(editor, chainsOf(std::move(links)));
}

} // namespace bw
