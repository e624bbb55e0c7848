#pragma once

#include "picking/query/PickHub.h"
#include "picking/snap/Snap.h"

namespace bw {

/// The visible vertex, midpoint or edge near the pointer, in that order, of those that `settings`
/// ask for. `query.scene` must be set. `moving` holds entities or vertices, and nothing that moves
/// with them catches.
[[nodiscard]] std::optional<Snap>
featureNear(PickHub& hub, PickQuery query, const SnapSettings& settings, const Selection& moving);

/// The surface or the work plane under the pointer, with the same conditions.
[[nodiscard]] std::optional<Hit> groundUnder(PickHub& hub, PickQuery query,
                                             const Selection& moving);

} // namespace bw
