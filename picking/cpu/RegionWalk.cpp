#include "picking/cpu/RegionWalk.h"

namespace bw {
namespace {

void addReached(const PickScope& scope, const RegionCull& cull, Index at, bool inside,
                std::vector<RegionPiece>& pieces)
{
    const Bvh8Node& node = scope.tree()->node(at);
    for (RegionSlots found = cull.slotsOf(node, inside); found.reached != 0;) {
        const unsigned slot = takeLowestBit(found.reached);
        const bool slotInside = (found.inside >> slot & 1U) != 0;
        if (node.bottom())
            pieces.push_back({&scope.entity(node.firstItem + slot), 0, slotInside});
        else
            addReached(scope, cull, node.firstChild + slot, slotInside, pieces);
    }
}

} // namespace

void findEntitiesIn(const PickScope& scope, const Region& region, std::vector<RegionPiece>& pieces)
{
    pieces.clear();
    if (scope.empty())
        return;
    if (scope.tree() != nullptr)
        addReached(scope, RegionCull(region, *scope.tree(), Mat4(1)), 0, false, pieces);
    else
        pieces.push_back({&scope.entity(0)});
}

void findReachedEntities(const PickScope& scope, const Region& region,
                         std::vector<RegionPiece>& pieces)
{
    findEntitiesIn(scope, region, pieces);
    std::erase_if(pieces, [&](const RegionPiece& piece) {
        return scope.objectionTo(*piece.entity).has_value();
    });
}

} // namespace bw
