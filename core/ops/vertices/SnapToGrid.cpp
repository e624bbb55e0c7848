#include "core/ops/VertexOps.h"
#include "core/ops/editing/MeshEditor.h"

namespace bw {

Result<MeshEdit> snapToGrid(const Mesh& mesh, const Mat4& toWorld, Ids vertices, double spacing)
{
    MeshEditor editor(mesh, toWorld);
    for (const VertexId vertex : vertices) {
        const Vec3 world = editor.pointToWorld(editor.point(vertex));
        const Vec3 snapped = glm::round(world / spacing) * spacing;
        if (snapped != world)
            editor.moveVertexTo(vertex, editor.pointFromWorld(snapped));
    }
    return editor.finishWithVertices(vertices);
}

} // namespace bw
