#include "core/mesh/Triangulation.h"
#include "core/ops/FaceOps.h"
#include "core/ops/editing/MeshEditor.h"

namespace bw {

Result<MeshEdit> triangulateFaces(const Mesh& mesh, Ids faces)
{
    double added = 0;
    for (const FaceId face : faces)
        added += mesh.loop(face).size() - 3;
    if (auto room = checkRoomFor(mesh, added); !room)
        return room.error();
    if (added == 0)
        return failure("The faces are triangles already.");

    MeshEditor editor(mesh);
    std::vector<CornerTriangle> triangles;
    std::vector<FaceId> made;
    for (const FaceId face : faces) {
        triangulateFace(mesh, face, triangles);
        const FaceLoop loop = mesh.loop(face);
        std::vector<Loop> pieces;
        pieces.reserve(triangles.size());
        for (const auto& [a, b, c] : triangles)
            pieces.push_back({loop[a], loop[b], loop[c]});
        editor.splitFace(face, std::move(pieces), made);
    }
    return editor.finishWithFaces(made);
}

} // namespace bw
