#include "core/document/Evaluator.h"

#include "core/document/Defects.h"
#include "core/document/GatherParts.h"
#include "core/document/PrefabEdits.h"
#include "core/document/Railings.h"
#include "core/document/Rows.h"
#include "core/document/Twins.h"
#include "core/recipe/Evaluate.h"

namespace bw {
namespace {

Index partDepthOf(const Scene& scene, EntityId id)
{
    Index depth = 0;
    for (const Entity* at = scene.find(id); at != nullptr; at = ownerOf(scene, *at))
        ++depth;
    return depth;
}

std::vector<EntityId> deepestOf(const Scene& scene, const std::set<EntityId>& ids)
{
    Index deepest = 0;
    for (const EntityId id : ids)
        deepest = std::max(deepest, partDepthOf(scene, id));
    std::vector<EntityId> level;
    std::ranges::copy_if(ids, std::back_inserter(level),
                         [&](EntityId id) { return partDepthOf(scene, id) == deepest; });
    return level;
}

bool isLate(const Scene& scene, EntityId id)
{
    const Entity* entity = scene.find(id);
    return entity != nullptr && entity->recipe && entity->recipe->late;
}

/// Copies that would be too many are switched off, since the edit has been made.
Form formOrFewerCopies(Recipe recipe)
{
    if (auto form = evaluate(recipe, Effort::Light))
        return *form;
    for (Step& step : recipe.steps)
        step.enabled = step.enabled && step.operand() != nullptr;
    return *evaluate(std::move(recipe), Effort::Light);
}

void gather(Scene& scene, std::span<const EntityId> owners)
{
    if (owners.empty())
        return;
    std::vector<FormChange> changes;
    for (const EntityId id : owners) {
        Recipe recipe = gatheredRecipe(scene, id, partsOf(scene, id));
        // New parts that are just as the recipe has them, as a duplicate's are, change nothing.
        const Recipe& old = *scene.entity(id).recipe;
        const auto sameForm = [&](Stamp key) {
            return recipe.operandWith(key)->form.recipe == old.operandWith(key)->form.recipe;
        };
        if (recipe.operandKeys() != old.operandKeys() ||
            carvingDigest(recipe) != carvingDigest(old) ||
            !std::ranges::all_of(recipe.operandKeys(), sameForm))
            changes.push_back({id, formOrFewerCopies(std::move(recipe))});
    }
    setForms(scene, changes);
}

/// An entity that has moved gets the copies of its fixed mirrors anew.
void placeFixedCopies(Scene& scene, std::span<const EntityId> ids)
{
    std::vector<FormChange> changes;
    for (const EntityId id : ids) {
        const Entity* entity = scene.find(id);
        if (entity == nullptr || !entity->repeats())
            continue;
        // Instances share their parts, which cannot suit the place of each.
        const bool shared =
            entity->part != Stamp::None && wholeOf(scene, *entity).link != Stamp::None;
        if (Form form =
                shared ? unfixed(entity->form()) : placedAt(entity->form(), entity->transform);
            form.recipe != entity->recipe)
            changes.push_back({id, std::move(form)});
    }
    setDerivedForms(scene, changes);
}

/// A boolean of two instances, or of their parts, can ask two things of the form that they share.
/// Where the other has won, the boolean is gone.
Status checkNewBooleansLast(const Scene& settled, const Scene& edited, const Scene& before)
{
    for (const EntityId id : settled.changedSince(edited)) {
        const Entity* made = before.find(id) == nullptr ? edited.find(id) : nullptr;
        const Entity* now = settled.find(id);
        if (made == nullptr || made->boolean() == nullptr ||
            (now != nullptr && now->boolean() != nullptr))
            continue;
        if (const Entity* base = partWith(edited, id, made->boolean()->key);
            base != nullptr && before.find(base->id) != nullptr)
            return failure("This would change \"%1\" in two ways, since the operands share a form. "
                           "Make one of them unique first.",
                           before.entity(base->id).name);
    }
    return {};
}

} // namespace

Status Evaluator::settle(Scene& scene, const Scene& before, bool mayBeLate)
{
    const Scene edited = scene;
    if (Status settled = settleUpwards(scene, before, {}, mayBeLate); !settled)
        return settled;
    const Scene apart = scene;
    if (Status followed = m_entered ? keepRowsOnPaths(scene, before) : Status(); !followed)
        return followed;
    keepTwinsTogether(scene, before);
    keepRailingsOnEdges(scene, before);
    if (scene.stamp() != apart.stamp())
        if (Status settled = settleUpwards(scene, apart, {}, mayBeLate); !settled)
            return settled;
    const Scene alone = scene;
    if (Status alike = m_entered ? keepCopiesAlike(scene, before, *m_entered) : Status(); !alike)
        return alike;
    if (scene.stamp() != alone.stamp())
        if (Status settled = settleUpwards(scene, alone, {}, mayBeLate); !settled)
            return settled;
    if (Status lasting = checkNewBooleansLast(scene, edited, before); !lasting)
        return lasting;
    lightNewDefect(scene, before);
    return {};
}

Status Evaluator::catchUp(Scene& scene, bool mayBeLate)
{
    std::erase_if(m_late, [&](EntityId id) { return !isLate(scene, id); });
    return m_late.empty() ? Status() : settleUpwards(scene, Scene(scene), m_late, mayBeLate);
}

bool Evaluator::behind(const Scene& scene) const
{
    return std::ranges::any_of(m_late, [&](EntityId id) { return isLate(scene, id); });
}

Status Evaluator::settleUpwards(Scene& scene, const Scene& before, std::set<EntityId> waiting,
                                bool mayBeLate)
{
    std::set<EntityId> owners;
    const auto note = [&](const Scene& earlier) {
        for (const EntityId id : ownersOfEditedParts(scene, earlier)) {
            owners.insert(id);
            waiting.insert(id);
        }
        for (const EntityId id : scene.changedSince(earlier))
            if (const Entity* entity = scene.find(id);
                entity != nullptr && (entity->repeats() || isLate(scene, id)))
                waiting.insert(id);
    };
    note(before);

    // The deepest first, since each result is an operand of the one above it.
    for (Index round = 0; !waiting.empty() && round < 4 * Scene::MaxDepth; ++round) {
        const std::vector<EntityId> level = deepestOf(scene, waiting);
        std::vector<EntityId> edited;
        for (const EntityId id : level)
            if (owners.erase(id) > 0 && scene.find(id) != nullptr &&
                scene.entity(id).boolean() != nullptr)
                edited.push_back(id);

        const Scene earlier = scene;
        gather(scene, edited);
        placeFixedCopies(scene, level);
        if (Status finished = finishLate(scene, level, mayBeLate); !finished)
            return finished;
        note(earlier);
        for (const EntityId id : level)
            if (!owners.contains(id))
                waiting.erase(id);
    }
    return {};
}

Status Evaluator::finishLate(Scene& scene, std::span<const EntityId> ids, bool mayBeLate)
{
    std::vector<FormChange> changes;
    // Instances ask the same question, and go on sharing the answer.
    std::unordered_map<const Recipe*, Form> answers;
    for (const EntityId id : ids) {
        if (!isLate(scene, id))
            continue;
        const Entity& entity = scene.entity(id);
        const auto [answer, isNew] = answers.try_emplace(entity.recipe.get(), entity.form());
        Form& form = answer->second;
        if (isNew) {
            auto recipe = m_worker.finish(id, *entity.recipe, mayBeLate);
            if (!recipe)
                return failure("The edit was cancelled.");
            if (!recipe->late || recipe->mesh.stamp() != entity.recipe->mesh.stamp())
                form = formOrFewerCopies(std::move(*recipe));
            form.mesh = following(entity.mesh, form.mesh);
        }
        if (form.recipe->late)
            m_late.insert(id);
        if (form.recipe != entity.recipe)
            changes.push_back({id, form});
    }
    setDerivedForms(scene, changes);
    return {};
}

void Evaluator::lightNewDefect(const Scene& scene, const Scene& before)
{
    for (const EntityId id : scene.changedSince(before))
        if (const Entity* entity = scene.find(id);
            entity != nullptr && entity->recipe && entity->recipe->defect)
            if (const Entity* part = partWith(scene, id, entity->recipe->defect->key)) {
                m_badEdges = {part->id, part->mesh.stamp(), entity->recipe->defect->what.edges};
                refused.notify();
                return;
            }
}

QString Evaluator::refuse(const Entity& entity, const SolidDefect& defect)
{
    m_badEdges = {entity.id, entity.mesh.stamp(), defect.edges};
    refused.notify();
    return defectWithRemedy(entity, defect);
}

} // namespace bw
