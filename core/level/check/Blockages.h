#pragma once

#include "core/level/check/Goals.h"

namespace bw {

/// What keeps the player out of the places that they do not reach.
struct Blockages {
    /// Near misses, and rooms with no way in.
    std::vector<Problem> problems;
    /// By region: the problem whose remedy would let the player in, `Served` if they are there
    /// anyway, or `NoIndex`.
    std::vector<Index> causes;

    static constexpr Index Served = NoIndex - 1;
};

[[nodiscard]] Blockages blockagesIn(const Survey& survey, std::span<const Goal> missed,
                                    const Progress& progress);

} // namespace bw
