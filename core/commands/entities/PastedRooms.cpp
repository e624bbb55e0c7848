#include "core/commands/entities/PastedRooms.h"

#include "core/document/Evaluator.h"
#include "core/document/Hierarchy.h"
#include "core/document/Parts.h"
#include "core/document/Selection.h"
#include "core/document/SetForm.h"
#include "core/recipe/Evaluate.h"

#include <set>

namespace bw {
namespace {

bool isPlainShell(const Scene& scene, const Entity& entity)
{
    const auto isHollow = [](const Step& step) { return step.as<Hollow>() != nullptr; };
    return entity.recipe && entity.recipe->isShell() && entity.parent == EntityId::None &&
           !entity.repeats() && entity.boolean()->key == Stamp::None &&
           instanceCount(scene, entity) == 1 && scene.selectable(entity) &&
           glm::determinant(entity.transform) != 0 &&
           std::ranges::none_of(entity.recipe->steps, isHollow);
}

/// Returns what lay straight below the pasted shell, which is gone.
std::vector<EntityId> handOver(Scene& scene, EntityId pasted, EntityId shell)
{
    const Entity target = scene.entity(shell);
    Recipe recipe = *target.recipe;
    for (const EntityId id : partsOf(scene, pasted)) {
        Step step = *stepOf(scene, scene.entity(id));
        step.key = newStamp();
        step.operand()->placing = placingIn(target, scene.entity(id));
        if (auto* space = step.as<ClearSpace>())
            space->madeFrom = 0;
        setField(scene, id, &Entity::part, step.key);
        recipe.add(std::move(step));
    }
    const std::span<const EntityId> below = scene.childrenOf(pasted);
    std::vector<EntityId> children(below.begin(), below.end());
    for (const EntityId id : children)
        setField(scene, id, &Entity::parent, shell);
    scene.remove(pasted);
    // With no copies, it cannot fail.
    setForm(scene, shell, *evaluate(std::move(recipe), Effort::Light));
    return children;
}

} // namespace

Result<std::vector<EntityId>> withShellsOfSpaces(Scene& scene, std::vector<EntityId> ids)
{
    const Scene before = scene;
    const auto isCopied = [&](EntityId id) { return std::ranges::binary_search(ids, id); };
    std::set<EntityId> shells;
    for (const EntityId id : ids)
        if (const Entity& entity = before.entity(id);
            spaceOf(before, entity) != nullptr && !isCopied(ownerOf(before, entity)->id))
            shells.insert(ownerOf(before, entity)->id);
    for (const EntityId shell : shells) {
        setField(scene, shell, &Entity::link, Stamp::None);
        for (const EntityId id : before.withDescendants({&shell, 1})) {
            if (id == shell || booleanAbove(before, before.entity(id)) != shell)
                continue;
            const Entity& entity = before.entity(id);
            const Step* step = stepOf(before, entity);
            // The doors of the spaces that go, go by themselves.
            const bool stays = isCopied(id) || (step != nullptr && step->as<Opening>() != nullptr);
            if (!stays && entity.part != Stamp::None)
                removeBody(scene, id);
            else if (stays && !isCopied(entity.parent) && ownerOfAnyIn(before, entity) != nullptr)
                setField(scene, id, &Entity::parent, shell);
        }
    }
    if (const Status settled = shells.empty() ? Status() : Evaluator().settle(scene, before);
        !settled)
        return settled.error();
    for (const EntityId shell : shells) {
        ids.push_back(shell);
        if (scene.find(shell) != nullptr)
            std::ranges::copy(scene.withDescendants(partsOf(scene, shell)),
                              std::back_inserter(ids));
    }
    std::erase_if(ids, [&](EntityId id) { return scene.find(id) == nullptr; });
    return Selection::ofEntities(ids).entities();
}

const Entity* oldestPlainShell(const Scene& scene)
{
    for (const Entity* entity : scene.entities())
        if (isPlainShell(scene, *entity))
            return entity;
    return nullptr;
}

std::vector<EntityId> joinPastedShells(Scene& scene, const Scene& before,
                                       std::span<const EntityId> roots)
{
    std::vector<EntityId> left;
    const Entity* oldest = oldestPlainShell(before);
    for (const EntityId root : roots)
        if (oldest != nullptr && isPlainShell(scene, scene.entity(root)))
            std::ranges::copy(handOver(scene, root, oldest->id), std::back_inserter(left));
        else
            left.push_back(root);
    return left;
}

} // namespace bw
