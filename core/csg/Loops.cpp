#include "core/csg/Loops.h"

namespace bw::csg {

double turnBetween(const Vec2& from, const Vec2& to)
{
    const double sine = cross2(from, to);
    const double cosine = glm::dot(from, to);
    const double level = cosine / (std::abs(sine) + std::abs(cosine));
    return sine >= 0 ? 1 - level : 3 + level;
}

LoopTracer::LoopTracer(std::span<const Vec3> points, const std::vector<bool>& needless)
    : m_points(points), m_needless(needless), m_firstLeaving(points.size(), NoIndex),
      m_onPath(points.size())
{}

const Loops& LoopTracer::trace(std::span<const Side> sides, const Flattening& flat)
{
    m_loops.clear();
    m_nextLeaving.resize(sides.size());
    for (Index at = 0; at < sides.size(); ++at)
        m_nextLeaving[at] = std::exchange(m_firstLeaving[sides[at][0]], at);
    for (const Side& any : sides)
        while (m_firstLeaving[any[0]] != NoIndex) {
            // The first side stays listed, and the walk ends when it is chosen.
            const Index first = m_firstLeaving[any[0]];
            Index at = first;
            walkTo(any[0]);
            do {
                walkTo(sides[at][1]);
                at = takeSideAfter(sides[at], sides, flat);
            } while (at != first && at != NoIndex);
            // An operand that is no solid leaves dead ends, from which no walk comes back.
            if (at == NoIndex)
                m_firstLeaving[any[0]] = m_nextLeaving[first];
            for (const Index point : m_path)
                m_onPath[point] = false;
            m_path.clear();
        }
    return m_loops;
}

/// The sharpest turn to the left stays in the same region.
Index LoopTracer::takeSideAfter(const Side& side, std::span<const Side> sides,
                                const Flattening& flat)
{
    Index* best = &m_firstLeaving[side[1]];
    if (*best == NoIndex)
        return NoIndex;
    const auto turnOnto = [&](Index next) {
        const Vec3& corner = m_points[side[1]];
        return turnBetween(flat(m_points[side[0]] - corner),
                           flat(m_points[sides[next][1]] - corner));
    };
    for (Index* link = &m_nextLeaving[*best]; *link != NoIndex; link = &m_nextLeaving[*link])
        if (turnOnto(*link) > turnOnto(*best))
            best = link;
    return std::exchange(*best, m_nextLeaving[*best]);
}

void LoopTracer::walkTo(Index point)
{
    if (!m_onPath[point]) {
        m_onPath[point] = true;
        m_path.push_back(point);
        return;
    }
    const auto start = std::find(m_path.rbegin(), m_path.rend(), point).base() - 1;
    for (auto at = start; at != m_path.end(); ++at) {
        m_onPath[*at] = at == start;
        if (!m_needless[*at])
            m_loops.points.push_back(*at);
    }
    m_loops.close();
    m_path.erase(start + 1, m_path.end());
}

} // namespace bw::csg
