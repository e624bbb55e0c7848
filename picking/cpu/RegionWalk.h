#pragma once

#include "picking/cpu/PartTest.h"

namespace bw {

/// A subtree of an entity that a region reaches.
struct RegionPiece {
    const PlacedEntity* entity;
    Index node = 0;
    /// All of it is known to lie in the region.
    bool inside = false;

    const Bvh8Node& root() const { return entity->placed.index().tree().node(node); }
    Index patchCount() const { return root().endItem - root().firstItem; }
};

/// No job holds more patches, and fewer in all are not worth waking a thread for.
inline constexpr Index PatchesPerJob = 4096;

/// Calls `visit(piece)` with the whole of each entity that the region may reach.
template <class Visit>
void forEachEntityIn(const PickScope& scope, const Region& region, const Visit& visit)
{
    if (scope.empty())
        return;
    if (scope.tree() == nullptr)
        return visit(RegionPiece{&scope.entity(0)});
    const RegionCull cull(region, *scope.tree(), Mat4(1));
    const auto below = [&](const auto& self, Index at, bool inside) -> void {
        const Bvh8Node& node = scope.tree()->node(at);
        for (RegionSlots found = cull.slotsOf(node, inside); found.reached != 0;) {
            const unsigned slot = takeLowestBit(found.reached);
            const bool slotInside = (found.inside >> slot & 1U) != 0;
            if (node.bottom())
                visit(RegionPiece{&scope.entity(node.firstItem + slot), 0, slotInside});
            else
                self(self, node.firstChild + slot, slotInside);
        }
    };
    below(below, 0, false);
}

/// Replaces `pieces` by those.
void findEntitiesIn(const PickScope& scope, const Region& region, std::vector<RegionPiece>& pieces);
/// The same for those that may be taken.
void findReachedEntities(const PickScope& scope, const Region& region,
                         std::vector<RegionPiece>& pieces);

/// A walk over the items of a piece that a region reaches and no known occluder hides.
class RegionWalk {
public:
    /// `prefetches` pays if the corners of most items will be read.
    RegionWalk(const Region& region, const RegionPiece& piece, const OccluderCache& sight,
               bool prefetches = false)
        : m_placed(piece.entity->placed), m_tree(m_placed.index().tree()),
          m_cull(region, m_tree, m_placed.toWorld()), m_sight(sight), m_prefetches(prefetches)
    {}

    /// Calls `visitItem(item, inside)` until a call returns true, and says whether one did.
    /// `skip(node, inside)` may deal with a whole node itself, and then returns true.
    template <class Skip, class VisitItem>
    bool from(Index at, bool inside, const Skip& skip, const VisitItem& visitItem) const
    {
        const Bvh8Node& node = m_tree.node(at);
        if (skip(at, inside))
            return false;
        const RegionSlots found = m_cull.slotsOf(node, inside);
        unsigned left = m_sight.unhiddenSlots(node, found.reached, m_tree, m_placed.toWorld());
        if (left == node.slotBits && m_prefetches)
            m_placed.index().prefetchBelow(node);
        while (left != 0) {
            const unsigned slot = takeLowestBit(left);
            const bool slotInside = (found.inside >> slot & 1U) != 0;
            if (node.bottom() ? visitItem(node.firstItem + slot, slotInside)
                              : from(node.firstChild + slot, slotInside, skip, visitItem))
                return true;
        }
        return false;
    }

private:
    const PlacedMesh& m_placed;
    const Bvh8& m_tree;
    RegionCull m_cull;
    const OccluderCache& m_sight;
    bool m_prefetches;
};

/// Calls `visit(piece)` for each of the jobs into which the region's part of an entity falls.
template <class Visit>
void forEachJob(const Region& region, const RegionPiece& whole, const Visit& visit)
{
    const auto visitIfSmall = [&](Index node, bool inside) {
        const RegionPiece piece{whole.entity, node, inside};
        if (piece.patchCount() <= PatchesPerJob)
            visit(piece);
        return piece.patchCount() <= PatchesPerJob;
    };
    if (visitIfSmall(0, whole.inside))
        return;
    const OccluderCache unhindered(region.projector(), nullptr);
    RegionWalk(region, whole, unhindered).from(0, whole.inside, visitIfSmall, [](Index, bool) {
        return false;
    });
}

} // namespace bw
