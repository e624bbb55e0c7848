#include "core/booleans/Operands.h"

#include "core/document/Hierarchy.h"
#include "core/math/Exact.h"
#include "core/ops/Modifiers.h"

namespace bw {
namespace {

bool isAid(const Entity& entity)
{
    return entity.marker || entity.image;
}

bool goesWith(const Scene& scene, const Entity& entity, EntityId boolean)
{
    EntityId above = booleanAbove(scene, entity);
    while (above != boolean && above != EntityId::None)
        above = booleanAbove(scene, scene.entity(above));
    return above == boolean;
}

} // namespace

EntityId booleanAbove(const Scene& scene, const Entity& entity)
{
    const Entity* above = isAid(entity) ? nullptr : scene.find(entity.parent);
    while (above != nullptr && !above->boolean && above->mesh.empty())
        above = scene.find(above->parent);
    return above != nullptr && above->boolean ? above->id : EntityId::None;
}

bool isBody(const Entity& entity)
{
    return !isAid(entity) && (entity.boolean || !entity.mesh.empty());
}

std::vector<EntityId> operandsOf(const Scene& scene, EntityId boolean)
{
    std::vector<EntityId> operands;
    for (const Entity* entity : scene.entities())
        if (isBody(*entity) && booleanAbove(scene, *entity) == boolean)
            operands.insert(entity->id == scene.entity(boolean).boolean->base ? operands.begin()
                                                                              : operands.end(),
                            entity->id);
    return operands;
}

std::vector<EntityId> withMembers(const Scene& scene, std::span<const EntityId> roots)
{
    const std::vector<EntityId> all = scene.withDescendants(roots);
    std::vector<EntityId> members;
    std::ranges::copy_if(all, std::back_inserter(members), [&](EntityId id) {
        return !std::ranges::binary_search(all, booleanAbove(scene, scene.entity(id)));
    });
    return members;
}

const Mesh& ownMesh(const Entity& entity)
{
    return entity.modifiers ? entity.modifiers->base : entity.mesh;
}

Mat4 placingIn(const Entity& boolean, const Entity& operand)
{
    if (operand.transform == boolean.transform)
        return Mat4(1);
    if (boolean.transform == Mat4(1) || glm::determinant(boolean.transform) == 0)
        return operand.transform;
    const Mat3 back = glm::inverse(Mat3(boolean.transform));
    const Vec3 offset = tidySum(Vec3(operand.transform[3]), -Vec3(boolean.transform[3]));
    return affine(tidy(back * Mat3(operand.transform)), back * offset);
}

void markIfOperand(Scene& scene, EntityId id)
{
    if (const Entity& entity = scene.entity(id); !isAid(entity))
        setField(scene, id, &Entity::outline,
                 isBody(entity) && booleanAbove(scene, entity) != EntityId::None);
}

void freezeBoolean(Scene& scene, EntityId boolean)
{
    const Scene before = scene;
    for (const EntityId id : before.withDescendants({&boolean, 1})) {
        const Entity& entity = before.entity(id);
        if (goesWith(before, entity, boolean))
            scene.remove(id);
        else if (id != boolean && goesWith(before, before.entity(entity.parent), boolean))
            setField(scene, id, &Entity::parent, boolean);
    }
    setField(scene, boolean, &Entity::boolean, {});
}

QString describeDefect(const QString& name, const SolidDefect& defect)
{
    if (defect.kind == SolidDefect::Kind::Open)
        return text(
            "\"%1\" is open along %2 edges, so it is no solid. Fill its holes, or repair it.", name,
            defect.edges.size());
    if (defect.kind == SolidDefect::Kind::InsideOut)
        return text("\"%1\" is inside out, so it is no solid. Flip its faces.", name);
    return text("\"%1\" crosses itself at %2 edges, so it is no solid. Move its faces apart, or "
                "separate its pieces and unite them.",
                name, defect.edges.size());
}

} // namespace bw
