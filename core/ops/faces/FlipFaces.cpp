#include "core/ops/FaceOps.h"
#include "core/ops/editing/MeshEditor.h"

namespace bw {

Result<MeshEdit> flipFaces(const Mesh& mesh, Ids faces)
{
    MeshEditor editor(mesh);
    for (const FaceId face : faces) {
        Loop loop = editor.loop(face);
        // The first corner stays first, so that a bent quad keeps its diagonal.
        std::reverse(loop.begin() + 1, loop.end());
        editor.setFace(face, std::move(loop));
    }
    return editor.finishWithFaces(faces);
}

} // namespace bw
