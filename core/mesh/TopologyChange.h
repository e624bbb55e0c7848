#pragma once

#include "core/mesh/Topology.h"

namespace bw {

/// How a small edit has changed a mesh's faces and edges. Edges are numbered in order, so each that
/// comes or goes shifts the ids of all that follow.
class TopologyChange {
public:
    /// A side of a changed face, before the edit or after it.
    struct Edge {
        EdgeEnds ends{};
        /// The id of the first old edge that does not come before it.
        EdgeId place = 0;
        bool existed = false;
        /// `NoIndex` if it is gone.
        EdgeId after = NoIndex;
        /// All its faces after the edit.
        std::vector<FaceId> faces;
        /// The corners of changed faces at which it starts.
        std::vector<Index> corners;
    };

    /// In time proportional to the change. Empty if that is large, or touches the loose edges.
    static std::optional<TopologyChange> between(const Topology& before, const Mesh& after);

    /// Ascending, with those that only one of the meshes has.
    const std::vector<FaceId>& faces() const { return m_faces; }
    /// In order of their ends.
    const std::vector<Edge>& edges() const { return m_edges; }
    bool touches(const EdgeEnds& ends) const;

    /// The old edges before this one keep their ids.
    EdgeId firstRenumbered() const { return m_shifts[1].from; }
    /// The new id of an old edge that is still there.
    EdgeId renumbered(EdgeId edge) const { return edge + shiftOf(edge)->by; }
    /// The same for many in turn, which is quick where they lie close. `NoIndex` stays.
    class Renumbering {
    public:
        explicit Renumbering(const TopologyChange& change) : m_change(change) {}

        void operator()(EdgeId& edge)
        {
            if (edge - m_from >= m_count) [[unlikely]] {
                if (edge == NoIndex)
                    return;
                const Shift* shift = m_change.shiftOf(edge);
                m_from = shift->from;
                m_count = shift[1].from - m_from;
                m_by = shift->by;
            }
            edge += m_by;
        }

    private:
        const TopologyChange& m_change;
        EdgeId m_from = 0;
        Index m_count = 0;
        Index m_by = 0;
    };
    void renumber(std::span<EdgeId> edges) const;

    /// Goes through the new edges in order, with `copy(first, end)` for a run of old ones that are
    /// untouched and `add(edge)` for the others.
    template <class Copy, class Add>
    void forEachEdge(Copy copy, Add add) const
    {
        EdgeId next = 0;
        for (const Edge& edge : m_edges) {
            copy(next, edge.place);
            next = edge.place + (edge.existed ? 1 : 0);
            if (edge.after != NoIndex)
                add(edge);
        }
        copy(next, m_oldEdgeCount);
    }

private:
    static constexpr Index BlockSize = 512;

    struct Shift {
        EdgeId from;
        /// It wraps round to subtract.
        Index by;
    };

    const Shift* shiftOf(EdgeId edge) const
    {
        const Shift* shift = &m_shifts[m_shiftOfBlock[edge / BlockSize]];
        while (shift[1].from <= edge)
            ++shift;
        return shift;
    }

    void findFaces(const Topology& before, const Mesh& after);
    void findEdges(const Topology& before, const Mesh& after);
    void numberEdges(const Topology& before);

    std::vector<FaceId> m_faces;
    std::vector<Edge> m_edges;
    Index m_oldEdgeCount = 0;
    /// The first starts at 0 and the last at `NoIndex`.
    std::vector<Shift> m_shifts;
    /// The one that holds at the start of each block of old ids.
    std::vector<Index> m_shiftOfBlock;
};

} // namespace bw
