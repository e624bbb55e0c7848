#include "picking/cpu/ElementMarker.h"

#include <atomic>

namespace bw {
namespace {

class ElementMarker {
public:
    ElementMarker(const Region& region, const PlacedMesh& placed, PartTest& test,
                  std::span<Mark> marks)
        : m_region(region), m_placed(placed), m_index(placed.index()), m_test(test), m_marks(marks)
    {}

    /// Takes all of a node that lies inside, where nothing can hide or be culled.
    void takeAll(const WideNode& node, ElementKind kind)
    {
        Mark* const marks = m_marks.data();
        if (kind == ElementKind::Vertex) {
            for (const VertexId vertex : m_index.verticesOf(node.firstItem, node.endItem))
                marks[vertex] = Mark::Taken;
            return;
        }
        const Index end = node.endItem;
        for (Index item = node.firstItem; item < end; ++item) {
            const PatchElements& on = m_index.elements(item);
            if (kind == ElementKind::Edge)
                for (unsigned owned = on.ownedSides; owned != 0;)
                    marks[on.sides[takeLowestBit(owned)]] = Mark::Taken;
            else if (on.wholeFace)
                marks[on.face] = Mark::Taken;
            else
                markFace(item, true);
        }
    }

    void markVertices(Index item, bool inside)
    {
        for (const VertexId vertex : m_index.verticesOf(item, item + 1))
            if (m_test.findsPoint(m_placed.worldPosition(vertex), inside))
                m_marks[vertex] = Mark::Taken;
    }

    void markEdges(Index item, bool inside)
    {
        const Patch& patch = m_index.patch(item);
        const PatchElements& on = m_index.elements(item);
        for (unsigned owned = on.ownedSides; owned != 0;) {
            const unsigned side = takeLowestBit(owned);
            const Vec3 from = m_placed.worldPosition(patch[side]);
            const Vec3 to = m_placed.worldPosition(patch[(side + 1) % 4]);
            if ((inside || !m_region.encloses() || m_region.containsEnds(from, to)) &&
                m_test.findsEdge(from, to, inside))
                m_marks[on.sides[side]] = Mark::Taken;
        }
    }

    void markFace(Index item, bool inside)
    {
        const PatchElements& on = m_index.elements(item);
        if (on.face == NoIndex)
            return;
        // The patches of one face may fall to different threads.
        const std::atomic_ref mark(m_marks[on.face]);
        Mark known = mark.load(std::memory_order_relaxed);
        if (known == Mark::None && m_region.encloses() && !(inside && on.wholeFace)) {
            const Mark found = enclosed(on.face) ? Mark::Enclosed : Mark::NotEnclosed;
            if (mark.compare_exchange_strong(known, found, std::memory_order_relaxed))
                known = found;
        }
        if (known != Mark::Taken && known != Mark::NotEnclosed &&
            m_test.findsPatch(m_placed, item, inside))
            mark.store(Mark::Taken, std::memory_order_relaxed);
    }

private:
    bool enclosed(FaceId face) const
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
    const PlacedMesh& m_placed;
    const MeshIndex& m_index;
    PartTest& m_test;
    std::span<Mark> m_marks;
};

} // namespace

void markElements(const Region& region, const RegionPiece& piece, ElementKind kind, PartTest& test,
                  std::span<Mark> marks)
{
    const PlacedMesh& placed = piece.entity->placed;
    ElementMarker marker(region, placed, test, marks);
    const bool insideIsEnough =
        test.sight().seesAll() && !(kind == ElementKind::Face && region.projector().view().cull);
    const auto takeWhole = [&](Index node, bool inside) {
        if (inside && insideIsEnough)
            marker.takeAll(placed.index().tree().node(node), kind);
        return inside && insideIsEnough;
    };
    const auto mark = [&](Index item, bool inside) {
        if (kind == ElementKind::Vertex)
            marker.markVertices(item, inside);
        else if (kind == ElementKind::Edge)
            marker.markEdges(item, inside);
        else
            marker.markFace(item, inside);
        return false;
    };
    if (!takeWhole(piece.node, piece.inside))
        RegionWalk(region, piece, test.sight()).from(piece.node, piece.inside, takeWhole, mark);
}

} // namespace bw
