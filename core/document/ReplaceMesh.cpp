#include "core/document/ReplaceMesh.h"

#include "core/ops/Modifiers.h"

#include <unordered_map>

namespace bw {
namespace {

bool sameElements(const Mesh& one, const Mesh& other)
{
    return one.vertexCount() == other.vertexCount() &&
           one.data().faceStarts == other.data().faceStarts &&
           one.data().corners == other.data().corners &&
           one.data().looseEdges == other.data().looseEdges;
}

/// With the topology of `old`, if it has the same elements.
Mesh inPlaceOf(const Mesh& old, const Mesh& mesh)
{
    return sameElements(mesh, old) ? old.withSameTopology(mesh.data()) : mesh;
}

/// Copies that would lie out of range stop being fixed, and go along with the entity.
void placeFixedCopies(Entity& entity)
{
    ModifierStack stack = *entity.modifiers;
    if (!stack.placeAt(entity.transform))
        return;
    if (const auto modified = evaluate(stack)) {
        entity.mesh = inPlaceOf(entity.mesh, modified->mesh);
    } else {
        stack = *entity.modifiers;
        for (Modifier& modifier : stack.modifiers)
            modifier.fixed.reset();
    }
    entity.modifiers = std::make_shared<const ModifierStack>(std::move(stack));
}

/// An edit that only moves or paints what modifiers have made goes back to their base.
MeshChange throughModifiers(const Entity& entity, const MeshChange& change)
{
    if (!entity.modifiers || (change.modifiers && change.modifiers != entity.modifiers) ||
        change.mesh.stamp() == entity.mesh.stamp() ||
        change.mesh.topologyStamp() != entity.mesh.topologyStamp())
        return change;
    ModifierStack stack = *entity.modifiers;
    stack.base = baseAfterEdit(stack.base, *evaluate(stack), change.mesh);
    const auto modified = evaluate(stack);
    if (!modified)
        return {change.entity, change.mesh};
    const bool sameForm = stack.base.data().positions == entity.modifiers->base.data().positions;
    return {change.entity, inPlaceOf(entity.mesh, modified->mesh),
            sameForm ? entity.shape : nullptr,
            std::make_shared<const ModifierStack>(std::move(stack))};
}

void applyChange(Scene& scene, Entity entity, const MeshChange& change)
{
    entity.mesh = change.mesh;
    entity.shape = change.shape;
    entity.modifiers = change.modifiers;
    scene.replace(std::move(entity));
}

} // namespace

void replaceMeshes(Scene& scene, std::span<const MeshChange> changes)
{
    std::unordered_map<Stamp, MeshChange> byLink;
    for (const MeshChange& change : changes) {
        const Entity& entity = scene.entity(change.entity);
        if (entity.link == Stamp::None)
            applyChange(scene, entity, throughModifiers(entity, change));
        else if (!byLink.contains(entity.link))
            byLink.emplace(entity.link, throughModifiers(entity, change));
    }
    if (byLink.empty())
        return;
    const Scene before = scene;
    for (const Entity* entity : before.entities())
        if (const auto found = byLink.find(entity->link); found != byLink.end())
            applyChange(scene, *entity, found->second);
}

void replaceMesh(Scene& scene, EntityId entity, Mesh mesh)
{
    const MeshChange change{entity, std::move(mesh)};
    replaceMeshes(scene, {&change, 1});
}

std::vector<EntityId> followFixedModifiers(Scene& scene, const Scene& before)
{
    std::vector<EntityId> renumbered;
    for (const EntityId id : scene.changedSince(before)) {
        const Entity* old = scene.find(id);
        if (old == nullptr || !old->modifiers || !old->modifiers->anyFixed())
            continue;
        Entity entity = *old;
        entity.link = Stamp::None;
        placeFixedCopies(entity);
        if (entity.mesh.topologyStamp() != old->mesh.topologyStamp())
            renumbered.push_back(id);
        scene.replace(std::move(entity));
    }
    return renumbered;
}

void adoptTopologies(Scene& scene, const Scene& earlier)
{
    constexpr Index FewestFaces = 10'000;
    // By the stamp that it had, so that instances go on sharing one mesh.
    std::unordered_map<Stamp, Mesh> adopted;
    for (const EntityId id : scene.changedSince(earlier)) {
        const Entity* now = scene.find(id);
        const Entity* then = earlier.find(id);
        if (now == nullptr || then == nullptr || now->mesh.faceCount() < FewestFaces ||
            now->mesh.topologyStamp() == then->mesh.topologyStamp() ||
            !sameElements(now->mesh, then->mesh))
            continue;
        Entity entity = *now;
        entity.mesh =
            adopted.try_emplace(now->mesh.stamp(), then->mesh.withSameTopology(now->mesh.data()))
                .first->second;
        scene.replace(std::move(entity));
    }
}

Index instanceCount(const Scene& scene, const Entity& entity)
{
    if (entity.link == Stamp::None)
        return 1;
    return static_cast<Index>(std::ranges::count(scene.entities(), entity.link, &Entity::link));
}

} // namespace bw
