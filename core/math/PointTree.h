#pragma once

#include "core/base/Index.h"
#include "core/math/Vectors.h"

#include <span>
#include <vector>

namespace bw {

/// A search tree over some points of a plane, from which points can be taken away.
class PointTree {
public:
    /// `members` are places in `points`.
    PointTree(std::span<const Vec2> points, std::vector<Index> members);

    /// Nothing happens if the point is no member.
    void remove(Index point);

    /// Whether any member passes `test(point)`. Those in a box that fails `mayHold(low, high)`
    /// are not asked.
    template <class MayHold, class Test>
    bool any(const MayHold& mayHold, const Test& test) const
    {
        return !m_members.empty() && anyBelow(root(), mayHold, test);
    }

private:
    static constexpr Index LeafSize = 8;

    struct Node {
        Vec2 low{Infinity};
        Vec2 high{-Infinity};
        Index remaining = 0;
    };

    /// A node, and the run of members below it.
    struct Branch {
        Index node;
        Index first;
        Index end;

        bool leaf() const { return end - first <= LeafSize; }
        Index middle() const { return (first + end) / 2; }
        Branch lower() const { return {2 * node + 1, first, middle()}; }
        Branch upper() const { return {2 * node + 2, middle(), end}; }
    };

    Branch root() const { return {0, 0, static_cast<Index>(m_members.size())}; }
    void build(std::span<const Vec2> points, const Branch& branch);

    template <class MayHold, class Test>
    bool anyBelow(const Branch& branch, const MayHold& mayHold, const Test& test) const
    {
        const Node& node = m_nodes[branch.node];
        if (node.remaining == 0 || !mayHold(node.low, node.high))
            return false;
        if (!branch.leaf())
            return anyBelow(branch.lower(), mayHold, test) ||
                   anyBelow(branch.upper(), mayHold, test);
        for (Index at = branch.first; at < branch.end; ++at)
            if (m_members[at] != NoIndex && test(m_members[at]))
                return true;
        return false;
    }

    /// `NoIndex` for one that was removed.
    std::vector<Index> m_members;
    std::vector<Index> m_placeOfPoint;
    std::vector<Node> m_nodes;
};

} // namespace bw
