#pragma once

#include "core/level/check/Teams.h"

namespace bw {

/// The floor as few squares, for drawing.
struct FloorPicture {
    struct Square {
        std::array<Vec3, 4> corners;
        /// Its team or, without teams, 1 if it is reached.
        std::uint8_t shade;
    };

    /// In the order of the floor's tiles.
    std::vector<std::vector<Square>> tiles;
};

/// With `teams`, floor that nobody gets to is left out.
[[nodiscard]] FloorPicture pictureOf(const Survey& survey, const Territories* teams);

} // namespace bw
