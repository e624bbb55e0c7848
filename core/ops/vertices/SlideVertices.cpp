#include "core/ops/VertexOps.h"
#include "core/ops/editing/CornerUvs.h"
#include "core/ops/editing/MeshEditor.h"

namespace bw {

Result<MeshEdit> slideVertices(const Mesh& mesh, const Mat4& toWorld, Ids vertices, double distance,
                               const Vec3& direction)
{
    MeshEditor editor(mesh, toWorld);
    const Vec3 way = editor.vectorFromWorld(distance < 0 ? -direction : direction);
    IdMap<Vec3> rails;
    for (const VertexId vertex : vertices)
        for (const EdgeId edge : editor.topology().edgesAtVertex(vertex)) {
            const Vec3 rail =
                editor.point(editor.topology().otherEnd(edge, vertex)) - editor.point(vertex);
            if (!rails.contains(vertex) ||
                glm::dot(unit(rail), way) > glm::dot(unit(rails.at(vertex)), way))
                rails[vertex] = rail;
        }
    if (rails.empty())
        return failure("A loose point has no edge to slide along. Move it instead.");
    for (const VertexId vertex : rails.ids()) {
        const double room =
            std::min(std::abs(distance), ClampShare * glm::length(rails.at(vertex)));
        editor.noteClamp(distance, std::copysign(room, distance));
        editor.moveVertexBy(vertex, room * unit(rails.at(vertex)));
    }
    auto edit = editor.finishWithVertices(vertices);
    if (edit)
        edit->mesh = withPictureInPlace(mesh, edit->mesh, rails.ids());
    return edit;
}

} // namespace bw
