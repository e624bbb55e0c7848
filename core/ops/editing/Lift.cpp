#include "core/ops/editing/Lift.h"

namespace bw {

Loop liftedVertices(MeshEditor& editor, const FaceRegion& region, std::span<const Vec3> directions,
                    double distance)
{
    Loop vertices;
    for (std::size_t fan = 0; fan < directions.size(); ++fan)
        vertices.push_back(
            editor.addVertexBeside(region.fans()[fan].vertex, directions[fan] * distance));
    return vertices;
}

std::vector<FaceId> liftRegion(MeshEditor& editor, const FaceRegion& region,
                               std::span<const VertexId> vertices, bool backwards)
{
    const auto free = region.freePieces(editor.topology());
    const auto outward = [&](FaceId face, Loop loop) {
        return backwards && free[region.pieceOf(face)] ? reversed(std::move(loop)) : loop;
    };
    std::vector<FaceId> made;
    for (const FaceId face : region.faces()) {
        if (free[region.pieceOf(face)])
            made.push_back(editor.addFace(outward(face, reversed(editor.loop(face))), face));
        editor.setFace(face, outward(face, region.liftedLoop(face, vertices)));
    }
    for (const FaceRegion::Side& side : region.border())
        made.push_back(
            editor.addFace(outward(side.face, region.wallOf(side, vertices)), side.face));
    return made;
}

} // namespace bw
