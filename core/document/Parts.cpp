#include "core/document/Parts.h"

#include "core/document/Defects.h"
#include "core/document/Hierarchy.h"
#include "core/math/Rounding.h"
#include "core/recipe/Restructure.h"

namespace bw {

namespace {

void addPartsBelow(const Scene& scene, EntityId parent, std::vector<EntityId>& parts)
{
    for (const EntityId id : scene.childrenOf(parent)) {
        if (scene.entity(id).part != Stamp::None)
            parts.push_back(id);
        if (isGroup(scene.entity(id)))
            addPartsBelow(scene, id, parts);
    }
}

const Entity* aboveGroups(const Scene& scene, const Entity& entity)
{
    const Entity* above = scene.find(entity.parent);
    while (above != nullptr && isGroup(*above))
        above = scene.find(above->parent);
    return above;
}

} // namespace

EntityId booleanAbove(const Scene& scene, const Entity& entity)
{
    const Entity* above = aboveGroups(scene, entity);
    return above != nullptr && above->boolean() != nullptr ? above->id : EntityId::None;
}

const Entity* ownerOf(const Scene& scene, const Entity& entity)
{
    return entity.part != Stamp::None ? scene.find(booleanAbove(scene, entity)) : nullptr;
}

const Entity* ownerOfAnyIn(const Scene& scene, const Entity& entity)
{
    const Entity* owner = scene.find(booleanAbove(scene, entity));
    std::vector<EntityId> parts;
    if (owner != nullptr && isGroup(entity))
        addPartsBelow(scene, entity.id, parts);
    return entity.part != Stamp::None || !parts.empty() ? owner : nullptr;
}

const Entity& wholeOf(const Scene& scene, const Entity& entity)
{
    const Entity* whole = &entity;
    while (const Entity* owner = ownerOf(scene, *whole))
        whole = owner;
    return *whole;
}

const Step* stepOf(const Scene& scene, const Entity& entity)
{
    const Entity* owner = ownerOf(scene, entity);
    return owner != nullptr ? owner->recipe->stepWith(entity.part) : nullptr;
}

bool isHiddenBase(const Scene& scene, const Entity& entity)
{
    const Entity* owner = entity.hidden ? ownerOf(scene, entity) : nullptr;
    return owner != nullptr && owner->boolean()->key == entity.part;
}

bool isOpening(const Scene& scene, const Entity& entity)
{
    const Step* step = stepOf(scene, entity);
    if (step == nullptr || !ownerOf(scene, entity)->recipe->subtracts())
        return false;
    return step->as<Opening>() != nullptr ||
           (step->as<Operand>() != nullptr && entity.shape() != nullptr &&
            entity.shape()->kind == "box");
}

const ClearSpace* spaceOf(const Scene& scene, const Entity& entity)
{
    const Step* step = stepOf(scene, entity);
    return step != nullptr ? step->as<ClearSpace>() : nullptr;
}

std::vector<EntityId> partsOf(const Scene& scene, EntityId owner)
{
    std::vector<EntityId> parts;
    if (const Entity* entity = scene.find(owner); entity != nullptr && !isGroup(*entity))
        addPartsBelow(scene, owner, parts);
    std::ranges::sort(parts);
    return parts;
}

const Entity* partWith(const Scene& scene, EntityId owner, Stamp key)
{
    for (const EntityId id : partsOf(scene, owner))
        if (scene.entity(id).part == key)
            return &scene.entity(id);
    return nullptr;
}

std::vector<EntityId> withMembers(const Scene& scene, std::span<const EntityId> roots)
{
    const std::vector<EntityId> all = scene.withDescendants(roots);
    std::vector<EntityId> members;
    std::ranges::copy_if(all, std::back_inserter(members), [&](EntityId id) {
        const Entity* owner = ownerOf(scene, scene.entity(id));
        return owner == nullptr || !std::ranges::binary_search(all, owner->id);
    });
    return members;
}

Mat4 placingIn(const Entity& owner, const Entity& part)
{
    if (part.transform == owner.transform)
        return Mat4(1);
    if (owner.transform == Mat4(1) || glm::determinant(owner.transform) == 0)
        return part.transform;
    const Mat3 back = glm::inverse(Mat3(owner.transform));
    const Vec3 offset = tidySum(Vec3(part.transform[3]), -Vec3(owner.transform[3]));
    return affine(tidy(back * Mat3(part.transform)), back * offset);
}

bool standsAt(const Entity& owner, const Entity& part, const Mat4& placing)
{
    // Each motion rounds the two transforms apart a little, so this is wider than one rounding.
    const double magnitude = 100 * (largestMagnitude(Vec3(owner.transform[3])) +
                                    largestMagnitude(Vec3(part.transform[3])));
    return samePlacing(owner.transform * placing, part.transform, magnitude);
}

std::vector<Mat4> placesOf(const Scene& scene, const Entity& part)
{
    const Entity* owner = ownerOf(scene, part);
    const Operand* operand = owner != nullptr ? owner->recipe->operandWith(part.part) : nullptr;
    if (operand == nullptr || !owner->repeats())
        return {part.transform};
    std::vector<Mat4> places = copiesOf(*owner->recipe);
    for (Mat4& place : places)
        place = owner->transform * place * operand->placing;
    return places;
}

QString describeDefect(const QString& name, const SolidDefect& defect)
{
    return text("%1 Undo the edit that made it so.", diagnosisOf(name, defect));
}

QString problemOf(const Scene& scene, const Entity& entity)
{
    if (entity.recipe && entity.recipe->defect) {
        const Entity* part = partWith(scene, entity.id, entity.recipe->defect->key);
        const SolidDefect& defect = entity.recipe->defect->what;
        // A remedy would be tried on the entity that is named, and that is not the hidden base.
        if (const QString name = givenName(scene, part != nullptr ? *part : entity);
            part == nullptr || name != part->name)
            return describeDefect(name, defect);
        return defectWithRemedy(*part, defect);
    }
    const Step* step = stepOf(scene, entity);
    if (step == nullptr || !step->misfit)
        return {};
    const QString& owner = ownerOf(scene, entity)->name;
    if (const auto* hollow = step->as<Hollow>())
        return text("Walls %1 m thick leave no room inside \"%2\". Make them thinner.",
                    hollow->thickness, owner);
    if (std::ranges::any_of(ownerOf(scene, entity)->recipe->steps, [](const Step& other) {
            return other.as<Hollow>() != nullptr && !other.enabled;
        }))
        return text("\"%1\" has no wall while the hollow of \"%2\" is switched off.", entity.name,
                    owner);
    return text("\"%1\" does not fit its wall in \"%2\". Move it, or make it smaller.", entity.name,
                owner);
}

} // namespace bw
