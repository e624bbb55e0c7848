#include "core/transform/Reshape.h"

#include "core/document/Hierarchy.h"
#include "core/document/ReplaceMesh.h"
#include "core/math/Exact.h"
#include "core/ops/Modifiers.h"
#include "core/ops/editing/FaceAttributes.h"
#include "core/transform/CarvedShape.h"
#include "core/transform/Extent.h"
#include "core/transform/Motion.h"

namespace bw {
namespace {

Mesh paintedLike(const Mesh& mesh, const Mesh& old)
{
    MeshData data = mesh.data();
    if (mesh.faceCount() == old.faceCount()) {
        data.materials = old.data().materials;
        data.hiddenFaces = old.data().hiddenFaces;
        data.mappings = old.data().mappings;
    } else if (!old.data().materials.empty()) {
        std::map<Index, Index> uses;
        for (FaceId face = 0; face < old.faceCount(); ++face)
            ++uses[old.material(face)];
        const auto commonest =
            std::ranges::max_element(uses, {}, &decltype(uses)::value_type::second);
        data.materials.growTo(mesh.faceCount(), commonest->first);
    }
    return mesh.withSameTopology(std::move(data));
}

/// Gives the entity a newly built mesh, with its old paint and under its modifiers.
Status takeBuiltMesh(Entity& entity, const Mesh& built)
{
    if (!entity.modifiers) {
        entity.mesh = paintedLike(built, entity.mesh);
        return {};
    }
    ModifierStack stack{paintedLike(built, entity.modifiers->base), entity.modifiers->modifiers};
    const auto modified = evaluate(stack);
    if (!modified)
        return modified.error();
    entity.mesh = modified->mesh;
    entity.modifiers = std::make_shared<const ModifierStack>(std::move(stack));
    return {};
}

/// Gives `entity`, which may differ from the scene's, the shape that the request asks for.
Status rebuild(Scene& scene, Entity entity, const ShapeRequest& request)
{
    auto shape = reviseShape(*entity.shape, request);
    if (!shape)
        return shape.error();
    const Entity& old = scene.entity(entity.id);
    if (shape->recipe == *old.shape && entity.transform == old.transform)
        return {};
    if (entity.pivot == footOf(*entity.shape))
        entity.pivot = footOf(shape->recipe);
    if (Status taken = takeBuiltMesh(entity, shape->mesh); !taken)
        return taken;
    if (Status placed = checkPlacement(entity); !placed)
        return placed;
    const MeshChange change{entity.id, entity.mesh,
                            std::make_shared<const ShapeRecipe>(std::move(shape->recipe)),
                            entity.modifiers};
    scene.replace(std::move(entity));
    replaceMeshes(scene, {&change, 1});
    return {};
}

/// Moves the translation into the recipe, after which world coordinates are met to the bit.
void absorbTranslation(Entity& entity)
{
    const Motion move = Motion::by(entity.transform[3]);
    const bool pivotAtFoot = entity.pivot == footOf(*entity.shape);
    entity.shape = std::make_shared<const ShapeRecipe>(shifted(*entity.shape, move));
    entity.pivot = pivotAtFoot ? footOf(*entity.shape) : move(entity.pivot);
    MeshData data = entity.mesh.data();
    carryLockedMappings(data, entity.transform);
    entity.mesh = entity.mesh.withSameTopology(std::move(data));
    entity.transform = Mat4(1);
}

using Reshaping = Status (*)(Scene&, EntityId, const ShapeRequest&);

Status reshapeBase(Scene& scene, EntityId result, const ShapeRequest& request, Reshaping how)
{
    const Entity base = *shapeBehind(scene, scene.entity(result));
    if (Status changed = how(scene, base.id, request); !changed)
        return changed;
    const auto pivotInResult = [&](const Entity& operand) {
        return localPoint(scene.entity(result).transform,
                          transformPoint(operand.transform, operand.pivot));
    };
    if (scene.entity(result).pivot == pivotInResult(base))
        setField(scene, result, &Entity::pivot, pivotInResult(scene.entity(base.id)));
    return carryCutters(scene, result, base);
}

} // namespace

Result<Entity> shapeEntity(const QString& kind, const ShapeRequest& request, const Mat4& frame)
{
    auto shape = reviseShape({.kind = kind}, request);
    if (!shape)
        return shape.error();
    Entity entity{.name = kind,
                  .transform = frame,
                  .mesh = shape->mesh,
                  .pivot = footOf(shape->recipe),
                  .shape = std::make_shared<const ShapeRecipe>(std::move(shape->recipe))};
    if (const Status placed = checkPlacement(entity); !placed)
        return placed.error();
    return entity;
}

Status reshape(Scene& scene, EntityId id, const ShapeRequest& request)
{
    if (!scene.entity(id).shape)
        return reshapeBase(scene, id, request, reshape);
    return rebuild(scene, scene.entity(id), request);
}

Status reshapeInWorld(Scene& scene, EntityId id, const ShapeRequest& asked)
{
    Entity entity = scene.entity(id);
    if (!entity.shape)
        return reshapeBase(scene, id, asked, reshapeInWorld);
    ShapeRequest request = asked;
    if (!request.box && !request.path)
        return reshape(scene, id, request);
    if (request.box && !keepsAxes(Mat3(entity.transform)))
        return failure("\"%1\" is turned, so it cannot fill a box of the world. Give \"min\" and "
                       "\"max\" along its own axes, with \"space\": \"local\".",
                       entity.name);
    if (Status invertible = checkInvertible(entity); !invertible)
        return invertible;
    if (Mat3(entity.transform) == Mat3(1) && !entity.modifiers && instanceCount(scene, entity) == 1)
        absorbTranslation(entity);

    // A box that is inside out stays so, to be refused.
    if (request.box && glm::all(glm::lessThanEqual(request.box->min, request.box->max))) {
        const Vec3 first = localPoint(entity.transform, request.box->min);
        const Vec3 second = localPoint(entity.transform, request.box->max);
        request.box = Box{glm::min(first, second), glm::max(first, second)};
    }
    if (request.path)
        for (Vec3& point : *request.path)
            point = localPoint(entity.transform, point);
    return rebuild(scene, std::move(entity), request);
}

} // namespace bw
