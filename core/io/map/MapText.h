#pragma once

#include "core/base/Progress.h"
#include "core/base/Result.h"
#include "core/mesh/FaceMapping.h"

#include <map>
#include <vector>

namespace bw {

/// Cutting a brush out of its planes takes the square of their number.
inline constexpr std::size_t MaxBrushSides = 2048;

/// One plane of a brush, in the file's units and axes.
struct MapSide {
    /// Clockwise, seen from outside.
    std::array<Vec3, 3> points;
    QString texture;
    /// In texels, with V running down.
    UvAxes texels;
};

using MapBrush = std::vector<MapSide>;

struct MapEntity {
    std::map<QString, QString> fields;
    std::vector<MapBrush> brushes;

    QString field(const QString& key) const
    {
        return fields.contains(key) ? fields.at(key) : QString();
    }
};

/// Reads the text of a Quake, Quake 2 or Valve 220 map. Fails with the line and the cause.
Result<std::vector<MapEntity>> parseMap(const QByteArray& bytes, const QString& fileName,
                                        Progress& progress);

} // namespace bw
