#pragma once

#include "core/math/Box.h"

#include <array>
#include <vector>

namespace bw {

class Overlay;
class Scene;

/// What shows where a prefab would land.
class Ghost {
public:
    /// Of a prefab's contents. One with too many faces to draw at each move shows as its box.
    explicit Ghost(const Scene& contents);

    /// In the prefab's own space.
    const Box& bounds() const { return m_bounds; }
    void draw(Overlay& overlay, const Mat4& frame) const;
    /// Only the bottom of its box, which is cheap enough for a field of them.
    void drawFootprint(Overlay& overlay, const Mat4& frame) const;

private:
    Box m_bounds;
    std::vector<std::array<Vec3, 2>> m_edges;
    std::vector<std::array<Vec3, 3>> m_triangles;
};

} // namespace bw
