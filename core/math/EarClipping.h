#pragma once

#include "core/base/Index.h"
#include "core/math/Vectors.h"

#include <array>
#include <span>
#include <vector>

namespace bw {

/// Replaces `triangles` by exactly n - 2 that use all n points of a counter-clockwise outline,
/// points on a straight side too, so that neighbouring faces meet without cracks. The outline may
/// touch itself, as one that reaches a hole through a slit does. One that crosses itself still
/// gets its triangles, though they overlap.
void clipEars(std::span<const Vec2> outline, std::vector<std::array<Index, 3>>& triangles);

} // namespace bw
