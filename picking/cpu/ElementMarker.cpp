#include "picking/cpu/ElementMarker.h"

#include "picking/cpu/PartQueue.h"

namespace bw {
namespace {

template <class Part>
class ElementMarker {
public:
    ElementMarker(const Region& region, const MarkJob& job, PartTest& test, PartQueue<Part>& queue)
        : m_region(region), m_piece(job.piece), m_placed(job.piece.entity->placed),
          m_index(m_placed.index()), m_test(test), m_queue(queue), m_marks(job.marks),
          m_sights(job.sights), m_trace(job.trace), m_searched(job.searched())
    {}

    void markAll()
    {
        m_queue.start(m_placed);
        const bool culled = std::is_same_v<Part, FacePart> && m_region.projector().view().cull;
        const bool keeps = !m_sights.jobs.empty();
        const bool insideIsEnough = keeps ? m_searched : m_test.sight().seesAll() && !culled;
        const auto takeWhole = [&](Index node, bool inside) {
            if (inside && insideIsEnough) {
                takeAll(m_index.tree().node(node), [sights = m_sights.parts.data()](Index part) {
                    return sights == nullptr || sights[part] == Sight::Seen;
                });
                return true;
            }
            const Sight sight = m_trace != nullptr ? m_trace->sightOfNode(node) : Sight::Unknown;
            if (m_trace != nullptr && sight == Sight::Unknown)
                m_trace->prefetchBelow(m_index.tree().node(node));
            if (inside && sight == Sight::Seen)
                takeAll(m_index.tree().node(node), [sights = m_sights.parts.data()](Index part) {
                    sights[part] = Sight::Seen;
                    return true;
                });
            return sight == Sight::Unseen || (inside && sight == Sight::Seen);
        };
        const auto visit = [&](Index item, bool inside) {
            consider(item, inside);
            return false;
        };
        if (!takeWhole(m_piece.node, m_piece.inside))
            RegionWalk(m_region, m_piece, m_test.sight(),
                       !m_test.sight().seesAll() && m_trace == nullptr)
                .from(m_piece.node, m_piece.inside, takeWhole, visit);
        m_queue.flush();
        if (keeps && m_piece.inside)
            m_sights.jobs[m_piece.root().firstItem] = Sight::Seen;
    }

private:
    /// Takes the parts of a node that lies inside for which `seen(part)` holds.
    template <class Seen>
    void takeAll(const Bvh8Node& node, const Seen& seen)
    {
        Mark* const marks = m_marks.data();
        const auto markFor = [&](Index part) { return seen(part) ? Mark::Taken : Mark::None; };
        if constexpr (std::is_same_v<Part, VertexPart>) {
            for (const VertexId vertex : m_index.verticesOf(node.firstItem, node.endItem))
                marks[vertex] = markFor(vertex);
        } else {
            const Index end = node.endItem;
            for (Index item = node.firstItem; item < end; ++item) {
                const PatchElements& on = m_index.elements(item);
                if (std::is_same_v<Part, EdgePart>) {
                    for (unsigned owned = on.ownedSides; owned != 0;) {
                        const EdgeId edge = on.sides[takeLowestBit(owned)];
                        marks[edge] = markFor(edge);
                    }
                } else if (isWholeFace(on)) {
                    marks[on.face] = markFor(item);
                } else {
                    consider(item, true);
                }
            }
        }
    }

    /// Queues a part unless its answer is known. Only one that lies wholly in the region has an
    /// answer that holds for other regions.
    template <class BySheets, class Describe>
    void ask(Index part, Index element, bool whole, const BySheets& bySheets,
             const Describe& describe)
    {
        Sight* sight = whole && !m_sights.parts.empty() ? &m_sights.parts[part] : nullptr;
        if (sight != nullptr && *sight == Sight::Unknown && m_trace != nullptr)
            *sight = bySheets();
        if (sight == nullptr || *sight == Sight::Unknown) {
            auto& entry = m_queue.add();
            entry.mark = &m_marks[element];
            entry.sight = sight;
            describe(entry);
        } else if (*sight == Sight::Seen) {
            std::atomic_ref(m_marks[element]).store(Mark::Taken, std::memory_order_relaxed);
        }
    }

    void consider(Index item, bool inside)
    {
        if constexpr (std::is_same_v<Part, VertexPart>)
            considerVertices(item, inside);
        else if constexpr (std::is_same_v<Part, EdgePart>)
            considerEdges(item, inside);
        else
            considerFace(item, inside);
    }

    void considerVertices(Index item, bool inside)
    {
        for (const VertexId vertex : m_index.verticesOf(item, item + 1))
            if (inside || m_region.contains(m_placed.worldPosition(vertex)))
                ask(
                    vertex, vertex, true,
                    [&] { return m_trace->sightOfMiddle(std::array{vertex}); },
                    [&](auto& entry) {
                        entry.part = {m_placed.worldPosition(vertex)};
                        entry.vertices[0] = vertex;
                    });
    }

