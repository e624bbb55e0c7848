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

bool Sight::hidesAll(std::span<const Vec3> corners) const
{
    return std::ranges::any_of(shadows(), [&](const Shadow& shadow) {
        return std::ranges::all_of(corners, [&](const Vec3& at) { return shadow.contains(at); });
    });
}

} // namespace bw
