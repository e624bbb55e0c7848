#pragma once

#include "core/level/Problem.h"
#include "core/level/graph/Survey.h"

#include <map>

namespace bw {

/// Faces of two entities that lie flush, look the same way and are not covered, so that an engine
/// draws now one and now the other.
struct FlushPair {
    struct Place {
        Vec3 at;
        Vec3 normal;
    };

    EntityId older;
    EntityId newer;
    double area = 0;
    std::vector<Place> places;
};
/// By the older entity.
using Overlaps = std::map<EntityId, std::vector<FlushPair>>;

/// `earlier` are those of the survey that this one took over from.
[[nodiscard]] Overlaps overlapsIn(const Survey& survey, Overlaps earlier, const Progress& progress);

/// One problem for each that the player can see from somewhere, without its text.
[[nodiscard]] std::vector<Problem> visibleOverlaps(const Survey& survey, const Overlaps& overlaps,
                                                   const Progress& progress);

} // namespace bw
