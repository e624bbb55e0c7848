#include "core/ops/VertexOps.h"
#include "core/ops/editing/VertexMerge.h"

namespace bw {

Result<MeshEdit> weldOnto(const Mesh& mesh, const Mat4& toWorld, Ids vertices, const Vec3& target)
{
    MeshEditor editor(mesh, toWorld);
    const Vec3 place = editor.pointFromWorld(target);
    VertexId kept = 0;
    while (kept < mesh.vertexCount() && glm::distance(editor.point(kept), place) > Coincident)
        ++kept;
    if (kept == mesh.vertexCount()) {
        kept = vertices[0];
        editor.moveVertexTo(kept, place);
    }
    IdMap<VertexId> targets;
    for (const VertexId vertex : vertices)
        if (vertex != kept)
            targets[vertex] = kept;
    mergeVertices(editor, targets);
    return editor.finishWithVertices(Loop{kept});
}

} // namespace bw
