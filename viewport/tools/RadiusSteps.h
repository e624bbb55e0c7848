#pragma once

#include <algorithm>
#include <cmath>

namespace bw {

/// A radius after some notches of the wheel. It keeps three digits, which are easy to read and
/// still let a fine wheel's fraction of a notch count.
[[nodiscard]] inline double radiusAfterTurn(double radius, double notches)
{
    constexpr double GrowthPerNotch = 1.15;
    const double grown = radius * std::pow(GrowthPerNotch, std::clamp(notches, -100.0, 100.0));
    const double perMetre = std::pow(10, 2 - std::floor(std::log10(grown)));
    return std::round(grown * perMetre) / perMetre;
}

} // namespace bw
