#include "core/level/Solids.h"

#include "core/document/Roles.h"
#include "core/document/SceneRay.h"
#include "core/spatial/MeshRay.h"

namespace bw {
namespace {

const Entity* shownBody(const SceneIndex& index, const PlacedEntity& entity)
{
    const Entity& whole = index.scene().entity(entity.id);
    return entity.shown && !whole.outline && whole.isBody() ? &whole : nullptr;
}

} // namespace

bool blocksSight(const SceneIndex& index, const PlacedEntity& entity)
{
    const Entity* body = shownBody(index, entity);
    return body != nullptr && isOpaque(index.scene(), *body);
}

bool blocksPlayer(const SceneIndex& index, const PlacedEntity& entity)
{
    const Entity* body = shownBody(index, entity);
    return body != nullptr && collisionOf(*body) != Collision::None;
}

bool isVolume(const SceneIndex& index, const PlacedEntity& entity)
{
    const Entity& whole = index.scene().entity(entity.id);
    return entity.shown && (whole.role == Role::Water || whole.role == Role::Hazard) &&
           (whole.marker() != nullptr || shownBody(index, entity) != nullptr);
}

bool WorldFacet::covers(const Vec2& at) const
{
    const auto side = [&](std::size_t from, std::size_t to) {
        return cross2(inPlan(corners[to] - corners[from]), at - inPlan(corners[from]));
    };
    const Vec3 sides(side(0, 1), side(1, 2), side(2, 0));
    return std::abs(normal.y) > 1e-9 && (glm::all(glm::greaterThanEqual(sides, Vec3(0))) ||
                                         glm::all(glm::lessThanEqual(sides, Vec3(0))));
}

void addFacets(const PlacedEntity& entity, const Box& box, std::vector<WorldFacet>& into)
{
    const PlacedMesh& placed = entity.placed;
    if (!touching(box, placed.bounds()))
        return;
    const Box shared{glm::max(box.min, placed.bounds().min),
                     glm::min(box.max, placed.bounds().max)};
    const double facing = mirrors(placed.toWorld()) ? -1 : 1;
    const Box local = grown(shared, Vec3(1e-6)).transformed(placed.toLocal());
    placed.index().tree().forEachNear(local, [&](Index item) {
        for (unsigned half = 0; half < 2; ++half) {
            WorldFacet facet{.corners = worldTriangle(placed, item, half), .entity = entity.id};
            for (const Vec3& corner : facet.corners)
                facet.bounds.add(corner);
            const auto& [a, b, c] = facet.corners;
            const Vec3 across = glm::cross(b - a, c - a);
            const double size = glm::length(across);
            if (size > 1e-12 && touching(facet.bounds, box)) {
                facet.normal = across * (facing / size);
                into.push_back(facet);
            }
        }
    });
}

std::vector<WorldFacet> facetsOfTrigger(const Entity& trigger)
{
    const PlacedEntity solid{
        .id = trigger.id,
        .placed = PlacedMesh(std::make_shared<const MeshIndex>(trigger.mesh), trigger.transform)};
    std::vector<WorldFacet> facets;
    if (!solid.placed.vanishes())
        addFacets(solid, grown(solid.placed.bounds(), Vec3(1e-3)), facets);
    return facets;
}

std::optional<SolidHit> firstSolid(const SceneIndex& index, const Vec3& from, const Vec3& direction,
                                   double reach)
{
    const auto hit = castRay(index, {from, direction, 0, reach}, [&](const PlacedEntity& entity) {
        return blocksPlayer(index, entity);
    });
    if (!hit)
        return std::nullopt;
    return SolidHit{hit->point, hit->normal, hit->t, hit->entity};
}

} // namespace bw
