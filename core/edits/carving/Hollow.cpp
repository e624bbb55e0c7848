#include "core/booleans/LiveBooleans.h"
#include "core/edits/MeshTargets.h"
#include "core/edits/carving/Carving.h"
#include "core/edits/carving/CarvingCommands.h"
#include "core/math/Exact.h"
#include "core/mesh/Measures.h"
#include "core/ops/editing/FaceRegion.h"
#include "core/ops/editing/IdMap.h"
#include "core/transform/Extent.h"
#include "core/transform/Reshape.h"

namespace bw {
namespace {

/// The mesh with each face moved in by `thickness`, but for a top that is to be open.
Mesh shrunk(const Entity& body, double thickness, bool ceiling)
{
    const MeshEditor editor(body.mesh, body.transform);
    const FaceRegion region(editor, idsUpTo(body.mesh.faceCount()));
    const std::vector<Vec3> outward = liftDirections(editor, region, true);
    const double top = worldBounds(body).max.y;
    const Mat3 back = glm::inverse(Mat3(body.transform));
    MeshData data = body.mesh.data();
    for (std::size_t fan = 0; fan < outward.size(); ++fan) {
        const VertexId vertex = region.fans()[fan].vertex;
        const Vec3& position = body.mesh.position(vertex);
        Vec3 step = outward[fan] * -thickness;
        if (!ceiling && transformPoint(body.transform, position).y > top - 1e-7)
            step.y = 0;
        data.positions.set(
            vertex, tidy(position + back * step, 1e3 * (largestMagnitude(position) + thickness)));
    }
    return body.mesh.withSameTopology(std::move(data));
}

bool turnsAFace(const Mesh& outer, const Mesh& inner)
{
    for (FaceId face = 0; face < outer.faceCount(); ++face)
        if (glm::dot(faceAreaVector(outer, face), faceAreaVector(inner, face)) <= 0)
            return true;
    return false;
}

Result<Entity> insideOf(Document& document, const Entity& body, const Arguments& arguments)
{
    if (const Status invertible = checkInvertible(body); !invertible)
        return invertible.error();
    if (const auto defect = Solid(body.mesh).findDefect())
        return Error{document.booleans().refuse(body, *defect)};
    const double thickness = arguments.number("thickness");
    const Mesh mesh =
        body.mesh.empty() ? Mesh() : shrunk(body, thickness, arguments.flag("ceiling"));
    if (mesh.empty() || turnsAFace(body.mesh, mesh) || Solid(mesh).findDefect())
        return failure("Walls %1 m thick leave no room inside \"%2\". Make them thinner.",
                       thickness, body.name);
    Entity inside{.transform = body.transform, .mesh = mesh, .pivot = boundsOf(mesh).centre()};
    if (auto box = shapeEntity("box", {.box = boundsOf(mesh)}, body.transform);
        box && box->mesh.data().positions == mesh.data().positions &&
        box->mesh.data().corners == mesh.data().corners) {
        inside.shape = box->shape;
        inside.pivot = box->pivot;
    }
    inside.name = body.name.left(MaxNameLength - 16) + " inside";
    return inside;
}

Reply hollow(Document& document, const Arguments& arguments)
{
    const auto targets = targetEntities(document, arguments);
    if (!targets)
        return targets.error();
    Scene scene = document.scene();
    if (const Status room = scene.checkRoomFor(2 * targets->size()); !room)
        return room.error();
    std::vector<EntityId> results;
    for (const EntityId id : *targets) {
        const Entity& body = document.scene().entity(id);
        if (const Status fit = checkCarvable(scene, body); !fit)
            return fit.error();
        auto inside = insideOf(document, body, arguments);
        if (!inside)
            return inside.error();
        const auto result =
            carveWith(scene, BooleanOperation::Subtract, id, scene.add(std::move(*inside)));
        if (!result)
            return result.error();
        results.push_back(*result);
    }
    return replyTo(commitCarving(document, text("Hollow"), std::move(scene), results,
                                 Selection::ofEntities(results)));
}

} // namespace

void addHollowCommand(CommandRegistry& registry, Document& document)
{
    registry.add(
        onTargets(document, "csg.hollow", text("Hollow"), hollow,
                  {sizeArgument("thickness", 0.25), arg::flag("ceiling").byDefault(true)}));
}

} // namespace bw
