#pragma once

#include "core/base/LengthUnit.h"
#include "core/base/Result.h"

// Values as people type them: `2.5`, `2,5`, `250cm`, `8ft`, `5'6"`, `6 1/2"`, `3*1.2`, `(1+2)/4`.
// What could mean two things, such as `1,000`, is refused. The user's locale plays no part.

namespace bw {

inline constexpr int MaxTypedLength = 256;
inline constexpr int MaxTypedNesting = 32;

/// In metres. A number with no unit is in `unit`.
Result<double> parseLength(const QString& typed, LengthUnit unit = LengthUnit::Metres);
/// In degrees. It takes `°`, `deg` and `rad`.
Result<double> parseAngle(const QString& typed);
/// A count or a factor. It takes `%`.
Result<double> parseNumber(const QString& typed);

/// To a tenth of a millimetre or finer, in a form that `parseLength` reads: `2.5 m`, `5' 6"`.
[[nodiscard]] QString formatLength(double metres, LengthUnit unit = LengthUnit::Metres);
[[nodiscard]] QString formatAngle(double degrees);
/// With no trailing zeros and no exponent.
[[nodiscard]] QString formatNumber(double value, int decimals = 4);

} // namespace bw
