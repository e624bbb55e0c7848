#pragma once

#include "core/base/SharedArray.h"
#include "core/spatial/Prisms.h"

#include <array>
#include <functional>
#include <optional>
#include <vector>

namespace bw {

/// Eight boxes side by side, so that one vector instruction tests them all.
struct alignas(64) Bvh8Node {
    /// Low x, y and z, then high x, y and z, measured from the tree's origin.
    std::array<Lanes, 6> planes;
    /// Slot `i` holds the node `firstChild + i` or, at the bottom, the item `firstItem + i`.
    Index firstChild;
    /// The items below this node are those from `firstItem` up to `endItem`.
    Index firstItem;
    Index endItem;
    /// A bit for each slot in use.
    unsigned slotBits;
    /// Its place among the tree's prisms, if it has any.
    Index prisms = NoIndex;

    bool bottom() const { return firstChild == NoIndex; }

    [[gnu::always_inline]] void prefetch() const { prefetchBytes<sizeof(Bvh8Node)>(this); }
};

/// All that a ray needs to enter a tree.
struct TreeEntry {
    /// Null if the tree is empty.
    const Bvh8Node* root = nullptr;
    Vec3 origin;
    double radius = 0;
};

/// A tree of boxes over any items. Its boxes are floats and only ever cull: every test of them
/// allows for their rounding, and exact tests on the items decide.
class Bvh8 {
public:
    /// No tree is deeper, so a walk needs no more than a small fixed stack.
    static constexpr Index MaxDepth = 48;

    Bvh8() = default;
    /// The tree numbers the items anew, so that neighbours in space are neighbours in memory:
    /// its item `i` is the caller's `order[i]`. `bounds` holds every item's box.
    Bvh8(Index count, const Box& bounds, const std::function<Box(Index)>& boxOf,
         std::vector<Index>& order);

    /// The corners of an item that is a patch. Empty for one that is gone.
    using CornersOf = std::function<std::optional<std::array<Vec3, 4>>(Index item)>;

    /// Gives prisms to the nodes whose items are long and slanted.
    void fitPrisms(const CornersOf& cornersOf);
    /// Keeps the grouping, and fits the boxes anew above the items in `moved`, which ascend.
    /// No walk meets an item whose box is empty.
    /// A copy that is refitted still shares the rest of its nodes.
    void refit(std::span<const Index> moved, const Box& bounds, const CornersOf& cornersOf);

    /// The items from this one on were added later, and have a subtree of their own: the annex.
    Index firstAnnexed() const { return m_firstAnnexed; }
    /// Replaces the annex of a tree that is not empty. `order` counts from `firstAnnexed()`.
    void setAnnex(Index count, const Box& bounds, const std::function<Box(Index)>& boxOf,
                  std::vector<Index>& order);

    bool empty() const { return m_nodes.empty(); }
    Index nodeCount() const { return m_nodes.size(); }
    /// Node 0 is the root.
    const Bvh8Node& node(Index at) const { return m_nodes[at]; }
    bool hasPrisms() const { return !m_prisms.empty(); }
    const Prisms& prismsOf(const Bvh8Node& node) const { return m_prisms[node.prisms]; }
    const Vec3& origin() const { return m_origin; }
    /// No box reaches further from the origin along an axis.
    double radius() const { return m_radius; }

    TreeEntry entry() const { return {empty() ? nullptr : &m_nodes[0], m_origin, m_radius}; }

    /// The child of a node that an item lies below.
    Index childHolding(Index parent, Index item) const
    {
        Index child = m_nodes[parent].firstChild;
        while (m_nodes[child].endItem <= item)
            ++child;
        return child;
    }

    /// The highest node above an item that has no more than `most` items, which is 8 or more.
    const Bvh8Node& nodeRound(Index item, Index most) const
    {
        Index at = 0;
        while (m_nodes[at].endItem - m_nodes[at].firstItem > most)
            at = childHolding(at, item);
        return m_nodes[at];
    }

    /// A bound on the error of float arithmetic on coordinates of this size.
    static double roundingAt(double magnitude) { return magnitude * 0x1p-21; }

    /// Calls `visit(item)` for each item whose box may touch `box`.
    void forEachNear(const Box& box, const std::function<void(Index)>& visit) const;

private:
    std::vector<Bvh8Node> nodesOver(Index count, const std::function<Box(Index)>& boxOf,
                                    std::vector<Index>& order) const;
    void reach(const Box& bounds);
    bool holdsLongItems(const Bvh8Node& node) const;
    void refitBelow(Index at, std::span<const Index> moved, const CornersOf& cornersOf);
    void widenPrism(const Bvh8Node& node, unsigned slot, std::span<const Index> moved,
                    const CornersOf& cornersOf);

    SharedArray<Bvh8Node, 8> m_nodes;
    SharedArray<Prisms, 6> m_prisms;
    Index m_firstAnnexed = 0;
    Vec3 m_origin;
    double m_radius = 0;
};

} // namespace bw
