#pragma once

#include "picking/cpu/BoxRange.h"
#include "picking/query/View.h"

#include <array>
#include <optional>

namespace bw {

/// A triangle or a quad on screen, all of it beyond the near plane. Squares are upright, and
/// pixels are render pixels from the pane's centre.
class FaceOnScreen {
public:
    /// A triangle repeats its last corner. Empty if the near plane cuts it.
    static std::optional<FaceOnScreen> of(const Projector& projector,
                                          const std::array<Vec3, 4>& corners);

    /// Whether a square cannot fit in it, going by its width in four directions.
    bool thinnerThan(double side) const;
    /// A rectangle round the centres of all squares that fit in it, which may be empty. There is
    /// no answer unless it is convex.
    std::optional<Box> centresOfSquares(double side) const;
    /// The point of the world at a pixel, if that lies further than `clearance` within it.
    std::optional<Vec3> pointAt(const Vec2& pixel, double clearance) const;

private:
    /// At a pixel within it, this is half the largest square round that which the side allows.
    Affine sideAt(std::size_t at) const;
    std::size_t sideCount() const { return m_pixels[2] == m_pixels[3] ? 3 : 4; }

    std::array<Vec3, 4> m_corners;
    std::array<Vec2, 4> m_pixels;
    std::array<double, 4> m_divisors{};
};

} // namespace bw
