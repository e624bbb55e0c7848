#pragma once

#include "core/math/Vectors.h"

namespace bw {

/// An axis-aligned box. It starts empty.
struct Box {
    Vec3 min{Infinity};
    Vec3 max{-Infinity};

    bool empty() const { return min.x > max.x; }
    Vec3 centre() const { return (min + max) / 2.0; }
    Vec3 size() const { return max - min; }

    /// Bits 0, 1 and 2 of `which` choose the high side in x, y and z.
    Vec3 corner(unsigned which) const
    {
        return {(which & 1U) != 0 ? max.x : min.x, (which & 2U) != 0 ? max.y : min.y,
                (which & 4U) != 0 ? max.z : min.z};
    }

    void add(const Vec3& point) { add(Box{point, point}); }

    void add(const Box& other)
    {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    /// A box round the transformed box.
    Box transformed(const Mat4& affine) const
    {
        Box result;
        for (unsigned which = 0; which < 8 && !empty(); ++which)
            result.add(transformPoint(affine, corner(which)));
        return result;
    }

    bool operator==(const Box&) const = default;
};

} // namespace bw
