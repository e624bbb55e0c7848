#include "core/ops/FaceOps.h"
#include "core/ops/editing/FaceRegion.h"
#include "core/ops/editing/Tube.h"

namespace bw {

Result<MeshEdit> bridgeFaces(const Mesh& mesh, const Mat4& toWorld, Ids faces)
{
    MeshEditor editor(mesh, toWorld);
    const FaceRegion region(editor, faces);
    if (region.pieceCount() != 2)
        return failure("A bridge needs two separate groups of faces, and the selection has %1. "
                       "Select the faces at both ends.",
                       region.pieceCount());
    std::vector<Link> links;
    for (const FaceRegion::Side& side : region.border())
        links.push_back(
            {{region.fans()[side.from].vertex, region.fans()[side.to].vertex}, true, side.face});
    for (const FaceId face : faces)
        editor.removeFace(face);
    return bridgeChains(editor, chainsOf(std::move(links)));
}

} // namespace bw
