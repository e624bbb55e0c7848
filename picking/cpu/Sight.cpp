#include "picking/cpu/Sight.h"

namespace bw {

bool Sight::sees(const Vec3& point)
{
    if (seesAll())
        return true;
    for (const Shadow& shadow : shadows()) {
        if (shadow.contains(point)) {
            m_hiddenBy = shadow.caster();
            return false;
        }
    }
    if (!m_test->hides(point, m_last))
        return true;
    m_hiddenBy = m_last.entity != nullptr ? m_last.entity->id : EntityId::None;
    if (m_last.entity != nullptr && worthAShadow(point))
        m_shadows[m_cast++ % m_shadows.size()] = Shadow(m_projector, m_last);
    return false;
}

bool Sight::worthAShadow(const Vec3& hiddenPoint) const
{
    constexpr double LeastPixels = 4;
    const PlacedMesh& placed = m_last.entity->placed;
    const Patch& patch = placed.index().patch(m_last.hit.item);
    const Vec3 diagonal = transformVector(placed.toWorld(), placed.mesh().position(patch[2]) -
                                                                placed.mesh().position(patch[0]));
    const double depth = m_projector.toPane(hiddenPoint).z - m_last.hit.t;
    const double least = LeastPixels * m_projector.divisor(std::max(depth, 0.0));
    return glm::dot(diagonal, diagonal) * m_projector.focal() * m_projector.focal() > least * least;
}

double Sight::hiddenUntil(const Vec3& from, const Vec3& to, double start) const
{
    double until = start;
    for (const Shadow& shadow : shadows())
        if (const Stretch hidden = shadow.stretchOf(from, to); hidden.from <= until)
            until = std::max(until, hidden.to);
    return until;
}

double Sight::hiddenBeyond(const Vec2& pixel, double reach) const
{
    const double far = 8 * MaxCoordinate;
    const double near = std::max(m_projector.nearPlane(), -far);
    double beyond = Infinity;
    for (const Shadow& shadow : shadows()) {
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

bool Sight::hidesAll(std::span<const Vec3> corners) const
{
    return std::ranges::any_of(shadows(), [&](const Shadow& shadow) {
        return std::ranges::all_of(corners, [&](const Vec3& at) { return shadow.contains(at); });
    });
}

} // namespace bw
