#include "picking/cpu/Visibility.h"

#include "picking/cpu/Beam.h"

namespace bw {
namespace {

/// Fewer points than this are quicker with a ray each.
constexpr std::size_t FewestInBeam = 4;

/// How sparse a beam may be. Far more of a mesh of long faces reaches into a wide one.
double pixelsPerPointOn(const PlacedMesh* placed)
{
    constexpr double AmongShort = 96;
    constexpr double AmongLong = 8;
    if (placed == nullptr || !placed->index().tree().hasPrisms())
        return AmongShort;
    const Bvh8& tree = placed->index().tree();
    const auto& planes = tree.nodeRound(0, LaneCount).planes;
    const Lanes sizes = (planes[3] - planes[0]) + (planes[4] - planes[1]) + (planes[5] - planes[2]);
    return 4 * sizes[0] > tree.radius() ? AmongLong : AmongShort;
}

/// Halves a set of points until each part is dense on screen, since a beam pays for all that lies
/// between them too. It calls `visit(cluster, box)`.
template <class Visit>
void forEachCluster(std::span<BeamPoint> points, double pixelsPerPoint, const Visit& visit)
{
    constexpr double NarrowPixels = 12;
    Box box;
    for (const BeamPoint& point : points)
        box.add(Vec3(point.x, point.y, point.z));
    const Vec3 size = box.size();
    const double extent = std::max(size.x, size.y);
    if (points.size() >= FewestInBeam && extent > NarrowPixels &&
        extent * extent > pixelsPerPoint * static_cast<double>(points.size())) {
        const Vec3 middle = box.centre();
        const auto second =
            std::partition(points.begin(), points.end(), [&](const BeamPoint& point) {
                return size.x > size.y ? point.x < middle.x : point.y < middle.y;
            });
        if (second != points.begin() && second != points.end()) {
            forEachCluster(std::span(points.begin(), second), pixelsPerPoint, visit);
            forEachCluster(std::span(second, points.end()), pixelsPerPoint, visit);
            return;
        }
    }
    visit(points, box);
}

} // namespace

RayBits VisibilityTest::hidesEach(std::span<const Vec3> points, RayBits among,
                                  Occluder& occluder) const
{
    RayBits hidden = 0;
    while (among != 0) {
        const unsigned at = takeLowestBit(among);
        if (Occluder found = occluder; hides(points[at], found)) {
            occluder = found;
            hidden |= 1U << at;
        }
    }
    return hidden;
}

void VisibilityTest::markHidden(PointBatch& batch, Occluder& occluder) const
{
    for (std::size_t first = 0; first < batch.count; first += BundleSize) {
        const std::size_t count = std::min(BundleSize, batch.count - first);
        RayBits among = 0;
        for (std::size_t at = 0; at < count; ++at)
            among |= batch.hidden[first + at] ? 0 : 1U << at;
        const auto points = std::span(batch.points).subspan(first, count);
        for (RayBits hidden = hidesEach(points, among, occluder); hidden != 0;)
            batch.hidden[first + takeLowestBit(hidden)] = true;
    }
}

bool SceneVisibility::hides(const Vec3& world, Occluder& occluder) const
{
    return vectorised([&] {
        const Ray ray = sightLineOf(m_scope.projector(), world);
        const Skip skip = skippedBySightLines(m_scope.view());
        const auto meets = [&](const PlacedEntity& entity, const Bvh8Node* below) {
            const auto take = [&](const PatchHit& hit) {
                occluder.hit = hit;
                return true;
            };
            return MeshRay(entity.placed, ray, skip).walk<WalkOrder::Any>(take, below);
        };
        if (const PlacedEntity* guess = occluder.entity;
            guess != nullptr && m_scope.find(guess->id) == guess && m_scope.hides(*guess) &&
            meets(*guess, occluder.hit.near))
            return true;
        occluder.entity = nullptr;
        return m_scope.forEachOnRay<WalkOrder::Any>(ray, [&](const PlacedEntity& entity) {
            if (!m_scope.hides(entity) || !meets(entity, nullptr))
                return false;
            occluder.entity = &entity;
            return true;
        });
    });
}

void SceneVisibility::markHidden(PointBatch& batch, Occluder& occluder) const
{
    const Projector& projector = m_scope.projector();
    const auto castRay = [&](Index at) {
        if (Occluder found = occluder; hides(batch.points[at], found)) {
            occluder = found;
            batch.hidden[at] = true;
        }
    };
    const double nearest =
        projector.perspective() ? std::max(projector.nearPlane(), 4 * DepthTolerance) : -Infinity;
    std::array<BeamPoint, PointBatch::Capacity> points;
    std::size_t count = 0;
    for (Index at = 0; at < batch.count; ++at) {
        if (batch.hidden[at])
            continue;
        const Vec3 pane = projector.toPane(batch.points[at]);
        const double shrink = 1 / projector.divisor(pane.z);
        if (pane.z > nearest)
            points[count++] = {pane.x * shrink, pane.y * shrink, pane.z, at};
        else
            castRay(at);
    }
    forEachCluster(std::span(points).first(count), pixelsPerPointOn(batch.mesh),
                   [&](std::span<const BeamPoint> cluster, const Box& box) {
                       if (cluster.size() >= FewestInBeam)
                           castBeam(m_scope, cluster, box, batch, occluder);
                       else
                           for (const BeamPoint& point : cluster)
                               castRay(point.place);
                   });
}

} // namespace bw
