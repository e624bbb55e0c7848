#include "core/ops/FaceOps.h"
#include "core/ops/editing/FaceRegion.h"
#include "core/ops/editing/Glide.h"

namespace bw {
namespace {

/// Square to the side, into its face.
Vec3 inwardFrom(const MeshEditor& editor, const FaceRegion& region, const FaceRegion::Side& side)
{
    const auto& fans = region.fans();
    return unit(glm::cross(editor.normal(side.face),
                           editor.direction(fans[side.from].vertex, fans[side.to].vertex)));
}

Vec3 insetVelocity(const MeshEditor& editor, const FaceRegion& region, const FaceRegion::Fan& fan)
{
    const FaceRegion::Side& arriving = region.border()[fan.arriving];
    const FaceRegion::Side& leaving = region.border()[fan.leaving];
    const Vec3 one = inwardFrom(editor, region, arriving);
    const Vec3 other = inwardFrom(editor, region, leaving);
    // Where the border goes over a crease, the vertex must stay on it to stay in both planes.
    const Vec3 crease = glm::cross(editor.normal(arriving.face), editor.normal(leaving.face));
    const double first = glm::dot(unit(crease), one);
    const double second = glm::dot(unit(crease), other);
    if (glm::length(crease) > 0.1 && first * second > 0.1)
        return unit(crease) * (1 / first + 1 / second) / 2.0;
    return mitre(one, other);
}

} // namespace

Result<MeshEdit> insetFaces(const Mesh& mesh, const Mat4& toWorld, Ids faces, double distance,
                            bool individual)
{
    MeshEditor editor(mesh, toWorld);
    const FaceRegion region(editor, faces, individual);
    if (auto liftable = checkLiftable(editor, region); !liftable)
        return liftable.error();

    Glide glide(editor);
    Loop inner;
    for (const FaceRegion::Fan& fan : region.fans())
        inner.push_back(fan.leaving == NoIndex
                            ? fan.vertex
                            : glide.add(fan.vertex, insetVelocity(editor, region, fan)));

    IdList bordering;
    for (const FaceId face : faces)
        if (Loop loop = region.liftedLoop(face, inner);
            !std::ranges::equal(loop, mesh.loop(face))) {
            editor.setFace(face, std::move(loop));
            bordering.add(face);
        }
    std::vector<double> room(region.pieceCount(), distance);
    for (const FaceId face : bordering.ids())
        room[region.pieceOf(face)] =
            std::min(room[region.pieceOf(face)], glide.roomIn(face, distance));

    for (const FaceRegion::Side& side : region.border()) {
        const double width = room[region.pieceOf(side.face)];
        if (width < Coincident)
            return failure("There is no room for an inset. Ask for a distance above zero, and weld "
                           "any vertices that nearly touch.");
        editor.noteClamp(distance, width);
        glide.advance(inner[side.from], width);
        editor.addFace(region.wallOf(side, inner), side.face);
    }
    return editor.finishWithFaces(faces);
}

} // namespace bw
