#pragma once

#include "picking/cpu/Sheets.h"

namespace bw {

/// Middles of one mesh's parts on which the horizons are silent, as they are near a silhouette.
/// They are tested together against the traced triangles that lie before them.
class DoubtfulPoints {
public:
    /// What a point must lie behind, if it is hidden.
    enum class Behind : std::uint8_t { Any, Backs };

    DoubtfulPoints(const PickScope& scope, const Sheets& sheets, ElementKind kind, Behind behind);

    /// In points.
    std::size_t room() const { return Capacity - m_count; }

    // Whether a point is wanted is a toss-up, so these do not branch on it.

    /// The middle of an edge, or a vertex that is given as both ends.
    void add(bool wanted, const Float4& point, Index part, const EdgeEnds& ends)
    {
        Group& group = m_groups[m_count / LaneCount];
        const std::size_t lane = m_count % LaneCount;
        group.x[lane] = point[0];
        group.y[lane] = point[1];
        group.z[lane] = point[2];
        group.parts[lane] = static_cast<int>(part);
        group.supports[0][lane] = static_cast<int>(ends[0]);
        group.supports[1][lane] = static_cast<int>(ends[1]);
        m_count += static_cast<std::size_t>(wanted);
    }

    /// The middles of one triangle of each of eight patches.
    void add(const LaneMask& wanted, const LaneVector& points, const LaneMask& items,
             unsigned triangle)
    {
        Group& group = m_groups[m_count / LaneCount];
        group.x = points[0];
        group.y = points[1];
        group.z = wanted ? points[2] : Lanes{} - Endless;
        group.parts = items;
        group.supports[0] = keysOf(items, triangle);
        m_count += bitsOf(wanted) != 0 ? LaneCount : 0;
    }

    /// Makes the part of each visible point `Seen`, and forgets all points. They lie on `mesh`.
    void resolve(const MeshTrace& mesh, std::span<Sight> sights);

private:
    /// Groups go in blocks of eight, and each block has a bit in a word.
    static constexpr unsigned Blocks = 32;
    static constexpr unsigned Groups = Blocks * LaneCount;
    static constexpr unsigned Capacity = Groups * LaneCount;

    /// Eight points side by side.
    struct alignas(sizeof(Lanes)) Group {
        Lanes x;
        Lanes y;
        /// Minus infinity in a lane that is unused, or whose point is found to be hidden.
        Lanes z;
        LaneMask parts;
        /// What each lies on: two vertices, or in the first of them the key of a triangle.
        std::array<LaneMask, 2> supports;
    };

    /// Round each of eight sets of points.
    struct alignas(sizeof(Lanes)) Bounds {
        /// A bit for each set that something within the footprint may hide a point of.
        unsigned behind(const Footprint& footprint, Footprint::Lane from) const;

        /// What the sides and the depth of such a footprint must not exceed.
        std::array<Lanes, 5> most;
    };

    /// A point, and patches that may hide it, though floats cannot tell.
    struct CloseCall {
        Index firstItem;
        std::uint16_t point;
        std::uint16_t slotBits;
    };

    static LaneMask keysOf(const LaneMask& items, unsigned triangle)
    {
        return items * 2 + static_cast<int>(triangle);
    }

    unsigned groupCount() const { return (m_count + LaneCount - 1) / LaneCount; }
    unsigned blockCount() const { return (groupCount() + LaneCount - 1) / LaneCount; }

    Index supportOf(unsigned point, unsigned at) const
    {
        return m_groups[point / LaneCount].supports[at][point % LaneCount];
    }

    Marquee findBounds();
    void testAgainst(const MeshTrace& mesh);
    std::span<const std::uint16_t> pointsBehind(const NodeTrace& node, unsigned blocks);
    template <bool OnFaces>
    void testPoints(const MeshTrace& mesh, const NodeTrace& node,
                    std::span<const std::uint16_t> points);
    void settleCloseCalls(const MeshTrace& mesh);
    bool hides(const MeshTrace& mesh, const CloseCall& call) const;
    Vec3 inWorld(unsigned point) const;

    std::array<Group, Groups> m_groups;
    std::array<Bounds, Blocks> m_groupBounds;
    std::array<Bounds, Blocks / LaneCount> m_blockBounds;
    /// A list of points, with room to spare for a vector's worth.
    std::array<std::uint16_t, Capacity + LaneCount> m_list;
    std::array<CloseCall, Capacity> m_closeCalls;
    const PickScope& m_scope;
    const Sheets& m_sheets;
    const MeshTrace* m_own = nullptr;
    std::size_t m_count = 0;
    std::size_t m_closeCallCount = 0;
    bool m_onFaces;
    /// The depth of a footprint at which it starts to matter.
    Footprint::Lane m_from;
};

} // namespace bw
