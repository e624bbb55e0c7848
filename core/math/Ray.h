#pragma once

#include "core/math/Vectors.h"

namespace bw {

/// The points `origin + t * direction` for `t` from `start` to `end`, which may be infinite.
struct Ray {
    Vec3 origin;
    Vec3 direction{0, 0, -1};
    double start = 0;
    double end = Infinity;

    Vec3 at(double t) const { return origin + t * direction; }
};

} // namespace bw
