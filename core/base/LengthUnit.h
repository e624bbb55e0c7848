#pragma once

#include <array>
#include <cstdint>

namespace bw {

/// How lengths are shown and typed. Scenes, files and commands always hold metres.
enum class LengthUnit : std::uint8_t { Metres, Centimetres, Millimetres, Feet, Inches };

/// The word for each unit in scripts and files.
inline constexpr std::array LengthUnitNames{"m", "cm", "mm", "ft", "in"};

} // namespace bw
