#pragma once

#include "core/spatial/Lanes.h"

#include <limits>

namespace bw {

inline constexpr float Endless = std::numeric_limits<float>::infinity();

/// Where the triangles below a node lie, in the cells of a grid and in depth, with room for their
/// rounding. Far ends are stored negated, so that to unite two is to take the least of each number.
struct alignas(sizeof(Lanes)) Footprint {
    enum Lane : std::uint8_t { Left, Top, Right, Bottom, From, To, BacksFrom, Whole };

    /// The first four numbers.
    Float4 sides() const { return __builtin_shufflevector(least, least, 0, 1, 2, 3); }
    float left() const { return least[Left]; }
    float top() const { return least[Top]; }
    float right() const { return -least[Right]; }
    float bottom() const { return -least[Bottom]; }
    float from() const { return least[From]; }
    float to() const { return -least[To]; }
    /// Whether any may be turned away from the eye.
    bool hasBacks() const { return least[BacksFrom] < Endless; }
    /// False if the node has triangles that are left out.
    bool whole() const { return least[Whole] > -Endless; }

    void add(const Footprint& other) { least = lanewiseMin(least, other.least); }
    void leaveSomeOut() { least[Whole] = -Endless; }

    Lanes least = Lanes{} + Endless;
};

/// A strip across the screen that some triangles lie in. Near a silhouette it is far narrower than
/// their footprint.
struct Band {
    Lanes valueAt(const Lanes& x, const Lanes& y) const { return x * acrossX + y * acrossY; }

    LaneMask holds(const Lanes& x, const Lanes& y) const
    {
        const Lanes at = valueAt(x, y);
        return (at >= low) & (at <= high);
    }

    float acrossX = 0;
    float acrossY = 0;
    float low = 0;
    float high = 0;
};

} // namespace bw
