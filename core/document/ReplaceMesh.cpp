#include "core/document/ReplaceMesh.h"

#include <unordered_map>

namespace bw {
namespace {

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
    std::unordered_map<Stamp, const MeshChange*> byLink;
    for (const MeshChange& change : changes) {
        const Entity& entity = scene.entity(change.entity);
        if (entity.link == Stamp::None)
            applyChange(scene, entity, change);
        else
            byLink.try_emplace(entity.link, &change);
    }
    if (byLink.empty())
        return;
    const Scene before = scene;
    for (const Entity* entity : before.entities())
        if (const auto found = byLink.find(entity->link); found != byLink.end())
            applyChange(scene, *entity, *found->second);
}

void replaceMesh(Scene& scene, EntityId entity, Mesh mesh)
{
    const MeshChange change{entity, std::move(mesh)};
    replaceMeshes(scene, {&change, 1});
}

Index instanceCount(const Scene& scene, const Entity& entity)
{
    if (entity.link == Stamp::None)
        return 1;
    return static_cast<Index>(std::ranges::count(scene.entities(), entity.link, &Entity::link));
}

} // namespace bw
