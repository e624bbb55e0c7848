#pragma once

#include "core/base/Result.h"
#include "core/math/Vectors.h"

#include <QStringList>

namespace bw {

/// The most pixels in a picture: 256 MB once it is unpacked.
inline constexpr double MaxPicturePixels = 64e6;

/// In pixels, and upright as a camera noted it. Reads only the file's head, and needs no display.
Result<Vec2> pictureSize(const QString& path);
/// The formats that can be read here, in lower case with no dot.
[[nodiscard]] QStringList pictureExtensions();

} // namespace bw
