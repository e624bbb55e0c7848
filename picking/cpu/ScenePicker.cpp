#include "picking/cpu/ScenePicker.h"

#include "picking/cpu/SurfaceSearch.h"

#include <tbb/parallel_for.h>

namespace bw {
namespace {

/// The part of the pointer's ray that the id buffer leaves open: none on the background, else
/// that round the proposed entity's surface, where a depth buffer cannot tell flush faces apart.
std::optional<Ray> narrowedToDrawn(const PickScope& scope, EntityId drawn, Ray ray)
{
    if (drawn == EntityId::None)
        return std::nullopt;
    const PlacedEntity* proposed = scope.find(drawn);
    if (proposed == nullptr || !scope.hides(*proposed))
        return ray;
    double depth = Infinity;
    MeshRay faces(proposed->placed, ray, scope.culled());
    faces.walk<WalkOrder::NearestFirst>([&](const PatchHit& hit) {
        faces.shorten(depth = hit.t);
        return false;
    });
    if (depth != Infinity) {
        constexpr double UnsurePixels = 50;
        const double unsure = 0.01 + UnsurePixels * scope.projector().metresPerPixel(ray.at(depth));
        ray.start = std::max(ray.start, depth - unsure);
    }
    return ray;
}

bool enclosesBelow(const Region& region, const RegionCull& cull, const PlacedMesh& placed, Index at)
{
    const Bvh8Node& node = placed.index().tree().node(at);
    const auto enclosesPatch = [&](const Patch& patch) {
        for (std::size_t side = 0; side < 4; ++side)
            if (!region.containsEnds(placed.worldPosition(patch[side]),
                                     placed.worldPosition(patch[(side + 1) % 4])))
                return false;
        return true;
    };
    for (unsigned unsure = node.slotBits & ~cull.slotsOf(node, false).inside; unsure != 0;) {
        const unsigned slot = takeLowestBit(unsure);
        if (node.bottom() ? !enclosesPatch(placed.index().patch(node.firstItem + slot))
                          : !enclosesBelow(region, cull, placed, node.firstChild + slot))
            return false;
    }
    return true;
}

bool takesEntity(const Region& region, const RegionPiece& whole, PartTest& test)
{
    const PlacedMesh& placed = whole.entity->placed;
    if (region.encloses() && !whole.inside &&
        !enclosesBelow(region, RegionCull(region, placed.index().tree(), placed.toWorld()), placed,
                       0))
        return false;
    return RegionWalk(region, whole, test.sight(), !test.sight().seesAll())
        .from(
            0, whole.inside, [](Index, bool) { return false; },
            [&](Index item, bool inside) { return test.findsPatch(placed, item, inside); });
}

} // namespace

void ScenePicker::gather(const PickScope& scope, Gather how, std::vector<Candidate>& into)
{
    if (scope.empty())
        return;
    const std::size_t first = into.size();
    const PickQuery& query = scope.query();
    if (scope.hasLooseParts()) {
        const SceneVisibility visibility(scope);
        OccluderCache sight(scope.projector(), visibility.unlessXray());
        m_near.gather(scope, sight, ElementKind::Entity, how, into);
    }
    std::optional<Ray> ray = scope.projector().rayThrough(query.pointer);
    if (query.drawn && how == Gather::Winner && !query.view.xray)
        ray = narrowedToDrawn(scope, *query.drawn, *ray);
    if (ray)
        gatherSurfaces(scope, *ray, ElementKind::Entity, how, into);
    dropRepeats(into, first);
}

Selection ScenePicker::within(const PickScope& scope, const Marquee& marquee)
{
    const Region region(scope.projector(), marquee);
    const SceneVisibility visibility(scope);
    findReachedEntities(scope, region, m_reached);
    std::vector<EntityId> taken(m_reached.size(), EntityId::None);
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, m_reached.size()), [&](const auto& range) {
        PartTest test(region, visibility.unlessXray());
        for (std::size_t at = range.begin(); at < range.end(); ++at)
            if (takesEntity(region, m_reached[at], test))
                taken[at] = m_reached[at].entity->id;
    });
    std::erase(taken, EntityId::None);
    return Selection::ofEntities(taken);
}

} // namespace bw
