#include "picking/cpu/RegionWalk.h"

namespace bw {

void findEntitiesIn(const PickScope& scope, const Region& region, std::vector<RegionPiece>& pieces)
{
    pieces.clear();
    forEachEntityIn(scope, region, [&](const RegionPiece& piece) { pieces.push_back(piece); });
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
