#pragma once

#include "core/base/LengthUnit.h"

#include <QString>

namespace bw {

struct Leap;
struct Route;

/// To a tenth of a metre, or of a second.
[[nodiscard]] QString roughLength(double metres, LengthUnit units);
[[nodiscard]] QString roughSeconds(double seconds);

/// Its length, its time and the moves that it needs.
[[nodiscard]] QString wordsFor(const Route& route, LengthUnit units);
/// Whether it is made, and by how much.
[[nodiscard]] QString wordsFor(const Leap& leap, LengthUnit units);

} // namespace bw
