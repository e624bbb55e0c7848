#include "core/math/EarClipping.h"

#include "core/math/PointTree.h"

#include <algorithm>

namespace bw {
namespace {

/// Positive for a left turn; zero where rounding could be all there is to the turn.
double turnOf(const Vec2& a, const Vec2& b, const Vec2& c)
{
    const double area = cross2(b - a, c - a);
    return area * area > 1e-24 * glm::dot(b - a, b - a) * glm::dot(c - a, c - a) ? area : 0;
}

/// Whether any of a box lies on the line from `a` to `b`, or to its left.
bool reachesLeftOf(const Vec2& a, const Vec2& b, const Vec2& low, const Vec2& high)
{
    return turnOf(a, b, {b.y > a.y ? low.x : high.x, b.x > a.x ? high.y : low.y}) >= 0;
}

/// Only a corner that is not convex can lie in an ear.
std::vector<Index> blockersOf(std::span<const Vec2> outline)
{
    const auto count = static_cast<Index>(outline.size());
    std::vector<Index> blockers;
    for (Index at = 0; at < count; ++at)
        if (turnOf(outline[(at + count - 1) % count], outline[at], outline[(at + 1) % count]) <= 0)
            blockers.push_back(at);
    return blockers;
}

class EarClipper {
public:
    EarClipper(std::span<const Vec2> outline, std::vector<std::array<Index, 3>>& triangles)
        : m_points(outline), m_triangles(triangles), m_corners(outline.size()),
          m_left(static_cast<Index>(outline.size())), m_blockers(outline, blockersOf(outline))
    {
        for (Index at = 0; at < m_left; ++at)
            m_corners[at] = {(at + m_left - 1) % m_left, (at + 1) % m_left};
    }

    void run()
    {
        // A sound outline needs one round. The limit makes a hopeless one end quickly.
        constexpr int MaxRounds = 128;
        for (int round = 0; m_left > 3; ++round)
            if (round >= MaxRounds)
                clip(m_corners[m_start].next);
            else if (!clipAllEars())
                clip(leastHarmful());
        m_triangles.push_back({m_corners[m_start].previous, m_start, m_corners[m_start].next});
    }

private:
    static constexpr std::size_t Clipped = std::numeric_limits<std::size_t>::max();

    struct Corner {
        Index previous = 0;
        Index next = 0;
        /// Its last place in the queue. Earlier places no longer count.
        std::size_t turn = 0;
    };

    /// Tries each corner, and again only when it has lost a neighbour. It then waits behind all
    /// others, which gives fat triangles where a fan would give slivers. False if none is an ear.
    bool clipAllEars()
    {
        const Index before = m_left;
        m_queue.clear();
        for (Index at = m_start; m_queue.size() < m_left; at = m_corners[at].next)
            enqueue(at);
        m_suspects = m_queue;
        for (std::size_t turn = 0; turn < m_queue.size() && clipSpikes(); ++turn)
            if (const Index at = m_queue[turn]; m_corners[at].turn == turn && isEar(at))
                clip(at);
        return m_left < before;
    }

    void enqueue(Index at)
    {
        m_corners[at].turn = m_queue.size();
        m_queue.push_back(at);
    }

    /// A repeated point or a spike encloses nothing, and makes the corners beside it look like
    /// ears when they are not, so these go first. False once one triangle is left.
    bool clipSpikes()
    {
        while (!m_suspects.empty() && m_left > 3) {
            const Index at = m_suspects.back();
            m_suspects.pop_back();
            const Corner& corner = m_corners[at];
            if (corner.turn != Clipped && turnAt(at) == 0 &&
                glm::dot(m_points[corner.previous] - m_points[at],
                         m_points[corner.next] - m_points[at]) >= 0)
                clip(at);
        }
        return m_left > 3;
    }

    double turnAt(Index at) const
    {
        return turnOf(m_points[m_corners[at].previous], m_points[at], m_points[m_corners[at].next]);
    }

    double cutLengthAt(Index at) const
    {
        return glm::distance(m_points[m_corners[at].previous], m_points[m_corners[at].next]);
    }

    bool isEar(Index at) const
    {
        const Vec2& a = m_points[m_corners[at].previous];
        const Vec2& b = m_points[at];
        const Vec2& c = m_points[m_corners[at].next];
        const Vec2 least = glm::min(a, glm::min(b, c));
        const Vec2 most = glm::max(a, glm::max(b, c));
        const auto overlaps = [&](const Vec2& low, const Vec2& high) {
            return low.x <= most.x && low.y <= most.y && high.x >= least.x && high.y >= least.y &&
                   reachesLeftOf(a, b, low, high) && reachesLeftOf(b, c, low, high) &&
                   reachesLeftOf(c, a, low, high) &&
                   (low != high || (low != a && low != b && low != c));
        };
        const auto blocks = [&](Index other) { return overlaps(m_points[other], m_points[other]); };
        return turnAt(at) > 0 && !m_blockers.any(overlaps, blocks);
    }

    /// The corner whose triangle covers the least, for when none is an ear.
    Index leastHarmful() const
    {
        Index best = m_start;
        for (Index at = m_corners[m_start].next; at != m_start; at = m_corners[at].next)
            if (std::abs(turnAt(at)) < std::abs(turnAt(best)))
                best = at;
        return best;
    }

    void clip(Index at)
    {
        const Index previous = m_corners[at].previous;
        const Index next = m_corners[at].next;
        m_triangles.push_back({previous, at, next});
        m_corners[previous].next = next;
        m_corners[next].previous = previous;
        m_start = next;
        --m_left;
        m_blockers.remove(at);
        m_corners[at].turn = Clipped;
        // The shorter cut first, which zips a long strip shut in place of fanning along one side.
        const bool nextFirst = cutLengthAt(next) < cutLengthAt(previous);
        for (const Index neighbour : {nextFirst ? next : previous, nextFirst ? previous : next}) {
            enqueue(neighbour);
            m_suspects.push_back(neighbour);
            if (turnAt(neighbour) > 0)
                m_blockers.remove(neighbour);
        }
    }

    std::span<const Vec2> m_points;
    std::vector<std::array<Index, 3>>& m_triangles;
    std::vector<Corner> m_corners;
    Index m_left;
    /// Any corner that is left.
    Index m_start = 1;
    PointTree m_blockers;
    std::vector<Index> m_queue;
    /// The corners that may have become spikes.
    std::vector<Index> m_suspects;
};

} // namespace

void clipEars(std::span<const Vec2> outline, std::vector<std::array<Index, 3>>& triangles)
{
    triangles.clear();
    if (outline.size() >= 3)
        EarClipper(outline, triangles).run();
}

} // namespace bw
