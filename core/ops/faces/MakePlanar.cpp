#include "core/ops/FaceOps.h"
#include "core/ops/editing/MeshEditor.h"

namespace bw {
namespace {

/// Projects each face onto its own plane in turn. False if all were flat already.
bool flattenOnce(MeshEditor& editor, Ids faces)
{
    bool moved = false;
    for (const FaceId face : faces) {
        const Loop loop = editor.loop(face);
        const auto points = editor.points(loop);
        if (warpOf(points) < Coincident / 100)
            continue;
        const PlaneFrame plane(points);
        for (std::size_t at = 0; at < loop.size(); ++at)
            editor.moveVertexBy(loop[at], -plane.heightOf(points[at]) * plane.normal());
        moved = true;
    }
    return moved;
}

} // namespace

Result<MeshEdit> makePlanar(const Mesh& mesh, const Mat4& toWorld, Ids faces)
{
    // Faces that share corners bend each other, and settle over many rounds. A large selection
    // gets fewer, so that it ends within seconds; it can be run again.
    const std::size_t rounds = std::clamp<std::size_t>(2'000'000 / (faces.size() + 1), 4, 2000);
    MeshEditor editor(mesh, toWorld);
    if (!flattenOnce(editor, faces))
        return failure("The faces are planar already.");
    for (std::size_t round = 1; round < rounds && flattenOnce(editor, faces);)
        ++round;
    return editor.finishWithFaces(faces);
}

} // namespace bw
