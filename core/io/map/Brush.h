#pragma once

#include "core/io/map/MapText.h"
#include "core/mesh/Mesh.h"

#include <functional>

namespace bw {

/// The solid behind all the planes, in metres with +Y up, and with its pictures locked where the
/// file has them. Empty if they enclose nothing.
[[nodiscard]] Mesh brushMesh(const MapBrush& brush, double unitsInMetre,
                             const std::function<Index(const QString& texture)>& materialOf);

} // namespace bw
