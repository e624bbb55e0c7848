#pragma once

#include "core/level/Survey.h"

namespace bw {

/// Whether a thing is seen by a player who stands, and by one who crouches.
struct Sighting {
    bool standing = false;
    bool crouched = false;
};

[[nodiscard]] Sighting seenFrom(const SceneIndex& index, const Vec3& feet, const Vec3& point);

/// The places on the floor at which another player's chest is seen from one place.
struct SightField {
    struct Place {
        Vec3 floor;
        Sighting seen;
    };

    Vec3 feet{0};
    /// Places lie on a square grid.
    double spacing = 0;
    std::vector<Place> places;
};

/// It reaches this many of the player's heights.
inline constexpr double SightReach = 20;

[[nodiscard]] SightField sightFieldFrom(const Survey& survey, const Vec3& feet);

} // namespace bw
