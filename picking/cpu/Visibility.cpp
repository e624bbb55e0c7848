#include "picking/cpu/Visibility.h"

namespace bw {
namespace {

/// The highest node above an item that holds few enough items to be searched first.
Index neighbourhoodOf(const WideTree& tree, Index item)
{
    constexpr Index FewItems = 128;
    Index at = 0;
    while (tree.node(at).endItem - tree.node(at).firstItem > FewItems)
        at = tree.childHolding(at, item);
    return at;
}

} // namespace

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
        if (occluder.entity != nullptr && meets(*occluder.entity, occluder.neighbourhood))
            return true;
        occluder.entity = nullptr;
        return m_scope.forEachOnRay<WalkOrder::Any>(ray, [&](const PlacedEntity& entity) {
            if (!m_scope.hides(entity) || !meets(entity, 0))
                return false;
            occluder.entity = &entity;
            occluder.neighbourhood =
                neighbourhoodOf(entity.placed.index().tree(), occluder.hit.item);
            return true;
        });
    });
}

} // namespace bw
