#include "viewport/tools/terrain/BrushRing.h"

#include "core/math/Rounding.h"
#include "viewport/overlay/Overlay.h"

#include <algorithm>
#include <vector>

namespace bw {

std::optional<SceneRayHit> groundOn(const SceneIndex& index, const Ray& ray,
                                    std::span<const EntityId> entities)
{
    return castRay(index, ray, [&](const PlacedEntity& placed) {
        if (!entities.empty())
            return std::ranges::binary_search(entities, placed.id);
        return !placed.locked && index.scene().entity(placed.id).isBody();
    });
}

void drawBrushRing(Overlay& overlay, const SceneIndex& index, std::span<const EntityId> entities,
                   const Brush& brush, const Vec3& centre)
{
    constexpr int Sides = 48;
    const Vec3 across =
        glm::normalize(glm::cross(brush.up, Mat3(1)[(largestAxisOf(brush.up) + 1) % 3]));
    for (const double part : {1.0, Brush::Core}) {
        std::vector<Vec3> ring;
        for (int side = 0; side < Sides; ++side) {
            const Vec3 point = centre + rotationAbout(brush.up, 360.0 * side / Sides) * across *
                                            brush.radius * part;
            const auto below = groundOn(index, {point, -brush.up}, entities);
            const auto above = groundOn(index, {point, brush.up}, entities);
            // A face that looks down is a ceiling over the brush, or the underside of a slab.
            const auto isGround = [&](const auto& hit) {
                return hit && glm::dot(hit->normal, brush.up) > 0;
            };
            ring.push_back(isGround(above) ? above->point : isGround(below) ? below->point : point);
        }
        overlay.loop(ring, {.ink = Ink::Panel, .size = 3.5, .opacity = 0.3 * part});
        overlay.loop(ring, {.ink = Ink::Preview,
                            .size = 1 + part,
                            .opacity = part,
                            .occlusion = Occlusion::Faint});
    }
    overlay.dot(centre, {.ink = Ink::Preview, .size = 5});
}

} // namespace bw
