#include "core/commands/mesh/MeshCommands.h"
#include "core/commands/targets/MeshTargets.h"
#include "core/csg/Csg.h"
#include "core/mesh/Topology.h"
#include "core/ops/EdgeOps.h"
#include "core/ops/FaceOps.h"
#include "core/ops/MeshOps.h"
#include "core/ops/VertexOps.h"
#include "core/ops/editing/IdMap.h"

namespace bw {
namespace {

Error noDistance()
{
    return failure("A distance of zero would leave faces with no area. Give another.");
}

/// Border edges grow on their own, even if they happen to be all the sides of a face.
bool extrudesEdges(const MeshTarget& target)
{
    if (target.kind != ElementKind::Edge)
        return false;
    const auto topology = target.mesh.topology();
    return std::ranges::all_of(target.ids,
                               [&](EdgeId edge) { return topology->facesOfEdge(edge).size() < 2; });
}

/// Vertices with no edge between them grow edges.
bool extrudesVertices(const MeshTarget& target)
{
    return target.kind == ElementKind::Vertex && target.as(ElementKind::Edge).empty();
}

Result<MeshEdit> extrudeTarget(const MeshTarget& on, const Arguments& arguments)
{
    if (arguments.flag("in_place")) {
        if (extrudesVertices(on))
            return extrudeVertices(on.mesh, on.toWorld, on.ids, Vec3(0));
        const auto faces = extrudesEdges(on) ? std::vector<FaceId>() : on.as(ElementKind::Face);
        return faces.empty()
                   ? extrudeEdgesBy(on.mesh, on.toWorld, on.as(ElementKind::Edge), Vec3(0))
                   : extrudeFacesBy(on.mesh, on.toWorld, faces, Vec3(0));
    }
    const bool offset = arguments.has("by") || arguments.has("direction");
    const auto way = arguments.has("direction") ? directionFrom(arguments, "direction") : Vec3(0);
    if (!way)
        return way.error();
    const Vec3 by =
        arguments.has("by") ? arguments.point("by") : *way * arguments.number("distance");
    const double distance = offset ? glm::length(by) : arguments.number("distance");
    if (std::abs(distance) < 1e-9)
        return noDistance();
    if (extrudesVertices(on))
        return extrudeVertices(on.mesh, on.toWorld, on.ids, offset ? by : Vec3(0, distance, 0));
    const auto faces = extrudesEdges(on) ? std::vector<FaceId>() : on.as(ElementKind::Face);
    if (faces.empty()) {
        const auto edges = on.as(ElementKind::Edge);
        return offset ? extrudeEdgesBy(on.mesh, on.toWorld, edges, by)
                      : extrudeEdges(on.mesh, on.toWorld, edges, distance);
    }
    if (offset)
        return extrudeFacesBy(on.mesh, on.toWorld, faces, by);
    const Extrusion joined =
        arguments.flag("along_normals") ? Extrusion::AlongNormals : Extrusion::Region;
    return extrudeFaces(on.mesh, on.toWorld, faces, distance,
                        arguments.flag("individual") ? Extrusion::Individual : joined);
}

/// What faces leave when they are pushed out of the back of a solid, with the sides of the cut as
/// what was made. Empty unless the mesh is a sound solid of which something is left.
std::optional<MeshEdit> pushedThrough(const MeshTarget& on, Ids faces, double depth)
{
    const Mesh sheet = extractFaces(on.mesh, faces);
    const auto plug = thicken(sheet, on.toWorld, idsUpTo(sheet.faceCount()), depth);
    if (!plug)
        return std::nullopt;
    const std::array solids{Solid(on.mesh, Mat4(1), FlatEdges::Keep), Solid(plug->mesh)};
    if (solids[0].findDefect() || solids[1].findDefect())
        return std::nullopt;
    MeshEdit edit{combine(BooleanOperation::Subtract, solids)};
    const Box& reach = solids[1].bounds();
    const auto inPlug = [&](VertexId vertex) {
        const Vec3& position = edit.mesh.position(vertex);
        return glm::distance(glm::clamp(position, reach.min, reach.max), position) < 1e-6;
    };
    for (FaceId face = 0; face < edit.mesh.faceCount(); ++face)
        if (std::ranges::all_of(edit.mesh.loop(face), inPlug))
            edit.made.push_back(face);
    return edit.mesh.empty() ? std::nullopt : std::optional(edit);
}

Result<MeshEdit> pushTarget(const MeshTarget& on, Ids faces, const Arguments& arguments)
{
    const double distance = arguments.number("distance");
    if (std::abs(distance) < 1e-6)
        return noDistance();
    auto pushed = pushPull(on.mesh, on.toWorld, faces, distance);
    // A push fails where one of its corners reaches the back, though the rest may not.
    if (distance < 0 && (!pushed || reachesBack(on.mesh, on.toWorld, faces, -distance)))
        if (auto carved = pushedThrough(on, faces, -distance))
            return std::move(*carved);
    return pushed;
}

Result<MeshEdit> thickenTarget(const MeshTarget& on, Ids faces, const Arguments& arguments)
{
    const double distance = arguments.number("distance");
    return std::abs(distance) < 1e-6 ? noDistance() : thicken(on.mesh, on.toWorld, faces, distance);
}

Result<MeshEdit> insetTarget(const MeshTarget& on, Ids faces, const Arguments& arguments)
{
    return insetFaces(on.mesh, on.toWorld, faces, arguments.number("distance"),
                      arguments.flag("individual"));
}

Result<MeshEdit> subdivideTarget(const MeshTarget& on, const Arguments& arguments)
{
    const auto cuts = static_cast<Index>(arguments.integer("cuts"));
    if (const auto faces = on.as(ElementKind::Face); !faces.empty())
        return subdivideFaces(on.mesh, faces, cuts);
    if (const auto edges = on.as(ElementKind::Edge); !edges.empty())
        return splitEdges(on.mesh, edges, cuts);
    return failure("A vertex cannot be subdivided. Select faces or edges.");
}

Result<MeshEdit> flipTarget(const MeshTarget& on, Ids faces, const Arguments&)
{
    return flipFaces(on.mesh, faces);
}

Result<MeshEdit> triangulateTarget(const MeshTarget& on, Ids faces, const Arguments&)
{
    return triangulateFaces(on.mesh, faces);
}

Result<MeshEdit> joinTarget(const MeshTarget& on, Ids faces, const Arguments& arguments)
{
    return joinIntoQuads(on.mesh, on.toWorld, faces, arguments.number("angle"));
}

Result<MeshEdit> flattenTarget(const MeshTarget& on, Ids faces, const Arguments&)
{
    return makePlanar(on.mesh, on.toWorld, faces);
}

} // namespace

void addFaceCommands(CommandRegistry& registry, Document& document)
{
    const auto add = [&](const char* name, const QString& title, ElementOperation operation,
                         std::vector<Argument> arguments, Succeed succeed = Succeed::Everywhere) {
        registry.add(onMeshes(document, name, title, needing(ElementKind::Face, operation),
                              std::move(arguments), succeed));
    };
    const Argument distance = arg::length("distance").byDefault(0.5);
    const Argument individual = arg::flag("individual").byDefault(false);
    registry.add(onMeshes(document, "mesh.extrude", text("Extrude"), extrudeTarget,
                          {distance, individual, arg::flag("along_normals").byDefault(false),
                           arg::vector("direction").optional(), arg::point("by").optional(),
                           arg::flag("in_place").optional()}));
    add("mesh.push_pull", text("Push or Pull"), pushTarget, {distance});
    add("mesh.inset", text("Inset"), insetTarget, {sizeArgument("distance", 0.1), individual});
    add("mesh.thicken", text("Give Thickness"), thickenTarget, {distance.byDefault(0.25)});
    registry.add(onMeshes(document, "mesh.subdivide", text("Subdivide"), subdivideTarget,
                          {arg::integer("cuts").within(1, 1000).byDefault(1)}));
    add("mesh.flip", text("Flip Faces"), flipTarget, {});
    add("mesh.triangulate", text("Triangulate"), triangulateTarget, {}, Succeed::Somewhere);
    add("mesh.join_quads", text("Join into Quads"), joinTarget,
        {arg::angle("angle").within(0, 180).byDefault(40)}, Succeed::Somewhere);
    add("mesh.make_planar", text("Make Planar"), flattenTarget, {}, Succeed::Somewhere);
}

} // namespace bw
