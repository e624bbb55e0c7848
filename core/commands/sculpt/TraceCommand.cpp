#include "core/commands/sculpt/SculptCommands.h"
#include "core/commands/targets/MeshTargets.h"
#include "core/commands/targets/ThisCopy.h"
#include "core/document/Document.h"
#include "core/ops/VertexOps.h"

namespace bw {
namespace {

Reply traceProfile(Document& document, const Arguments& given)
{
    const std::vector<Vec3> points = given.points("points");
    const Selection selection = document.selection();
    const bool extends = selection.kind() == ElementKind::Vertex && selection.count() == 1;
    if (points.size() < (extends ? 1U : 2U))
        return failure("A trace needs two points, or one selected vertex and a point.");
    if (extends) {
        const auto extend = [&](const MeshTarget& on, const Arguments&) {
            return on.ids.empty() ? failure("That vertex is not one of the mesh's own.")
                                  : traceEdges(on.mesh, on.toWorld, on.ids.front(), points);
        };
        return editMeshes(document, text("Trace Edges"), selection, extend, given,
                          Succeed::Everywhere);
    }

    Scene scene = document.scene();
    if (const Status room = scene.checkRoomFor(1); !room)
        return room.error();
    const auto edit = traceEdges(Mesh(), Mat4(1), NoIndex, points);
    if (!edit)
        return edit.error();
    const EntityId id = scene.add({.name = "profile",
                                   .mesh = edit->mesh,
                                   .layer = document.activeLayer(),
                                   .pivot = points.front()});
    const QString name = scene.entity(id).name;
    document.commit(text("Trace Edges"), std::move(scene),
                    {ElementKind::Vertex, {{id, edit->made}}});
    return QJsonObject{{"name", name}};
}

} // namespace

void addTraceCommand(CommandRegistry& registry, Document& document)
{
    registry.add({.name = "mesh.trace",
                  .title = text("Trace Edges"),
                  .arguments = {arg::point("points").list(), thisCopyArgument()},
                  .run = std::bind_front(traceProfile, std::ref(document)),
                  .traits = {.adjustable = false}});
}

} // namespace bw
