#pragma once

#include "core/math/Vectors.h"

#include <array>
#include <cstdint>

namespace bw {

enum class BrushMode : std::uint8_t { Raise, Lower, Smooth, Flatten, Ramp };
inline constexpr std::array BrushModeNames{"raise", "lower", "smooth", "flatten", "ramp"};

/// It moves vertices only along `up`, and its radius is measured across that.
struct Brush {
    /// Between the dabs of a stroke, as a part of the radius. A dab raises its middle by as much
    /// times the strength, so that one pass raises the ground by strength times radius.
    static constexpr double Spacing = 0.25;
    /// Flattening and ramps are exact within this part of the radius, and blend beyond it.
    static constexpr double Core = 0.5;

    BrushMode mode = BrushMode::Raise;
    double radius = 4;
    /// From 0 to 1.
    double strength = 1;
    /// Of unit length.
    Vec3 up{0, 1, 0};
    /// To flatten to, along `up`.
    double height = 0;

    bool operator==(const Brush&) const = default;
};

/// One touch of the brush. Only a ramp's has two different ends.
struct Dab {
    Vec3 from;
    Vec3 to;
    /// From 0 to 1.
    double pressure = 1;

    bool operator==(const Dab&) const = default;
};

} // namespace bw
