#pragma once

#include "core/level/Survey.h"

namespace bw {

/// A way that the player can walk, without a jump or a crouch.
struct Route {
    /// The feet. Walking straight from each to the next leads to the end.
    std::vector<Vec3> points;
    double length = 0;
    double seconds = 0;
};

/// A short way between the floors under two points, if there is any.
[[nodiscard]] std::optional<Route> findRoute(const Survey& survey, const Vec3& from,
                                             const Vec3& to);

} // namespace bw
