#include "picking/cpu/OccluderCache.h"

namespace bw {
namespace {

// How long a patch must look for its shadow to save more than it costs.
constexpr double LeastPixelsForRay = 4;
constexpr double LeastPixelsForBatch = 24;

} // namespace

bool OccluderCache::sees(const Vec3& point)
{
    if (seesAll())
        return true;
    if (inShadow(point))
        return false;
    if (!rayIsBlocked(point))
        return true;
    castShadowIfLarge(LeastPixelsForRay);
    return false;
}

bool OccluderCache::seesSample(const Vec3& point, Occluder& guess)
{
    if (seesAll())
        return true;
    if (inShadow(point))
        return false;
    const Occluder before = m_last;
    if (guess.entity != nullptr)
        m_last = guess;
    if (!rayIsBlocked(point))
        return true;
    guess = m_last;
    // A scan passes behind many a thin face once, and a shadow costs as much as a guess.
    if (m_last.entity == before.entity && m_last.hit.item == before.hit.item)
        castShadowIfLarge(LeastPixelsForRay);
    return false;
}

bool OccluderCache::inShadow(const Vec3& point)
{
    m_hider = shadowOver(point);
    if (m_hider != nullptr)
        m_hiddenBy = m_hider->caster();
    return m_hider != nullptr;
}

bool OccluderCache::rayIsBlocked(const Vec3& point)
{
    if (!m_test->hides(point, m_last))
        return false;
    m_hiddenBy = m_last.entity != nullptr ? m_last.entity->id : EntityId::None;
    return true;
}

void OccluderCache::markHidden(PointBatch& batch)
{
    if (seesAll() || batch.count == 0)
        return;
    // One ray goes ahead, since the shadow of what it meets may spare all the others.
    if (!std::exchange(m_scouted, true))
        batch.hidden[0] = !sees(batch.points[0]);
    for (Index at = 0; m_cast != 0 && at < batch.count; ++at)
        batch.hidden[at] = batch.hidden[at] || shadowOver(batch.points[at]) != nullptr;
    Occluder found;
    m_test->markHidden(batch, found);
    if (found.entity != nullptr) {
        m_last = found;
        castShadowIfLarge(LeastPixelsForBatch);
    }
}

void OccluderCache::guessNear(const PlacedEntity& entity, Index item)
{
    const Bvh8& tree = entity.placed.index().tree();
    m_last = {&entity, {.item = item, .near = &tree.nodeRound(item, LaneCount * LaneCount)}};
}

const OcclusionVolume* OccluderCache::shadowOver(const Vec3& point) const
{
    for (const OcclusionVolume& shadow : shadows())
        if (shadow.contains(point))
            return &shadow;
    return nullptr;
}

void OccluderCache::castShadowIfLarge(double leastPixels)
{
    if (m_last.entity == nullptr)
        return;
    const PlacedMesh& placed = m_last.entity->placed;
    const PatchCorners corners = placed.corners(m_last.hit.item);
    const Vec3 from = transformPoint(placed.toWorld(), *corners[0]);
    const Vec3 diagonal = transformPoint(placed.toWorld(), *corners[2]) - from;
    const double depth = std::max(m_projector.toPane(from).z, 0.0);
    const double least = leastPixels * m_projector.divisor(depth);
    if (glm::dot(diagonal, diagonal) * m_projector.focal() * m_projector.focal() > least * least)
        m_hider = &(m_shadows[m_cast++ % m_shadows.size()] = OcclusionVolume(m_projector, m_last));
}

double OccluderCache::hiddenUntil(const Vec3& from, const Vec3& to, double start) const
{
    if (m_hider == nullptr)
        return start;
    const Stretch hidden = m_hider->stretchOf(from, to);
    return hidden.from <= start ? std::max(start, hidden.to) : start;
}

double OccluderCache::hiddenBeyond(const Vec2& pixel, double reach) const
{
    const double far = 8 * MaxCoordinate;
    const double near = std::max(m_projector.nearPlane(), -far);
    double beyond = Infinity;
    for (const OcclusionVolume& shadow : shadows()) {
        // A shadow is convex, so it holds the frustum if it holds the four sight lines round it.
        double start = 0;
        for (const Vec2& corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
            const auto at = [&](double z) {
                return m_projector.toWorld(m_projector.paneAt(pixel + reach * corner, z));
            };
            const Stretch hidden = shadow.stretchOf(at(near), at(far));
            start = hidden.to < 1 ? Infinity : std::max(start, hidden.from);
            if (start == Infinity)
                break;
        }
        beyond = std::min(beyond, near + start * (far - near) + DepthTolerance);
    }
    return beyond;
}

bool OccluderCache::hidesAll(std::span<const Vec3> corners) const
{
    return std::ranges::any_of(shadows(), [&](const OcclusionVolume& shadow) {
        return std::ranges::all_of(corners, [&](const Vec3& at) { return shadow.contains(at); });
    });
}

} // namespace bw
