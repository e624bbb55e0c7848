#include "core/math/EarClipping.h"

#include <algorithm>

namespace bw {
namespace {

class EarClipper {
public:
    explicit EarClipper(std::span<const Vec2> outline)
        : m_points(outline), m_previous(outline.size()), m_next(outline.size())
    {
        const auto count = static_cast<Index>(outline.size());
        for (Index at = 0; at < count; ++at) {
            m_previous[at] = (at + count - 1) % count;
            m_next[at] = (at + 1) % count;
        }
        for (Index at = 0; at < count; ++at)
            if (!convexAt(at))
                m_blockers.push_back(at);
        std::ranges::sort(m_blockers, {}, [&](Index at) { return m_points[at].x; });
    }

    void run(std::vector<std::array<Index, 3>>& triangles)
    {
        auto left = static_cast<Index>(m_points.size());
        Index at = 1;
        Index refused = 0;
        // Each lap that finds no ear is paid for from this, so a hopeless outline ends quickly.
        int patience = 64;
        while (left > 3) {
            const bool stuck = refused >= left;
            if (stuck) {
                at = leastHarmfulFrom(at);
                --patience;
            }
            if (stuck || patience <= 0 || isEar(at)) {
                triangles.push_back({m_previous[at], at, m_next[at]});
                // Skipping a corner gives fat triangles where a fan would give slivers.
                at = m_next[unlink(at)];
                --left;
                refused = 0;
            } else {
                at = m_next[at];
                ++refused;
            }
        }
        triangles.push_back({m_previous[at], at, m_next[at]});
    }

private:
    /// Positive for a left turn; zero where rounding could be all there is to the turn.
    static double turn(const Vec2& a, const Vec2& b, const Vec2& c)
    {
        const double area = cross2(b - a, c - a);
        return area * area > 1e-24 * glm::dot(b - a, b - a) * glm::dot(c - a, c - a) ? area : 0;
    }

    double turnAt(Index at) const
    {
        return turn(m_points[m_previous[at]], m_points[at], m_points[m_next[at]]);
    }

    bool convexAt(Index at) const { return turnAt(at) > 0; }

    bool isEar(Index at) const
    {
        const Vec2& a = m_points[m_previous[at]];
        const Vec2& b = m_points[at];
        const Vec2& c = m_points[m_next[at]];
        if (!convexAt(at))
            return false;
        const Vec2 low = glm::min(a, glm::min(b, c));
        const Vec2 high = glm::max(a, glm::max(b, c));
        auto blocker = std::ranges::lower_bound(m_blockers, low.x, {},
                                                [&](Index other) { return m_points[other].x; });
        for (; blocker != m_blockers.end() && m_points[*blocker].x <= high.x; ++blocker) {
            const Vec2& p = m_points[*blocker];
            if (p.y < low.y || p.y > high.y || m_next[*blocker] == NoIndex || p == a || p == b ||
                p == c)
                continue;
            if (turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0)
                return false;
        }
        return true;
    }

    /// The corner whose triangle covers the least, for when none is an ear.
    Index leastHarmfulFrom(Index start) const
    {
        Index best = start;
        for (Index at = m_next[start]; at != start; at = m_next[at])
            if (std::abs(turnAt(at)) < std::abs(turnAt(best)))
                best = at;
        return best;
    }

    Index unlink(Index at)
    {
        const Index after = m_next[at];
        m_next[m_previous[at]] = after;
        m_previous[after] = m_previous[at];
        m_next[at] = NoIndex;
        return after;
    }

    std::span<const Vec2> m_points;
    std::vector<Index> m_previous;
    std::vector<Index> m_next;
    /// Only a corner that is not convex can lie in an ear. In order of x.
    std::vector<Index> m_blockers;
};

} // namespace

void clipEars(std::span<const Vec2> outline, std::vector<std::array<Index, 3>>& triangles)
{
    triangles.clear();
    if (outline.size() >= 3)
        EarClipper(outline).run(triangles);
}

} // namespace bw
