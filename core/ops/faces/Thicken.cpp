#include "core/ops/FaceOps.h"
#include "core/ops/editing/Lift.h"

namespace bw {
namespace {

/// As much of `thickness` as turns no edge of the second skin round.
double thicknessThatFits(const MeshEditor& editor, const FaceRegion& region,
                         std::span<const Vec3> directions, double thickness)
{
    double room = std::abs(thickness);
    for (const FaceId face : region.faces()) {
        const auto fans = region.fansOf(face);
        for (std::size_t corner = 0; corner < fans.size(); ++corner) {
            const Index from = fans[corner];
            const Index to = fans[(corner + 1) % fans.size()];
            const Vec3 edge =
                editor.point(region.fans()[to].vertex) - editor.point(region.fans()[from].vertex);
            const double shrinking = std::copysign(1.0, thickness) *
                                     glm::dot(unit(edge), directions[to] - directions[from]);
            if (shrinking > Coincident)
                room = std::min(room, ClampShare * glm::length(edge) / shrinking);
        }
    }
    return std::copysign(room, thickness);
}

} // namespace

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
    const double fitted = thicknessThatFits(editor, region, directions, thickness);
    editor.noteClamp(thickness, fitted);
    auto made = liftRegion(editor, region, liftedVertices(editor, region, directions, -fitted),
                           thickness > 0);
    made.insert(made.end(), faces.begin(), faces.end());
    return editor.finishWithFaces(made);
}

} // namespace bw
