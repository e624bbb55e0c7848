#include "core/booleans/Twins.h"

#include "core/booleans/Operands.h"
#include "core/shapes/ShapeRecipe.h"

#include <set>

namespace bw {
namespace {

bool cutsAlike(const Entity& one, const Entity& other)
{
    return one.transform == other.transform && one.shape && other.shape &&
           one.shape->box == other.shape->box;
}

bool wallStays(const Scene& scene, const Scene& before, const Entity& opening)
{
    const Entity& old = before.entity(booleanAbove(before, opening));
    const Entity* result = scene.find(old.id);
    const Entity* base = scene.find(old.boolean->base);
    const Entity* oldBase = before.find(old.boolean->base);
    return result != nullptr && result->boolean && base != nullptr && oldBase != nullptr &&
           base->transform == oldBase->transform && base->mesh.stamp() == oldBase->mesh.stamp();
}

/// As they were before.
std::vector<const Entity*> openingsChangedAlone(const Scene& scene, const Scene& before)
{
    std::vector<const Entity*> changed;
    for (const EntityId id : scene.changedSince(before)) {
        const Entity* old = before.find(id);
        const Entity* now = scene.find(id);
        if (old != nullptr && isOpening(before, *old) && wallStays(scene, before, *old) &&
            (now == nullptr || (now->shape && !cutsAlike(*now, *old))))
            changed.push_back(old);
    }
    return changed;
}

/// None if a wall holds two of them, since a fresh duplicate must be free to leave its original.
std::vector<const Entity*> twinsAmong(std::span<const Entity* const> openings,
                                      const Entity& opening)
{
    std::vector<const Entity*> twins;
    std::set<EntityId> walls;
    for (const Entity* other : openings) {
        if (!cutsAlike(*other, opening))
            continue;
        if (!walls.insert(other->parent).second)
            return {};
        twins.push_back(other);
    }
    return twins;
}

void imitate(Scene& scene, Entity twin, const Entity* model)
{
    if (model == nullptr) {
        if (scene.withDescendants({&twin.id, 1}).size() == 1)
            scene.remove(twin.id);
        return;
    }
    if (twin.shape->box != model->shape->box) {
        if (twin.link != Stamp::None || twin.modifiers || model->modifiers)
            return;
        MeshData data = twin.mesh.data();
        data.positions = model->mesh.data().positions;
        twin.mesh = twin.mesh.withSameTopology(std::move(data));
        twin.shape = model->shape;
    }
    twin.transform = model->transform;
    twin.pivot = model->pivot;
    scene.replace(std::move(twin));
}

} // namespace

bool isOpening(const Scene& scene, const Entity& entity)
{
    const Entity* boolean = entity.outline ? scene.find(booleanAbove(scene, entity)) : nullptr;
    return boolean != nullptr && boolean->boolean->operation == BooleanOperation::Subtract &&
           boolean->boolean->base != entity.id && entity.shape && entity.shape->kind == "box";
}

std::vector<EntityId> twinsOf(const Scene& scene, const Entity& opening)
{
    std::vector<EntityId> twins;
    for (const Entity* other : scene.entities())
        if (other->id == opening.id ||
            (other->parent != opening.parent && cutsAlike(*other, opening) &&
             isOpening(scene, *other) && scene.selectable(*other)))
            twins.push_back(other->id);
    return twins;
}

void keepTwinsTogether(Scene& scene, const Scene& before)
{
    const std::vector<const Entity*> changed = openingsChangedAlone(scene, before);
    if (changed.empty())
        return;
    std::vector<const Entity*> openings;
    for (const Entity* entity : before.entities())
        if (isOpening(before, *entity) && before.selectable(*entity))
            openings.push_back(entity);
    for (const Entity* old : changed)
        for (const Entity* twin : twinsAmong(openings, *old))
            if (const Entity* now = scene.find(twin->id);
                now != nullptr && cutsAlike(*now, *twin) && wallStays(scene, before, *twin))
                imitate(scene, *now, scene.find(old->id));
}

} // namespace bw
