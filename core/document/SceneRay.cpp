#include "core/document/SceneRay.h"

#include "core/spatial/MeshRay.h"

namespace bw {

std::optional<SceneRayHit> castRay(const SceneIndex& index, Ray ray,
                                   const std::function<bool(const PlacedEntity&)>& accept)
{
    // A ray from the edge of an empty box would meet even the unused lanes of the tree.
    if (!std::isfinite(glm::dot(ray.origin + ray.direction, Vec3(1))))
        return std::nullopt;
    const PlacedEntity* met = nullptr;
    PatchHit first;
    walkEntities<WalkOrder::NearestFirst>(index.tree(), ray, [&](Index item) {
        const PlacedEntity& entity = index.entities()[item];
        if (!entity.shown || (accept && !accept(entity)))
            return false;
        MeshRay faces(entity.placed, ray);
        return faces.walk<WalkOrder::NearestFirst>([&](const PatchHit& hit) {
            met = &entity;
            first = hit;
            faces.shorten(ray.end = hit.t);
            return false;
        });
    });
    if (met == nullptr)
        return std::nullopt;
    return SceneRayHit{met->id, met->placed.index().elements(first.item).face, first.t,
                       ray.at(first.t), worldNormal(met->placed, first)};
}

} // namespace bw
