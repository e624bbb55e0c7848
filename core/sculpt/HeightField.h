#pragma once

#include "core/document/Entity.h"
#include "core/math/Box.h"

#include <array>
#include <span>
#include <vector>

namespace bw {

class Scene;
class SceneIndex;

/// Heights at the crossings of a grid, row by row from -Z, and along each row from -X.
struct HeightField {
    /// Both count samples, and are 2 or more.
    int columns = 2;
    int rows = 2;
    /// In metres. NaN where there is no ground.
    std::vector<double> heights;
};

/// Quads that face up, `size` across and with their middle over the origin.
[[nodiscard]] Mesh meshOf(const HeightField& field, const Vec2& size);
/// The same ground with other counts of samples.
[[nodiscard]] HeightField resampled(const HeightField& field, int columns, int rows);

/// The counts of samples at which a field has just the vertices of some bodies, seen from above.
/// Zero unless those form a grid.
[[nodiscard]] std::array<int, 2> gridOf(const Scene& scene, std::span<const EntityId> bodies);
/// The highest surface of the bodies, which ascend, over the footprint of `bounds`.
[[nodiscard]] HeightField heightsOf(const SceneIndex& index, std::span<const EntityId> bodies,
                                    const Box& bounds, int columns, int rows);

} // namespace bw
