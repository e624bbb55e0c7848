#pragma once

#include "picking/snap/SnapQuestion.h"

namespace bw {

/// What catches the pointer, best first: a vertex; then the nearest of the midpoints, centres,
/// crossings and feet of perpendiculars; then an edge; then inferred lines; and last the points
/// of a crowd. With `Gather::Winner`
/// it stops at the first of those ranks that has any.
[[nodiscard]] std::vector<Snap> featuresNear(SnapSearch& search, Gather how = Gather::Winner);

/// The surface or the work plane under the pointer.
[[nodiscard]] std::optional<Hit> groundUnder(SnapSearch& search);

/// Whether a face is part of a terrain or the like, and no steeper than about 45 degrees.
[[nodiscard]] bool isRollingGround(const SnapSearch& search, const Hit& face);

} // namespace bw
