#pragma once

#include "picking/cpu/ElementMarker.h"

#include <atomic>

namespace bw {

struct VertexPart {
    Vec3 point;
};

/// Parts of one mesh that wait to have their middles tested in a batch.
template <class Part>
class PartQueue {
public:
    struct Entry {
        Part part;
        Patch vertices{};
        /// Where the answer goes, and where it is kept, if it may be.
        Mark* mark = nullptr;
        Sight* sight = nullptr;
    };

    explicit PartQueue(PartTest& test) : m_test(test) {}

    void start(const PlacedMesh& placed)
    {
        m_batch.mesh = &placed;
        m_batch.supportSize = IsFace ? 3 : IsEdge ? 2 : 1;
    }

    /// The place for one more, to be filled in at once.
    Entry& add()
    {
        if (m_count == (m_bothAtOnce ? PointBatch::Capacity / 2 : PointBatch::Capacity))
            flush();
        m_open[m_count] = &m_entries[m_count];
        return m_entries[m_count++];
    }

    void flush()
    {
        const Index queued = m_count;
        tryMiddles(0, m_bothAtOnce ? 2 : 1);
        if (IsFace && !m_bothAtOnce)
            tryMiddles(1, 2);
        if (IsFace && queued != 0)
            m_bothAtOnce = 2 * m_count > queued;
        for (const Entry* entry : std::span(m_open).first(std::exchange(m_count, 0))) {
            if constexpr (IsFace || IsEdge) {
                if (markOf(*entry).load(std::memory_order_relaxed) != Mark::Taken)
                    answer(*entry, m_test.findsBesideMiddle(entry->part));
            } else {
                answer(*entry, false);
            }
        }
    }

private:
    static constexpr bool IsEdge = std::is_same_v<Part, EdgePart>;
    static constexpr bool IsFace = std::is_same_v<Part, FacePart>;

    /// The patches of one face may fall to different threads.
    static std::atomic_ref<Mark> markOf(const Entry& entry) { return std::atomic_ref(*entry.mark); }

    static void answer(const Entry& entry, bool found)
    {
        if (found)
            markOf(entry).store(Mark::Taken, std::memory_order_relaxed);
        if (entry.sight != nullptr)
            *entry.sight = found ? Sight::Seen : Sight::Unseen;
    }

    /// Adds nothing if it has no such middle, or that does not count.
    void addMiddle(const Entry& entry, [[maybe_unused]] unsigned triangle)
    {
        const Part& part = entry.part;
        const Patch& at = entry.vertices;
        if constexpr (IsFace) {
            if (part.middleCounts[triangle])
                m_batch.add(part.middle(triangle), {at[0], at[1 + triangle], at[2 + triangle]});
        } else if constexpr (IsEdge) {
            if (m_test.counts(part.middle(), part.inside))
                m_batch.add(part.middle(), {at[0], at[1]});
        } else {
            m_batch.add(part.point, {at[0]});
        }
    }

    /// Tries the middles of some of each one's triangles, and leaves open those of which none is
    /// found.
    void tryMiddles(unsigned firstTriangle, unsigned endTriangle)
    {
        std::array<Index, PointBatch::Capacity> ends;
        m_batch.count = 0;
        for (Index at = 0; at < m_count; ++at) {
            for (unsigned triangle = firstTriangle; triangle < endTriangle; ++triangle)
                addMiddle(*m_open[at], triangle);
            ends[at] = m_batch.count;
        }
        m_test.sight().markHidden(m_batch);
        Index point = 0;
        for (Index at = 0, count = std::exchange(m_count, 0); at < count; ++at) {
            bool hidden = true;
            while (point < ends[at])
                hidden &= m_batch.hidden[point++];
            if (hidden)
                m_open[m_count++] = m_open[at];
            else
                answer(*m_open[at], true);
        }
    }

    PartTest& m_test;
    PointBatch m_batch;
    std::array<Entry, PointBatch::Capacity> m_entries;
    std::array<const Entry*, PointBatch::Capacity> m_open{};
    Index m_count = 0;
    /// Where most faces are hidden both their middles are needed, and one beam serves for both.
    bool m_bothAtOnce = false;
};

} // namespace bw
