#pragma once

#include "core/math/Ray.h"
#include "core/spatial/WideTree.h"

namespace bw {

/// A ray made ready for the boxes of one tree, and thickened by `slack` and by float rounding.
class SlabRay {
public:
    SlabRay(const WideTree& tree, const Ray& ray, double slack)
    {
        const Vec3 from = ray.origin - tree.origin();
        const double pad = slack + WideTree::roundingAt(largestMagnitude(from) + tree.radius());
        for (int axis = 0; axis < 3; ++axis) {
            const auto step = static_cast<float>(ray.direction[axis]);
            const double forward = std::copysign(pad, ray.direction[axis]);
            Axis& into = m_axes[static_cast<std::size_t>(axis)];
            // Never infinite, since zero times infinity would spoil the comparisons.
            into.inverse = 1 / std::copysign(std::max(std::abs(step), 1e-20F), step);
            into.entryOrigin = static_cast<float>(from[axis] + forward);
            into.exitOrigin = static_cast<float>(from[axis] - forward);
            into.entryPlane = static_cast<unsigned>(axis + (std::signbit(step) ? 3 : 0));
            into.exitPlane = static_cast<unsigned>(axis + (std::signbit(step) ? 0 : 3));
        }
    }

    /// The slots that the ray meets between `start` and `end`, and where it enters each.
    unsigned meets(const WideNode& node, float start, float end, Lanes& entry) const
    {
        std::array<Lanes, 3> in;
        std::array<Lanes, 3> out;
#pragma GCC unroll 3
        for (std::size_t at = 0; at < 3; ++at) {
            const Axis& axis = m_axes[at];
            in[at] = (node.planes[axis.entryPlane] - axis.entryOrigin) * axis.inverse;
            out[at] = (node.planes[axis.exitPlane] - axis.exitOrigin) * axis.inverse;
        }
        entry = lanewiseMax(lanewiseMax(in[0], in[1]), lanewiseMax(in[2], start - Lanes{}));
        const Lanes exit =
            lanewiseMin(lanewiseMin(out[0], out[1]), lanewiseMin(out[2], end - Lanes{}));
        return bitsOf(entry <= exit);
    }

private:
    struct Axis {
        float inverse;
        float entryOrigin;
        float exitOrigin;
        unsigned entryPlane;
        unsigned exitPlane;
    };

    std::array<Axis, 3> m_axes;
};

enum class WalkOrder : std::uint8_t { Any, NearestFirst };

/// Calls `visit(item, near)` for each item whose box the ray may meet, until one call returns true,
/// and says whether one did. With `NearestFirst`, `visit` may shorten `ray` as it finds hits.
/// `near` is a node close to the item, most often the one two levels above it.
template <WalkOrder Order, class Visit>
bool walkRay(const WideTree& tree, const Ray& ray, double slack, Visit visit, Index root = 0)
{
    if (tree.empty())
        return false;
    const SlabRay slabs(tree, ray, slack);
    const auto start = static_cast<float>(ray.start);
    auto end = static_cast<float>(ray.end);
    std::array<Index, std::size_t{WideTree::MaxDepth} * LaneCount> pending;
    std::size_t count = 0;
    Index near = root;
    for (Index at = root;;) {
        const WideNode& node = tree.node(at);
        if constexpr (Order == WalkOrder::NearestFirst)
            end = static_cast<float>(ray.end);
        Lanes entry;
        unsigned met = slabs.meets(node, start, end, entry);
        if (node.bottom()) {
            while (met != 0)
                if (visit(node.firstItem + takeLowestBit(met), near))
                    return true;
        } else if (met != 0) {
            near = at;
            unsigned next = takeLowestBit(met);
            while (met != 0) {
                unsigned later = takeLowestBit(met);
                if (Order == WalkOrder::NearestFirst && entry[later] < entry[next])
                    std::swap(later, next);
                pending[count++] = node.firstChild + later;
                tree.node(node.firstChild + later).prefetch();
            }
            at = node.firstChild + next;
            continue;
        }
        if (count == 0)
            return false;
        at = pending[--count];
    }
}

} // namespace bw
