#include "core/ops/FaceOps.h"
#include "core/ops/editing/FaceRegion.h"
#include "core/ops/editing/Tube.h"

namespace bw {
namespace {

/// Whether the same faces lie round both pieces, as the sides of a box do round its ends.
bool joinedAllRound(const MeshEditor& editor, const FaceRegion& region)
{
    std::array<std::vector<FaceId>, 2> round;
    for (const FaceRegion::Side& side : region.border()) {
        const FaceId across = editor.faceAcross(side.face, side.edge);
        if (across == NoIndex || editor.mesh().loop(across).size() != 4)
            return false;
        round.at(region.pieceOf(side.face)).push_back(across);
    }
    std::ranges::sort(round[0]);
    std::ranges::sort(round[1]);
    return !round[0].empty() && round[0] == round[1];
}

} // namespace

Result<MeshEdit> bridgeFaces(const Mesh& mesh, const Mat4& toWorld, Ids faces)
{
    MeshEditor editor(mesh, toWorld);
    const FaceRegion region(editor, faces);
    if (region.pieceCount() != 2)
        return failure("A bridge needs two separate groups of faces, and the selection has %1. "
                       "Select the faces at both ends.",
                       region.pieceCount());
    if (joinedAllRound(editor, region))
        return failure("These faces are joined all round already, so a bridge would leave walls "
                       "with no thickness. Inset them first, to make a tunnel.");
    std::vector<Link> links;
    for (const FaceRegion::Side& side : region.border())
        links.push_back(
            {{region.fans()[side.from].vertex, region.fans()[side.to].vertex}, true, side.face});
    for (const FaceId face : faces)
        editor.removeFace(face);
    return bridgeChains(editor, chainsOf(std::move(links)));
}

} // namespace bw