    void considerEdges(Index item, bool inside)
    {
        const Patch& patch = m_index.patch(item);
        const PatchElements& on = m_index.elements(item);
        for (unsigned owned = on.ownedSides; owned != 0;) {
            const unsigned side = takeLowestBit(owned);
            const VertexId from = patch[side];
            const VertexId to = patch[(side + 1) % 4];
            if (inside || !m_region.encloses() ||
                m_region.containsEnds(m_placed.worldPosition(from), m_placed.worldPosition(to)))
                ask(
                    on.sides[side], on.sides[side], inside || m_region.encloses(),
                    [&] {
                        return edgeBySheets({from, to});
                    },
                    [&](auto& entry) {
                        entry.part = {m_placed.worldPosition(from), m_placed.worldPosition(to),
                                      inside, m_piece.entity, item};
                        entry.vertices = {from, to};
                    });
        }
    }

    void considerFace(Index item, bool inside)
    {
        const PatchElements& on = m_index.elements(item);
        if (on.face == NoIndex)
            return;
        const FaceId face = m_index.ties().firstPiece(on.face);
        const std::atomic_ref mark(m_marks[face]);
        Mark known =
            inside && isWholeFace(on) ? Mark::Enclosed : mark.load(std::memory_order_relaxed);
        if (known == Mark::None && m_region.encloses()) {
            const Mark found = enclosed(face) ? Mark::Enclosed : Mark::NotEnclosed;
            if (mark.compare_exchange_strong(known, found, std::memory_order_relaxed))
                known = found;
        }
        if (known != Mark::Taken && known != Mark::NotEnclosed)
            ask(
                item, face, inside || m_region.encloses(), [&] { return patchBySheets(item); },
                [&](auto& entry) {
                    m_test.describe(m_placed, item, inside, entry.part);
                    entry.vertices = m_index.patch(item);
                });
    }

    Sight edgeBySheets(const std::array<VertexId, 2>& ends) const
    {
        const Sight middle = m_trace->sightOfMiddle(ends);
        return middle == Sight::Unseen &&
                       glm::length(m_trace->extentOf(ends)) >= m_test.promisedPixels()
                   ? Sight::Unknown
                   : middle;
    }

    Sight patchBySheets(Index item) const
    {
        // Whether it is culled is for the exact test to say.
        if (m_region.projector().view().cull)
            return Sight::Unknown;
        const auto [a, b, c, d] = m_index.patch(item);
        const Sight first = m_trace->sightOfMiddle(std::array{a, b, c});
        const Sight second =
            first == Sight::Seen || c == d ? first : m_trace->sightOfMiddle(std::array{a, c, d});
        if (second != Sight::Unseen)
            return second;
        const glm::vec2 extent = m_trace->extentOf(m_index.patch(item));
        return first == Sight::Unseen && m_index.elements(item).wholeFace &&
                       std::min(extent.x, extent.y) < m_test.promisedPixels()
                   ? Sight::Unseen
                   : Sight::Unknown;
    }

    bool isWholeFace(const PatchElements& on) const
    {
        return on.wholeFace && !m_index.ties().isPiece(on.face);
    }

    bool enclosed(FaceId face) const
    {
        bool all = true;
        m_index.ties().forEachPiece(face, [&](FaceId piece) { all = all && pieceEnclosed(piece); });
        return all;
    }

    bool pieceEnclosed(FaceId face) const
    {
        const FaceLoop loop = m_index.mesh().loop(face);
        Vec3 from = m_placed.worldPosition(loop[loop.size() - 1]);
        for (const VertexId corner : loop) {
            const Vec3 to = m_placed.worldPosition(corner);
            if (!m_region.containsEnds(std::exchange(from, to), to))
                return false;
        }
        return true;
    }

    const Region& m_region;
    const RegionPiece& m_piece;
    const PlacedMesh& m_placed;
    const MeshIndex& m_index;
    PartTest& m_test;
    PartQueue<Part>& m_queue;
    std::span<Mark> m_marks;
    EntitySights m_sights;
    const MeshTrace* m_trace;
    bool m_searched;
};

template <class Part>
void markParts(const Region& region, std::span<const MarkJob> jobs, PartTest& test)
{
    PartQueue<Part> queue(test);
    for (const MarkJob& job : jobs)
        ElementMarker<Part>(region, job, test, queue).markAll();
}

} // namespace

void markElements(const Region& region, std::span<const MarkJob> jobs, ElementKind kind,
                  const VisibilityTest* visibility)
{
    PartTest test(region, visibility);
    if (kind == ElementKind::Vertex)
        markParts<VertexPart>(region, jobs, test);
    else if (kind == ElementKind::Edge)
        markParts<EdgePart>(region, jobs, test);
    else
        markParts<FacePart>(region, jobs, test);
}

} // namespace bw
