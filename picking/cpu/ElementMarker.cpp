#include "picking/cpu/ElementMarker.h"

#include "picking/cpu/PartQueue.h"
#include "picking/cpu/SheetSights.h"

namespace bw {
namespace {

template <class Part>
class ElementMarker {
public:
    ElementMarker(const Region& region, const MarkJob& job, PartTest& test, PartQueue<Part>& queue,
                  SheetSights& bySheets)
        : m_region(region), m_piece(job.piece), m_placed(job.piece.entity->placed),
          m_index(m_placed.index()), m_test(test), m_queue(queue), m_bySheets(bySheets),
          m_marks(job.marks), m_sights(job.sights), m_trace(job.trace), m_searched(job.searched())
    {}

    void markAll()
    {
        m_queue.start(m_placed);
        const bool culled = std::is_same_v<Part, FacePart> && m_region.projector().view().cull;
        const bool keeps = !m_sights.jobs.empty();
        const bool insideIsEnough = keeps ? m_searched : m_test.sight().seesAll() && !culled;
        const auto takeWhole = [&](Index at, bool inside) {
            if (inside && insideIsEnough) {
                const Bvh8Node& node = m_index.tree().node(at);
                takeAll(node.firstItem, node.endItem, [sights = m_sights.parts.data()](Index part) {
                    return sights == nullptr || sights[part] == Sight::Seen ? Sight::Seen
                                                                            : Sight::Unseen;
                });
                return true;
            }
            return m_trace != nullptr && takeBySheets(at, inside);
        };
        if (!takeWhole(m_piece.node, m_piece.inside))
            walk(m_piece.node, m_piece.inside, takeWhole);
        if (m_waitingCount != 0)
            takeWaiting();
        m_queue.flush();
        if (keeps && m_piece.inside)
            m_sights.jobs[m_piece.root().firstItem] = Sight::Seen;
    }

private:
    template <class Skip>
    void walk(Index node, bool inside, const Skip& skip)
    {
        if (!m_walk)
            m_walk.emplace(m_region, m_piece, m_test.sight(),
                           !m_test.sight().seesAll() && m_trace == nullptr);
        m_walk->from(node, inside, skip, [&](Index item, bool itemInside) {
            consider(item, itemInside);
            return false;
        });
    }

    void walkWithoutSheets(Index node, bool inside)
    {
        walk(node, inside, [](Index, bool) { return false; });
    }

    /// False if the node's children are still to be gone through.
    bool takeBySheets(Index at, bool inside)
    {
        if (m_trace->nodes[at].leftOut())
            walkWithoutSheets(at, inside);
        else if (inside)
            takeInside(at);
        else
            return m_bySheets.sightOf(m_trace->nodes[at]) == Sight::Unseen;
        return true;
    }

    void takeInside(Index at)
    {
        const NodeTrace& node = m_trace->nodes[at];
        const Sight sight = m_bySheets.sightOf(node);
        if (sight == Sight::Seen)
            takeAll(node.firstItem, node.endItem, [sights = m_sights.parts.data()](Index part) {
                return sights[part] = Sight::Seen;
            });
        if (sight != Sight::Unknown)
            return;
        if (!node.bottom()) {
            m_trace->prefetchChildren(node);
            for (unsigned left = node.slotBits; left != 0;)
                takeInside(node.firstChild + takeLowestBit(left));
        } else if (m_bySheets.canSettle(node)) {
            m_index.prefetch(node.firstItem, node.endItem);
            m_waiting[m_waitingCount++] = &node;
            if (m_waitingCount == m_waiting.size())
                takeWaiting();
        } else {
            walkWithoutSheets(at, true);
        }
    }

    void takeWaiting()
    {
        const auto nodes = std::span(m_waiting).first(std::exchange(m_waitingCount, 0));
        m_bySheets.settle(*m_trace, nodes, m_sights.parts);
        for (const NodeTrace* node : nodes)
            takeAll(node->firstItem, node->endItem,
                    [sights = m_sights.parts.data()](Index part) { return sights[part]; });
    }

    /// Takes the parts of a run of items that lies inside, going by `sightOf(part)`. That must be
    /// known for a vertex.
    template <class SightOf>
    void takeAll(Index firstItem, Index endItem, const SightOf& sightOf)
    {
        Mark* const marks = m_marks.data();
        // Returns whether it was known.
        const auto take = [&](Index part, Index element) {
            const Sight sight = sightOf(part);
            marks[element] = sight == Sight::Seen ? Mark::Taken : Mark::None;
            return sight != Sight::Unknown;
        };
        if constexpr (std::is_same_v<Part, VertexPart>) {
            for (const VertexId vertex : m_index.verticesOf(firstItem, endItem))
                take(vertex, vertex);
            return;
        }
        const auto takeItem = [&](Index item, const PatchElements& on) {
            if constexpr (std::is_same_v<Part, FacePart>)
                return isWholeFace(on) && take(item, on.face);
            bool known = true;
            for (unsigned owned = on.ownedSides; owned != 0;) {
                const EdgeId edge = on.sides[takeLowestBit(owned)];
                known &= take(edge, edge);
            }
            return known;
        };
        for (Index item = firstItem; item < endItem;)
            for (const PatchElements& on : m_index.elementsInARow(item, endItem))
                if (const Index at = item++; !takeItem(at, on)) [[unlikely]]
                    consider(at, true);
    }

    /// Queues a part unless its answer is known. Only one that lies wholly in the region has an
    /// answer that holds for other regions.
    template <class Describe>
    void ask(Index part, Index element, bool whole, const Describe& describe)
    {
        Sight* sight = whole && !m_sights.parts.empty() ? &m_sights.parts[part] : nullptr;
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
                ask(vertex, vertex, true, [&](auto& entry) {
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
                ask(on.sides[side], on.sides[side], inside || m_region.encloses(),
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
            ask(item, face, inside || m_region.encloses(), [&](auto& entry) {
                m_test.describe(m_placed, item, inside, entry.part);
                entry.vertices = m_index.patch(item);
            });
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
    SheetSights& m_bySheets;
    std::span<Mark> m_marks;
    EntitySights m_sights;
    const MeshTrace* m_trace;
    bool m_searched;
    /// A job that is taken whole needs none.
    std::optional<RegionWalk> m_walk;

    /// Bottom nodes whose parts will be settled together.
    std::array<const NodeTrace*, PatchesPerJob / LaneCount> m_waiting;
    std::size_t m_waitingCount = 0;
};

template <class Part>
void markParts(const Region& region, std::span<const MarkJob> jobs, PartTest& test,
               SheetSights& bySheets)
{
    PartQueue<Part> queue(test);
    for (const MarkJob& job : jobs)
        ElementMarker<Part>(region, job, test, queue, bySheets).markAll();
}

} // namespace

void markElements(const PickScope& scope, const Region& region, const Sheets& sheets,
                  std::span<const MarkJob> jobs, ElementKind kind, const VisibilityTest* visibility)
{
    PartTest test(region, visibility);
    SheetSights bySheets(scope, sheets, kind, test.promisedPixels());
    if (kind == ElementKind::Vertex)
        markParts<VertexPart>(region, jobs, test, bySheets);
    else if (kind == ElementKind::Edge)
        markParts<EdgePart>(region, jobs, test, bySheets);
    else
        markParts<FacePart>(region, jobs, test, bySheets);
}

} // namespace bw
