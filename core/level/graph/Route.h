#pragma once

#include "core/level/graph/Survey.h"

namespace bw {

/// A way that the player can take.
struct Route {
    /// The feet at its start.
    Vec3 from{0};
    std::vector<Leg> legs;
    /// The same way with its arcs, for drawing. A teleport starts a new piece.
    std::vector<std::vector<Vec3>> pieces;
    /// What it takes besides walking, in the order of `Move`.
    std::vector<Move> moves;
    double length = 0;
    double seconds = 0;
};

/// A quick way between the floors under two points, if there is any. Each part of it has been
/// taken by the player's own body.
[[nodiscard]] std::optional<Route> findRoute(const Survey& survey, const Vec3& from, const Vec3& to,
                                             const Progress& progress);

} // namespace bw
