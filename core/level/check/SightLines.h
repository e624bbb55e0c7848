#pragma once

#include "core/level/graph/Survey.h"

namespace bw {

/// Whether nothing opaque lies between two points, either of which may be on a surface.
[[nodiscard]] bool inPlainSight(const SceneIndex& index, const Vec3& from, const Vec3& to);

/// Whether a thing is seen by a player who stands, and by one who crouches.
struct Sighting {
    bool standing = false;
    bool crouched = false;
};
[[nodiscard]] Sighting seenFrom(const SceneIndex& index, const Vec3& feet, const Vec3& point);

/// The player's eye at a few places in each region that they get to.
[[nodiscard]] std::vector<Vec3> eyesIn(const Survey& survey);

/// The places all over the level at which another player's chest is seen from one place.
struct SightField {
    struct Place {
        Vec3 floor;
        Sighting seen;
        /// To the next place. They thin out with distance.
        double spacing;
    };

    Vec3 feet{0};
    std::vector<Place> places;
};
[[nodiscard]] SightField sightFieldFrom(const Survey& survey, const Vec3& feet,
                                        const Progress& progress);

/// From the eye of one player to that of another.
struct SightLine {
    Vec3 from;
    Vec3 to;

    double length() const { return glm::distance(from, to); }
};
/// The longest between places that the player gets to, no two of them alike. The longest first.
[[nodiscard]] std::vector<SightLine> longestSightLines(const Survey& survey, std::size_t count,
                                                       const Progress& progress);

} // namespace bw
