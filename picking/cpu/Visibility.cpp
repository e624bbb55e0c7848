#include "picking/cpu/Visibility.h"

namespace bw {

bool SceneVisibility::hides(const Vec3& world, Occluder& occluder) const
{
    return vectorised([&] {
        Ray ray = m_scope.projector().rayToEye(world);
        ray.start = std::max(ray.start, DepthTolerance);
        // This ray runs towards the eye, so it comes upon back faces from their front.
        const Skip culled = m_scope.view().cull ? Skip::Fronts : Skip::Nothing;
        const auto meets = [&](const PlacedEntity& entity, Index root) {
            const auto take = [&](const PatchHit& hit) {
                occluder.hit = hit;
                return true;
            };
            return MeshRay(entity.placed, ray, culled).walk<WalkOrder::Any>(take, root);
        };
        if (occluder.entity != nullptr && meets(*occluder.entity, occluder.hit.near))
            return true;
        occluder.entity = nullptr;
        return m_scope.forEachOnRay<WalkOrder::Any>(ray, [&](const PlacedEntity& entity) {
            if (!m_scope.hides(entity) || !meets(entity, 0))
                return false;
            occluder.entity = &entity;
            return true;
        });
    });
}

} // namespace bw
