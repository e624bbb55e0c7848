#include "picking/snap/Features.h"

#include "core/mesh/Topology.h"
#include "picking/cpu/Visibility.h"

namespace bw {
namespace {

void prepare(PickQuery& query, ElementKind kind, const Selection& moving)
{
    query.filter = {kind};
    query.event = PickEvent::Place;
    query.only = nullptr;
    query.ignored = moving.kind() == ElementKind::Entity ? &moving : nullptr;
}

bool movesAlong(const Hit& hit, const SceneIndex& scene, const Selection& moving)
{
    if (!moving.holds(hit.entity))
        return false;
    const auto moves = [&](VertexId id) {
        return moving.contains(ElementKind::Vertex, hit.entity, id);
    };
    const Mesh& mesh = scene.find(hit.entity)->placed.mesh();
    if (hit.kind == ElementKind::Edge)
        return std::ranges::any_of(mesh.topology()->edge(hit.id), moves);
    if (hit.kind == ElementKind::Vertex)
        return moves(hit.id);
    const FaceLoop loop = mesh.loop(hit.id);
    return std::any_of(loop.begin(), loop.end(), moves);
}

std::optional<Hit> firstAtRest(PickHub& hub, const PickQuery& query, const Selection& moving)
{
    // Listing all candidates costs more than finding the winner, which usually serves.
    if (auto winner = hub.pick(query); !winner || !movesAlong(*winner, *query.scene, moving))
        return winner;
    for (const Candidate& candidate : hub.reachable(query))
        if (!movesAlong(candidate.hit, *query.scene, moving))
            return candidate.hit;
    return std::nullopt;
}

Snap caughtAt(const Vec3& point, Caught caught, EntityId entity)
{
    return {.point = point, .caught = caught, .feature = point, .entity = entity};
}

std::optional<Snap> midpointNear(PickHub& hub, const PickQuery& query, const Selection& moving)
{
    const PickScope scope(query, *query.scene);
    const SceneVisibility visibility(scope);
    double nearest = query.view.size.toRender(query.tolerance);
    std::optional<Snap> found;
    for (const Candidate& candidate : hub.reachable(query)) {
        const Hit& hit = candidate.hit;
        if (!hit.inScene() || movesAlong(hit, *query.scene, moving))
            continue;
        const PlacedMesh& placed = query.scene->find(hit.entity)->placed;
        const EdgeEnds ends = placed.mesh().topology()->edge(hit.id);
        const Vec3 middle = (placed.worldPosition(ends[0]) + placed.worldPosition(ends[1])) / 2.0;
        const auto pixel = scope.projector().project(middle);
        const double distance = pixel ? glm::distance(pixel->xy, query.pointer.xy) : Infinity;
        if (Occluder occluder; distance < nearest && !visibility.hides(middle, occluder)) {
            nearest = distance;
            found = caughtAt(middle, Caught::Midpoint, hit.entity);
        }
    }
    return found;
}

} // namespace

std::optional<Snap> featureNear(PickHub& hub, PickQuery query, const SnapSettings& settings,
                                const Selection& moving)
{
    prepare(query, ElementKind::Vertex, moving);
    if (settings.vertex)
        if (const auto hit = firstAtRest(hub, query, moving); hit && hit->inScene())
            return caughtAt(query.scene->find(hit->entity)->placed.worldPosition(hit->id),
                            Caught::Vertex, hit->entity);
    prepare(query, ElementKind::Edge, moving);
    if (settings.midpoint)
        if (auto middle = midpointNear(hub, query, moving))
            return middle;
    if (settings.edge)
        if (const auto hit = firstAtRest(hub, query, moving); hit && hit->inScene())
            return caughtAt(hit->point, Caught::Edge, hit->entity);
    return std::nullopt;
}

std::optional<Hit> groundUnder(PickHub& hub, PickQuery query, const Selection& moving)
{
    prepare(query, ElementKind::Face, moving);
    auto hit = firstAtRest(hub, query, moving);
    if (!hit || !hit->inScene())
        return hit;
    // The ray's rounding must not lift a point off a level floor or a plumb wall.
    const PlacedMesh& placed = query.scene->find(hit->entity)->placed;
    const Vec3 corner = placed.worldPosition(placed.mesh().loop(hit->id)[0]);
    for (int axis = 0; axis < 3; ++axis)
        if (std::abs(hit->point[axis] - corner[axis]) < 1e-9)
            hit->point[axis] = corner[axis];
    return hit;
}

} // namespace bw
