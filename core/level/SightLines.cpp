#include "core/level/SightLines.h"

#include "core/document/SceneRay.h"
#include "core/document/SceneSettings.h"

namespace bw {

Sighting seenFrom(const SceneIndex& index, const Vec3& feet, const Vec3& point)
{
    const auto clear = [&](bool crouched) {
        const Vec3 eye = feet + Upward * index.scene().settings().player.eyeHeight(crouched);
        // Short of the point, which may lie on a surface.
        return eye == point ||
               !castRay(index, {eye, point - eye, 0, 1 - 1e-6},
                        [&](const PlacedEntity& entity) { return blocksSight(index, entity); });
    };
    return {clear(false), clear(true)};
}

SightField sightFieldFrom(const Survey& survey, const Vec3& feet)
{
    const Player& player = survey.player();
    const double reach = SightReach * player.height;
    SightField field{feet, player.height / 3.6};
    const int cells = static_cast<int>(reach / field.spacing);
    const Vec3 column(field.spacing / 100, reach, field.spacing / 100);
    for (int x = -cells; x <= cells; ++x) {
        for (int z = -cells; z <= cells; ++z) {
            if (x * x + z * z > cells * cells)
                continue;
            const Vec3 at = feet + Vec3(x, 0, z) * field.spacing;
            double last = Infinity;
            for (const Spot& spot : survey.mesh().spotsIn(grown({at, at}, column))) {
                // On the side of two polygons both answer.
                if (std::abs(spot.at.y - std::exchange(last, spot.at.y)) < player.height / 2)
                    continue;
                const Sighting seen =
                    seenFrom(survey.index(), feet, spot.at + Upward * (0.7 * player.height));
                if (seen.standing || seen.crouched)
                    field.places.push_back({spot.at, seen});
            }
        }
    }
    return field;
}

} // namespace bw
