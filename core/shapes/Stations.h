#pragma once

#include "core/shapes/Path.h"

#include <vector>

namespace bw {

/// A place on a path.
struct Station {
    Vec3 point;
    /// In degrees about +Y.
    double heading = 0;

    bool operator==(const Station&) const = default;
};

/// `count` of them from end to end or, with a `spacing` above 0, one at each multiple of that.
/// Fails if they would be more than `most`.
Result<std::vector<Station>> stationsOn(const Path& path, double count, double spacing,
                                        double most);

} // namespace bw
