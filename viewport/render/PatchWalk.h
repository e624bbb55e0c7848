#pragma once

#include "core/spatial/PlacedMesh.h"
#include "picking/cpu/BoxRange.h"
#include "picking/gpu/Lens.h"

namespace bw {

/// How the boxes of a tree look through a lens: `Lens::sees` and `Lens::extentOf`, eight at a time.
class BoxLooks {
public:
    BoxLooks(const PlacedMesh& placed, const Lens& lens) : m_lens(lens)
    {
        const Mat4 toPane = lens.paneFrom(placed.toWorld());
        for (int axis = 0; axis < 3; ++axis)
            m_ranges[axis] = BoxRange(rowOf(toPane, axis), placed.index().tree());
    }

    /// A bit for each slot that is seen. `spans` are in logical pixels, squared.
    unsigned seen(const Bvh8Node& node, Lanes& spans) const
    {
        return vectorised([&] {
            const auto nearPlane = static_cast<float>(m_lens.nearPlane());
            const bool perspective = m_lens.perspective();
            const Lanes front = m_ranges[2].low(node);
            const Lanes back = m_ranges[2].high(node);
            const Lanes nearest =
                perspective ? lanewiseMax(front, Lanes{} + nearPlane) : Lanes{} + 1;
            const Lanes farthest = perspective ? back : Lanes{} + 1;
            const Lanes shrink = 1 / (nearest * static_cast<float>(m_lens.view().size.scale));
            LaneMask inPane = back >= nearPlane;
            spans = Lanes{};
            for (int axis = 0; axis < 2; ++axis) {
                const Lanes low = m_ranges[axis].low(node);
                const Lanes high = m_ranges[axis].high(node);
                const Lanes limit =
                    farthest * static_cast<float>(m_lens.centre()[axis] + Lens::Margin);
                inPane &= (low <= limit) & (high >= -limit);
                const Lanes lean = perspective ? lanewiseAbs(low + high) / (2 * nearest) : Lanes{};
                const Lanes extent = (high - low + lean * (back - front)) * shrink;
                spans += extent * extent;
            }
            return bitsOf(inPane) & node.slotBits;
        });
    }

private:
    const Lens& m_lens;
    std::array<BoxRange, 3> m_ranges;
};

/// Calls `visit(item, span)` for each patch of a mesh that the lens sees and that looks `least`
/// logical pixels across or more; `span` is how large it looks. Each smaller patch, or whole crowd
/// of them, gets one call of `skip(item)`. So the pane's size bounds the time, not the mesh's.
template <class Visit, class Skip>
void walkPatches(const PlacedMesh& placed, const Lens& lens, double least, Visit visit, Skip skip)
{
    const Bvh8& tree = placed.index().tree();
    if (tree.empty() || !lens.sees(lens.boxOf(placed.bounds())))
        return;
    const BoxLooks looks(placed, lens);

    std::array<Index, std::size_t{Bvh8::MaxDepth} * LaneCount> pending;
    pending[0] = 0;
    for (std::size_t count = 1; count > 0;) {
        const Bvh8Node& node = tree.node(pending[--count]);
        alignas(sizeof(Lanes)) Lanes spans;
        for (unsigned bits = looks.seen(node, spans); bits != 0;) {
            const unsigned slot = takeLowestBit(bits);
            if (spans[slot] < least * least)
                skip(node.bottom() ? node.firstItem + slot
                                   : tree.node(node.firstChild + slot).firstItem);
            else if (node.bottom())
                visit(node.firstItem + slot, std::sqrt(spans[slot]));
            else
                pending[count++] = node.firstChild + slot;
        }
    }
}

} // namespace bw
