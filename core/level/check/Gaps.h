#pragma once

#include "core/level/Leap.h"
#include "core/level/graph/Survey.h"
#include "core/math/Ray.h"

namespace bw {

/// The jump over the gap that a ray points at or near or, if it meets a floor, up a ledge there.
/// The ray's direction is of unit length.
[[nodiscard]] std::optional<Leap> leapPointedAt(const Survey& survey, const Ray& ray);

} // namespace bw
