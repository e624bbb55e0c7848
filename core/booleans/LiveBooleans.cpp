#include "core/booleans/LiveBooleans.h"

#include "core/booleans/Operands.h"
#include "core/booleans/PassDown.h"
#include "core/booleans/Twins.h"
#include "core/document/Hierarchy.h"
#include "core/ops/Modifiers.h"

#include <unordered_map>

namespace bw {
namespace {

bool samePlacing(const Mat4& one, const Mat4& other)
{
    for (int column = 0; column < 4; ++column)
        if (largestMagnitude(Vec3(one[column] - other[column])) > (column < 3 ? 1e-13 : 1e-10))
            return false;
    return true;
}

/// An edit of a result's own mesh goes down to its operands if it can, and else freezes it.
void settleEditedResults(Scene& scene, const Scene& before)
{
    for (const EntityId id : scene.changedSince(before)) {
        const Entity* now = scene.find(id);
        const Entity* old = before.find(id);
        if (now == nullptr || !now->boolean)
            continue;
        // A piece that was split off a result leaves the operands behind.
        if (const Entity* base = scene.find(now->boolean->base);
            old == nullptr && base != nullptr && booleanAbove(scene, *base) != id)
            setField(scene, id, &Entity::boolean, {});
        if (old == nullptr || now->boolean != old->boolean || now->transform != old->transform ||
            ownMesh(*now).stamp() == ownMesh(*old).stamp())
            continue;
        if (Scene passed = scene; ownMesh(*now).topologyStamp() == ownMesh(*old).topologyStamp() &&
                                  passDown(passed, id, ownMesh(*old), ownMesh(*now)))
            scene = std::move(passed);
        else
            freezeBoolean(scene, id);
    }
}

/// The entities that changed, and all below those that were given another parent.
std::vector<EntityId> touchedSince(const Scene& scene, const Scene& before)
{
    std::vector<EntityId> touched = scene.changedSince(before);
    std::vector<EntityId> moved;
    for (const EntityId id : touched) {
        const Entity* now = scene.find(id);
        const Entity* old = before.find(id);
        if (now != nullptr && old != nullptr && now->mesh.empty() && now->parent != old->parent)
            moved.push_back(id);
    }
    if (!moved.empty())
        std::ranges::copy(scene.withDescendants(moved), std::back_inserter(touched));
    return touched;
}

/// Whether an operand is the same to its boolean, as it is when both have moved together.
bool sameOperand(const Scene& scene, const Scene& before, EntityId id, EntityId boolean)
{
    const Entity& now = scene.entity(id);
    const Entity& old = before.entity(id);
    return now.mesh.stamp() == old.mesh.stamp() &&
           samePlacing(placingIn(scene.entity(boolean), now),
                       placingIn(before.entity(boolean), old));
}

bool recipeOrMeshChanged(const Entity& now, const Entity* old)
{
    return old == nullptr || now.boolean != old->boolean || now.link != Stamp::None ||
           ownMesh(now).stamp() != ownMesh(*old).stamp();
}

std::set<EntityId> affectedBooleans(const Scene& scene, const Scene& before,
                                    std::span<const EntityId> touched)
{
    std::set<EntityId> affected;
    for (const EntityId id : touched) {
        const Entity* now = scene.find(id);
        const Entity* old = before.find(id);
        if (now != nullptr && now->boolean && recipeOrMeshChanged(*now, old))
            affected.insert(id);
        const EntityId above = now != nullptr ? booleanAbove(scene, *now) : EntityId::None;
        const EntityId wasAbove = old != nullptr ? booleanAbove(before, *old) : EntityId::None;
        if (above != wasAbove ||
            (above != EntityId::None && !sameOperand(scene, before, id, above)))
            affected.insert({above, wasAbove});
    }
    std::erase_if(affected, [&](EntityId id) {
        return scene.find(id) == nullptr || !scene.entity(id).boolean;
    });
    return affected;
}

Index depthOf(const Scene& scene, EntityId id)
{
    Index depth = 0;
    for (const Entity* at = scene.find(id); at != nullptr; at = scene.find(at->parent))
        ++depth;
    return depth;
}

BooleanJob jobFor(const Scene& scene, const Entity& result, std::span<const EntityId> operands)
{
    const BooleanRecipe& recipe = *result.boolean;
    BooleanJob job{result.id, recipe.operation};
    for (const EntityId id : operands) {
        const Entity& operand = scene.entity(id);
        job.operands.insert(
            id == recipe.base ? job.operands.begin() : job.operands.end(),
            {id, operand.mesh, placingIn(result, operand), operand.boolean && !operand.modifiers});
    }
    // With the wall gone, a door must not take its place.
    if (recipe.operation == BooleanOperation::Subtract &&
        std::ranges::count(operands, recipe.base) == 0)
        job.operands.clear();
    return job;
}

/// Keeps the element ids, and so the selection and the search tree, where that is possible.
Mesh following(const Mesh& old, const Mesh& mesh)
{
    const MeshData& data = mesh.data();
    if (data == old.data())
        return old;
    const bool sameIds = data.corners == old.data().corners &&
                         data.faceStarts == old.data().faceStarts &&
                         mesh.vertexCount() == old.vertexCount();
    return sameIds ? old.withSameTopology(data) : mesh;
}

void giveMesh(Entity& result, Mesh mesh)
{
    if (mesh.empty())
        result.modifiers = nullptr;
    if (result.modifiers) {
        ModifierStack stack{following(result.modifiers->base, mesh), result.modifiers->modifiers};
        const auto modified = evaluate(stack);
        if (modified)
            mesh = modified->mesh;
        result.modifiers = modified ? std::make_shared<const ModifierStack>(stack) : nullptr;
    }
    result.mesh = following(result.mesh, mesh);
}

} // namespace

std::vector<EntityId> LiveBooleans::update(Scene& scene, const Scene& before, bool mayBeLate)
{
    settleEditedResults(scene, before);
    keepTwinsTogether(scene, before);
    const std::vector<EntityId> touched = touchedSince(scene, before);
    for (const EntityId id : touched)
        if (scene.find(id) != nullptr)
            markIfOperand(scene, id);
    return evaluateUpwards(scene, affectedBooleans(scene, before, touched), mayBeLate);
}

std::vector<EntityId> LiveBooleans::catchUp(Scene& scene, bool mayBeLate)
{
    std::erase_if(m_late, [&](EntityId id) {
        const Entity* entity = scene.find(id);
        return entity == nullptr || !entity->boolean || !entity->boolean->late;
    });
    return evaluateUpwards(scene, std::set(m_late), mayBeLate);
}

bool LiveBooleans::behind(const Scene& scene) const
{
    return std::ranges::any_of(m_late, [&](EntityId id) {
        const Entity* entity = scene.find(id);
        return entity != nullptr && entity->boolean && entity->boolean->late;
    });
}

void LiveBooleans::restore(Scene& scene)
{
    std::set<EntityId> stale;
    const Scene loaded = scene;
    for (const Entity* entity : loaded.entities()) {
        markIfOperand(scene, entity->id);
        if (entity->boolean && entity->boolean->late)
            stale.insert(entity->id);
    }
    evaluateUpwards(scene, stale, false);
}

QString LiveBooleans::refuse(const Entity& entity, const SolidDefect& defect)
{
    m_badEdges = {entity.id, entity.mesh.stamp(), defect.edges};
    refused.notify();
    return describeDefect(entity.name, defect);
}

std::vector<EntityId>
LiveBooleans::evaluateUpwards(Scene& scene, const std::set<EntityId>& affected, bool mayBeLate)
{
    if (affected.empty())
        return {};
    std::unordered_map<EntityId, std::vector<EntityId>> operands;
    for (const Entity* entity : scene.entities())
        if (entity->outline && isBody(*entity))
            operands[booleanAbove(scene, *entity)].push_back(entity->id);
    std::set<std::pair<Index, EntityId>, std::greater<>> deepestFirst;
    for (const EntityId id : affected)
        deepestFirst.emplace(depthOf(scene, id), id);

    std::vector<EntityId> renumbered;
    while (!deepestFirst.empty()) {
        const EntityId id = deepestFirst.extract(deepestFirst.begin()).value().second;
        const Mesh old = scene.entity(id).mesh;
        evaluate(scene, id, operands[id], mayBeLate);
        const Entity& result = scene.entity(id);
        if (result.mesh.topologyStamp() != old.topologyStamp())
            renumbered.push_back(id);
        if (const EntityId above = booleanAbove(scene, result);
            above != EntityId::None && result.mesh.stamp() != old.stamp())
            deepestFirst.emplace(depthOf(scene, above), above);
    }
    return renumbered;
}

void LiveBooleans::evaluate(Scene& scene, EntityId id, std::span<const EntityId> operands,
                            bool mayBeLate)
{
    Entity result = scene.entity(id);
    BooleanRecipe recipe{result.boolean->operation, result.boolean->base};
    const BooleanJob* done = m_worker.answer(jobFor(scene, result, operands), mayBeLate);
    recipe.late = done == nullptr;
    if (recipe.late) {
        m_late.insert(id);
        done = m_worker.latest(id);
    } else if (done->defect) {
        const EntityId culprit = jobFor(scene, result, operands).operands[done->defective].id;
        recipe.problem = refuse(scene.entity(culprit), *done->defect);
    }
    if (done != nullptr && !done->defect)
        giveMesh(result, done->mesh);
    // A new recipe each time is what tells this change of the mesh from an edit of it.
    result.boolean = std::make_shared<const BooleanRecipe>(std::move(recipe));
    // Its operands may be instances, but each result follows its own.
    result.link = Stamp::None;
    scene.replace(std::move(result));
}

} // namespace bw
