#include "picking/query/Marquee.h"

#include "picking/query/Outline.h"

namespace bw {
namespace {

/// What an empty path selects with: a point that nothing projects to.
constexpr RenderPoint Nowhere{Vec2(-1e30)};

} // namespace

Marquee::Marquee(const Vec2& from, const Vec2& to, RegionRule rule)
    : m_low(glm::min(from, to)), m_high(glm::max(from, to)), m_rule(rule)
{}

Marquee::Marquee(std::shared_ptr<const Outline> outline, RegionRule rule)
    : m_low(outline->low()), m_high(outline->high()), m_rule(rule), m_outline(std::move(outline))
{}

Marquee Marquee::rectangle(RenderPoint from, RenderPoint to, RegionRule rule)
{
    return {from.xy, to.xy, rule};
}

Marquee Marquee::lasso(std::span<const RenderPoint> path, RegionRule rule)
{
    if (path.empty())
        return rectangle(Nowhere, Nowhere, rule);
    return {std::make_shared<const Outline>(path, std::nullopt), rule};
}

Marquee Marquee::brush(std::span<const RenderPoint> path, double radius, RegionRule rule)
{
    if (path.empty())
        return rectangle(Nowhere, Nowhere, rule);
    return {std::make_shared<const Outline>(path, radius), rule};
}

Overlap Marquee::overlap(const Vec2& low, const Vec2& high) const
{
    if (high.x < m_low.x || high.y < m_low.y || low.x > m_high.x || low.y > m_high.y)
        return Overlap::Outside;
    const bool within =
        low.x >= m_low.x && low.y >= m_low.y && high.x <= m_high.x && high.y <= m_high.y;
    const Overlap ofBounds = within ? Overlap::Inside : Overlap::Partly;
    return m_outline ? std::min(ofBounds, m_outline->overlap(low, high)) : ofBounds;
}

bool Marquee::outlineContains(const Vec2& pixel) const
{
    return m_outline->contains(pixel);
}

} // namespace bw
