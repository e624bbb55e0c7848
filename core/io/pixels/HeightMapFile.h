#pragma once

#include "core/base/Result.h"

#include <QString>
#include <QStringList>

#include <cstdint>
#include <vector>

namespace bw {

/// The most samples along a side.
inline constexpr int MaxHeightMapSide = 8193;

/// Row by row from the top.
struct HeightMap {
    int columns = 0;
    int rows = 0;
    std::vector<std::uint16_t> samples;
    /// The file had only 8 bits for each.
    bool coarse = false;
};

/// "png", and the two for bare samples with the low byte first.
[[nodiscard]] QStringList heightMapExtensions();

/// By the extension. Bare samples are taken for a square, unless `columns` is above 0.
Result<HeightMap> readHeightMap(const QString& path, int columns = 0);
Status writeHeightMap(const QString& path, const HeightMap& map);

} // namespace bw
