#include "core/ops/FaceOps.h"
#include "core/ops/editing/Lift.h"

namespace bw {

Result<MeshEdit> thicken(const Mesh& mesh, const Mat4& toWorld, Ids faces, double thickness)
{
    MeshEditor editor(mesh, toWorld);
    const FaceRegion region(editor, faces);
    if (std::ranges::count(region.freePieces(editor.topology()), false) > 0)
        return failure("Only a whole surface can be given thickness. Select all of it, or detach "
                       "or extrude these faces.");
    if (auto room = checkRoomFor(mesh, static_cast<double>(faces.size() + region.border().size()));
        !room)
        return room.error();
    const auto directions = liftDirections(editor, region, true);
    auto made = liftRegion(editor, region, liftedVertices(editor, region, directions, -thickness),
                           thickness > 0);
    made.insert(made.end(), faces.begin(), faces.end());
    return editor.finishWithFaces(made);
}

} // namespace bw
