#include "core/edits/carving/Carving.h"

#include "core/booleans/LiveBooleans.h"
#include "core/document/Hierarchy.h"
#include "core/document/SceneIndex.h"
#include "core/edits/MeshTargets.h"
#include "core/math/Exact.h"
#include "core/mesh/Measures.h"
#include "core/shapes/BuildShape.h"

namespace bw {
namespace {

/// A result turns with a base that is turned, so that its handles follow the wall. Any other is
/// kept in the world's coordinates, to the bit.
Mat4 frameFor(const Entity& base)
{
    const Mat3 axes(base.transform);
    const bool turned = !keepsAxes(axes) && tidy(glm::transpose(axes) * axes) == Mat3(1);
    return turned ? base.transform : Mat4(1);
}

} // namespace

Status checkCarvable(const Scene& scene, const Entity& entity)
{
    if (scene.locked(entity))
        return failure("\"%1\" is locked. Unlock it first.", entity.name);
    if (!isBody(entity))
        return failure("\"%1\" is a group, a marker or a picture, and no solid. Choose a mesh.",
                       entity.name);
    return {};
}

Result<EntityId> addBoolean(Scene& scene, BooleanOperation operation,
                            std::span<const EntityId> operands, const QString& name)
{
    if (const Status room = scene.checkRoomFor(1); !room)
        return room.error();
    const Entity base = scene.entity(operands[0]);
    const Mat4 frame = frameFor(base);
    const EntityId id = scene.add(
        {.name = name,
         .parent = base.parent,
         .transform = frame,
         .layer = base.layer,
         .pivot = frame == base.transform ? base.pivot : transformPoint(base.transform, base.pivot),
         .collision = base.collision,
         .smoothAngle = base.smoothAngle,
         .boolean = std::make_shared<const BooleanRecipe>(BooleanRecipe{operation, base.id})});
    passOnBaseRole(scene, base, id);
    const Status placed = reparent(scene, Selection::ofEntities(operands).entities(), id);
    return placed ? Result<EntityId>(id) : placed.error();
}

void passOnBaseRole(Scene& scene, const Entity& old, EntityId heir)
{
    if (const Entity* outer = scene.find(booleanAbove(scene, old));
        outer != nullptr && outer->boolean->base == old.id)
        setField(
            scene, outer->id, &Entity::boolean,
            std::make_shared<const BooleanRecipe>(BooleanRecipe{outer->boolean->operation, heir}));
}

void removeBody(Scene& scene, EntityId id)
{
    if (scene.find(id) == nullptr)
        return;
    if (scene.entity(id).boolean)
        freezeBoolean(scene, id);
    const Scene before = scene;
    for (const Entity* entity : before.entities())
        if (entity->parent == id)
            setField(scene, entity->id, &Entity::parent, before.entity(id).parent);
    scene.remove(id);
}

Result<EntityId> carveWith(Scene& scene, BooleanOperation operation, EntityId body, EntityId tool)
{
    const Entity old = scene.entity(body);
    setField(scene, tool, &Entity::layer, old.layer);
    if (old.boolean && old.boolean->operation == operation && !old.modifiers) {
        const Status placed = reparent(scene, {&tool, 1}, body);
        return placed ? Result<EntityId>(body) : placed.error();
    }
    setField(scene, body, &Entity::name,
             scene.uniqueName(old.name.left(MaxNameLength - 16) + " base"));
    // Its outline would lie on every edge of the result, and take the clicks that are meant for
    // that.
    if (operation == BooleanOperation::Subtract && scene.withDescendants({&body, 1}).size() == 1)
        setField(scene, body, &Entity::hidden, true);
    return addBoolean(scene, operation, std::array{body, tool}, old.name);
}

Status commitCarving(Document& document, const QString& title, Scene scene,
                     std::span<const EntityId> results, const Selection& selection)
{
    document.booleans().update(scene, Scene(document.scene()), document.previewing());
    for (const EntityId id : results)
        if (const QString& problem = scene.entity(id).boolean->problem; !problem.isEmpty())
            return Error{problem};
    document.commit(title, std::move(scene), selection);
    return {};
}

std::vector<EntityId> bodiesMetBy(const Document& document, const Solid& solid)
{
    std::vector<EntityId> met;
    const SceneIndex& index = document.index();
    if (solid.bounds().empty())
        return met;
    index.tree().forEachNear(solid.bounds(), [&](Index item) {
        const Entity& entity = document.scene().entity(index.entities()[item].id);
        if (entity.outline || !isBody(entity) || !document.scene().selectable(entity) ||
            !isClosed(entity.mesh))
            return;
        const std::array pair{solid, Solid(entity.mesh, entity.transform)};
        if (!combine(BooleanOperation::Intersect, pair).empty())
            met.push_back(entity.id);
    });
    std::ranges::sort(met);
    return met;
}

Mesh paintedIn(const Mesh& mesh, Index material)
{
    MeshData data = mesh.data();
    data.materials = {};
    data.materials.growTo(material == 0 ? 0 : mesh.faceCount(), material);
    return mesh.withSameTopology(std::move(data));
}

Mat3 surfaceAxes(const Vec3& normal)
{
    const Vec3 out = tidy(normal, 1e3);
    const bool level = std::hypot(out.x, out.z) < 1e-9;
    const Vec3 right = level ? Vec3(1, 0, 0) : glm::normalize(glm::cross(Vec3(0, 1, 0), out));
    return tidy(Mat3(right, glm::cross(out, right), out));
}

std::vector<Argument> withRectangle(std::vector<Argument> others)
{
    others.insert(others.begin(), {arg::point("from"), arg::point("to"), arg::vector("normal")});
    return others;
}

Result<SurfaceRectangle> rectangleFrom(const Arguments& arguments)
{
    const auto normal = directionFrom(arguments, "normal");
    if (!normal)
        return normal.error();
    const Mat3 axes = surfaceAxes(*normal);
    const Vec3 from = arguments.point("from") * axes;
    const Vec3 to(Vec2(arguments.point("to") * axes), from.z);
    if (std::min(std::abs(to.x - from.x), std::abs(to.y - from.y)) < MinShapeSize)
        return failure("The rectangle has no area. Give two opposite corners.");
    return SurfaceRectangle{axes, {glm::min(from, to), glm::max(from, to)}};
}

} // namespace bw
