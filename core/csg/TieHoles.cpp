#include "core/csg/BoxTree.h"
#include "core/csg/Loops.h"

namespace bw::csg {
namespace {

/// Ties run with or against this, so they form chains that end on different points of the border.
/// It is askew, so that no side is likely to stand square to it.
constexpr Vec2 TieDirection(1, 0.0137);

bool isHole(std::span<const Index> loop, std::span<const Vec3> points, const Flattening& flat)
{
    double area = 0;
    for (std::size_t at = 2; at < loop.size(); ++at)
        area += cross2(flat(points[loop[at - 1]] - points[loop[0]]),
                       flat(points[loop[at]] - points[loop[0]]));
    return area < 0;
}

class HoleTier {
public:
    HoleTier(const Loops& loops, std::span<const Vec3> points, const Flattening& flat,
             double resolution)
        : m_points(points), m_flat(flat), m_resolution(resolution)
    {
        std::vector<Box> boxes;
        for (Index at = 0; at < loops.size(); ++at) {
            Index from = loops[at].back();
            for (const Index to : loops[at]) {
                m_sides.push_back({from, to});
                m_bounds.add(boxes.emplace_back(boxOf(from, to)));
                from = to;
            }
        }
        m_tree = BoxTree(std::move(boxes));
        m_firstTie = static_cast<Index>(m_sides.size());
    }

    void tie(std::span<const Index> hole, const Vec2& direction)
    {
        const Index tip = *std::ranges::max_element(
            hole, {}, [&](Index point) { return glm::dot(place(point), direction); });
        Box extent;
        for (const Index point : hole)
            extent.add(Vec3(place(point), 0));
        const double limit = 4 * largestMagnitude(m_bounds.size());
        double reach = std::max(largestMagnitude(extent.size()), m_resolution) * 1.5;
        while (!tieWithin(tip, direction, reach) && reach < limit)
            reach *= 2;
    }

    std::vector<Side> sides() && { return std::move(m_sides); }

private:
    Vec2 place(Index point) const { return m_flat(m_points[point]); }

    Box boxOf(Index from, Index to) const
    {
        return widened(boxBetween({place(from), 0}, {place(to), 0}), m_resolution);
    }

    /// True if `tip` is now tied, or needs no tie.
    bool tieWithin(Index tip, const Vec2& direction, double reach)
    {
        m_near.clear();
        m_ahead.clear();
        const Box window = widened(boxOf(tip, tip), reach);
        m_tree.forEachTouching(window, [&](Index side) {
            m_near.push_back(side);
            const Vec2 offset = place(m_sides[side][0]) - place(tip);
            if (glm::dot(offset, direction) > 0 && glm::length(offset) <= reach)
                m_ahead.emplace_back(glm::length(offset), side);
        });
        for (Index tie = 0; tie < m_tieBoxes.size(); ++tie)
            if (touch(m_tieBoxes[tie], window))
                m_near.insert(m_near.end(), {m_firstTie + 2 * tie, m_firstTie + 2 * tie + 1});
        if (!opensTowards(tip, direction))
            return true;
        std::ranges::sort(m_ahead);
        for (const auto& candidate : m_ahead)
            if (const Index end = m_sides[candidate.second][0]; inSight(tip, end)) {
                m_sides.insert(m_sides.end(), {{tip, end}, {end, tip}});
                m_tieBoxes.push_back(boxOf(tip, end));
                return true;
            }
        return false;
    }

    /// Whether the patch fills the whole half turn ahead of `tip`.
    bool opensTowards(Index tip, const Vec2& direction) const
    {
        double least = Infinity;
        bool arrives = false;
        for (const Index near : m_near) {
            const auto [from, to] = m_sides[near];
            if (from != tip && to != tip)
                continue;
            const Vec2 away = place(from == tip ? to : from) - place(tip);
            if (glm::dot(away, direction) > 0)
                return false;
            if (const double turn = turnBetween(direction, away); turn <= least) {
                arrives = to == tip || (turn == least && arrives);
                least = turn;
            }
        }
        return arrives;
    }

    bool inSight(Index tip, Index end) const
    {
        const Vec2 start = place(tip);
        const Vec2 along = place(end) - start;
        const double slack = 2 * m_resolution * glm::length(along);
        return std::ranges::none_of(m_near, [&](Index near) {
            const auto [from, to] = m_sides[near];
            if (from == tip || from == end)
                return false;
            const Vec2 a = place(from) - start;
            const Vec2 b = place(to) - start;
            if (std::abs(cross2(along, a)) <= slack)
                return glm::dot(a, along) > 0 && glm::dot(a - along, along) < 0;
            return to != tip && to != end && cross2(along, a) * cross2(along, b) < 0 &&
                   cross2(b - a, -a) * cross2(b - a, along - a) < 0;
        });
    }

    std::span<const Vec3> m_points;
    Flattening m_flat;
    double m_resolution;
    std::vector<Side> m_sides;
    Box m_bounds;
    /// Of the loops' own sides.
    BoxTree m_tree;
    Index m_firstTie = 0;
    std::vector<Box> m_tieBoxes;
    /// The sides round the tip at hand, and those of them that start ahead of it, by distance.
    std::vector<Index> m_near;
    std::vector<std::pair<double, Index>> m_ahead;
};

} // namespace

std::vector<Side> withHolesTied(const Loops& loops, std::span<const Vec3> points,
                                const Flattening& flat, double resolution)
{
    std::optional<HoleTier> tier;
    for (Index at = 0; at < loops.size() && loops.size() > 1; ++at)
        if (isHole(loops[at], points, flat)) {
            if (!tier)
                tier.emplace(loops, points, flat, resolution);
            tier->tie(loops[at], TieDirection);
            tier->tie(loops[at], -TieDirection);
        }
    return tier ? std::move(*tier).sides() : std::vector<Side>();
}

} // namespace bw::csg
