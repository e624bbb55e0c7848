#include "core/document/GatherParts.h"

#include "core/document/Hierarchy.h"
#include "core/recipe/Openings.h"
#include "core/recipe/Restructure.h"

#include <set>
#include <unordered_set>

namespace bw {
namespace {

/// The entities that were given another parent, and all below those of them that are groups.
std::vector<EntityId> reparented(const Scene& scene, const Scene& before,
                                 std::span<const EntityId> changed)
{
    std::vector<EntityId> moved;
    std::vector<EntityId> groups;
    for (const EntityId id : changed) {
        const Entity* now = scene.find(id);
        const Entity* old = before.find(id);
        if (now != nullptr && old != nullptr && now->parent != old->parent)
            (now->mesh.empty() && !now->recipe && now->part == Stamp::None ? groups : moved)
                .push_back(id);
    }
    if (!groups.empty())
        std::ranges::copy(scene.withDescendants(groups), std::back_inserter(moved));
    return moved;
}

/// In a shell, a group holds rooms together with what stands in them, and that cuts nothing.
bool furnishes(const Scene& scene, const Entity& entity)
{
    const Entity* above = scene.find(booleanAbove(scene, entity));
    return entity.part == Stamp::None && above != nullptr && entity.parent != above->id &&
           above->recipe->isShell();
}

void setPartKey(Scene& scene, EntityId id, Stamp key)
{
    Entity entity = scene.entity(id);
    entity.part = key;
    entity.outline = key != Stamp::None;
    scene.replace(std::move(entity));
}

Mat4 expectedPlacing(const Recipe& recipe, Stamp key)
{
    const Step* step = recipe.stepWith(key);
    return step != nullptr ? shownPlacing(recipe, *step) : recipe.operandWith(key)->placing;
}

bool hasFormOf(const Entity& part, const Operand& operand)
{
    return part.mesh.stamp() == operand.form.mesh.stamp() && part.recipe == operand.form.recipe;
}

bool isAsInRecipe(const Entity& owner, const Entity& part)
{
    const Operand* operand = owner.recipe->operandWith(part.part);
    return operand != nullptr && hasFormOf(part, *operand) &&
           standsAt(owner, part, expectedPlacing(*owner.recipe, part.part));
}

void takeEdit(Recipe& recipe, const Entity& owner, const Entity& part)
{
    const Mat4 expected = expectedPlacing(recipe, part.part);
    const bool moved = !standsAt(owner, part, expected);
    const Mesh old = recipe.operandWith(part.part)->form.mesh;
    if (moved || part.boolean() != nullptr ||
        (old.stamp() != part.mesh.stamp() &&
         (!sameElements(old, part.mesh) || old.data().positions != part.mesh.data().positions)))
        for (Step& step : recipe.steps)
            if (step.key == part.part)
                freezeHollow(step);

    Operand& operand = *recipe.operandWith(part.part);
    if (moved)
        operand.placing = expected == operand.placing
                              ? placingIn(owner, part)
                              : operand.placing * glm::inverse(expected) * placingIn(owner, part);
    operand.form = part.form();
    operand.name = part.name;
}

/// What has left a boolean is no part, and what has joined one is a new part.
void rekeyReparented(Scene& scene, const Scene& before)
{
    for (const EntityId id : reparented(scene, before, scene.changedSince(before))) {
        const Entity& entity = scene.entity(id);
        const Entity* old = before.find(id);
        const EntityId above = booleanAbove(scene, entity);
        if (above == EntityId::None && entity.part != Stamp::None)
            setPartKey(scene, id, Stamp::None);
        else if (above != EntityId::None && entity.isBody() && old != nullptr &&
                 !furnishes(scene, entity) &&
                 (above != booleanAbove(before, *old) || furnishes(before, *old)) &&
                 scene.entity(above).recipe->operandWith(entity.part) == nullptr)
            setPartKey(scene, id, newStamp());
    }
}

} // namespace

std::vector<EntityId> ownersOfEditedParts(Scene& scene, const Scene& before)
{
    rekeyReparented(scene, before);

    std::set<EntityId> owners;
    for (const EntityId id : scene.changedSince(before)) {
        const Entity* now = scene.find(id);
        const Entity* old = before.find(id);
        const Entity* owner = now != nullptr ? ownerOf(scene, *now) : nullptr;
        const Entity* oldOwner = old != nullptr ? ownerOf(before, *old) : nullptr;
        if (owner != nullptr &&
            (oldOwner == nullptr || oldOwner->id != owner->id || !isAsInRecipe(*owner, *now)))
            owners.insert(owner->id);
        if (oldOwner != nullptr && (owner == nullptr || owner->id != oldOwner->id))
            owners.insert(oldOwner->id);
        // A copy of a part that was put somewhere else.
        if (now != nullptr && owner == nullptr && now->part != Stamp::None)
            setPartKey(scene, id, Stamp::None);
        // It could come to lie inside itself.
        else if (owner != nullptr && now->boolean() != nullptr && now->link != Stamp::None)
            setField(scene, id, &Entity::link, Stamp::None);
    }
    std::erase_if(owners, [&](EntityId id) {
        return scene.find(id) == nullptr || scene.entity(id).boolean() == nullptr;
    });
    return {owners.begin(), owners.end()};
}

Recipe gatheredRecipe(Scene& scene, EntityId ownerId, std::span<const EntityId> parts)
{
    const Entity owner = scene.entity(ownerId);
    Recipe recipe = *owner.recipe;
    std::unordered_set<Stamp> present(parts.size());
    std::vector<EntityId> newcomers;
    for (const EntityId id : parts) {
        const Entity& part = scene.entity(id);
        if (recipe.operandWith(part.part) == nullptr || !present.insert(part.part).second)
            newcomers.push_back(id);
        else if (!isAsInRecipe(owner, part))
            takeEdit(recipe, owner, part);
    }
    const auto isGone = [&](const Step& step) {
        return step.operand() != nullptr && !present.contains(step.key);
    };
    // The doors of a space go with it.
    const bool spaceGone = std::ranges::any_of(recipe.steps, [&](const Step& step) {
        return step.as<ClearSpace>() != nullptr && isGone(step);
    });
    std::erase_if(recipe.steps, [&](const Step& step) {
        const Stamp host =
            spaceGone && step.as<Opening>() != nullptr ? hostOf(*owner.recipe, step) : Stamp::None;
        return isGone(step) || (host != Stamp::None && !present.contains(host));
    });
    if (Boolean& boolean = *recipe.as<Boolean>(); !present.contains(boolean.key))
        boolean = {boolean.operation};
    recipe = rehosted(*owner.recipe, owner.transform, std::move(recipe), owner.transform);

    std::vector<Stamp> added;
    for (const EntityId id : newcomers) {
        const Entity& part = scene.entity(id);
        const Operand operand{part.form(), placingIn(owner, part), part.name};
        const Step* original = owner.recipe->stepWith(part.part);
        Step step{operand};
        if (original != nullptr && original->as<Opening>() != nullptr)
            step.action = Opening{operand};
        if (const auto* space = original != nullptr ? original->as<ClearSpace>() : nullptr)
            step.action = ClearSpace{operand, space->thickness, space->ceiling, space->join,
                                     {},      space->outside};
        added.push_back(step.key);
        setPartKey(scene, id, step.key);
        addCarving(recipe, std::move(step));
    }
    recogniseOpenings(recipe, added);
    return recipe;
}

} // namespace bw
