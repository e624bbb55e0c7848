#include "core/math/PointTree.h"

#include <algorithm>
#include <utility>

namespace bw {

PointTree::PointTree(std::span<const Vec2> points, std::vector<Index> members)
    : m_members(std::move(members))
{
    if (m_members.empty())
        return;
    build(points, root());
    m_placeOfPoint.assign(points.size(), NoIndex);
    for (Index at = 0; at < m_members.size(); ++at)
        m_placeOfPoint[m_members[at]] = at;
}

void PointTree::build(std::span<const Vec2> points, const Branch& branch)
{
    Node node{.remaining = branch.end - branch.first};
    for (Index at = branch.first; at < branch.end; ++at) {
        node.low = glm::min(node.low, points[m_members[at]]);
        node.high = glm::max(node.high, points[m_members[at]]);
    }
    m_nodes.resize(std::max<std::size_t>(m_nodes.size(), branch.node + 1));
    m_nodes[branch.node] = node;
    if (branch.leaf())
        return;
    const Vec2 size = node.high - node.low;
    const int axis = size.x >= size.y ? 0 : 1;
    const auto begin = m_members.begin();
    std::nth_element(begin + branch.first, begin + branch.middle(), begin + branch.end,
                     [&](Index a, Index b) { return points[a][axis] < points[b][axis]; });
    build(points, branch.lower());
    build(points, branch.upper());
}

void PointTree::remove(Index point)
{
    if (m_members.empty() || m_placeOfPoint[point] == NoIndex)
        return;
    const Index place = std::exchange(m_placeOfPoint[point], NoIndex);
    m_members[place] = NoIndex;
    Branch branch = root();
    for (; !branch.leaf(); branch = place < branch.middle() ? branch.lower() : branch.upper())
        --m_nodes[branch.node].remaining;
    --m_nodes[branch.node].remaining;
}

} // namespace bw
