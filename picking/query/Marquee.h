#pragma once

#include "picking/query/Pixels.h"

#include <memory>
#include <span>

namespace bw {

class Outline;

/// Whether a region takes what lies wholly inside it, or all that it reaches.
enum class RegionRule : std::uint8_t { Enclose, Touch };

enum class Overlap : std::uint8_t { Outside, Partly, Inside };

/// A region of a pane: a rectangle, a lasso or a brush stroke. Cheap to copy.
class Marquee {
public:
    /// Between any two opposite corners.
    static Marquee rectangle(RenderPoint from, RenderPoint to,
                             RegionRule rule = RegionRule::Enclose);
    /// What the path goes round, once it is closed.
    static Marquee lasso(std::span<const RenderPoint> path, RegionRule rule);
    /// What a disc covers along the path. `radius` is in render pixels.
    static Marquee brush(std::span<const RenderPoint> path, double radius, RegionRule rule);

    RegionRule rule() const { return m_rule; }
    bool isRectangle() const { return !m_outline; }
    // The corners of the rectangle round it.
    const Vec2& low() const { return m_low; }
    const Vec2& high() const { return m_high; }

    /// The border is inside.
    bool contains(const Vec2& pixel) const
    {
        return pixel.x >= m_low.x && pixel.x <= m_high.x && pixel.y >= m_low.y &&
               pixel.y <= m_high.y && (!m_outline || outlineContains(pixel));
    }

    /// How a rectangle lies to the region. `Partly` may also stand for "not sure".
    Overlap overlap(const Vec2& low, const Vec2& high) const;

private:
    Marquee(const Vec2& from, const Vec2& to, RegionRule rule);
    Marquee(std::shared_ptr<const Outline> outline, RegionRule rule);
    bool outlineContains(const Vec2& pixel) const;

    Vec2 m_low;
    Vec2 m_high;
    RegionRule m_rule;
    std::shared_ptr<const Outline> m_outline;
};

} // namespace bw
