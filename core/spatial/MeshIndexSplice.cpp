#include "core/mesh/Measures.h"
#include "core/mesh/TopologyChange.h"
#include "core/spatial/PatchList.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <set>

namespace bw {

/// Makes the index of a mesh out of that from before a small edit. Every patch at a vertex that the
/// edit touched is retired where it lies, and its successor joins the tree's annex.
class MeshIndex::Splice {
public:
    Splice(const MeshIndex& old, const TopologyChange& change, MeshIndex& next)
        : m_old(old), m_change(change), m_next(next), m_firstAnnexed(old.m_tree.firstAnnexed()),
          m_limit(std::max<std::size_t>(m_firstAnnexed / PatchesPerAnnexed, SmallAnnex))
    {}

    /// False if so much has changed, in this edit and those before, that a new index is better.
    bool run()
    {
        if (!findTouched())
            return false;
        findReplaced();
        listSuccessors();
        m_next.m_looseCount += m_annex.looseCount();
        keepRestOfAnnex();
        if (m_annex.size() > m_limit || m_old.m_retiredCount + m_replaced.size() > m_limit)
            return false;
        retire();
        std::vector<Index> order;
        m_next.m_tree.setAnnex(
            m_annex.size(), m_next.m_bounds,
            [&](Index at) { return m_next.boxOf(m_annex.patches[at]); }, order);
        m_annex.reorder(order);
        tbb::parallel_invoke([&] { renumberEdges(); }, [&] { listOwnedVertices(); });
        for (Index at = 0; at < m_annex.size(); ++at) {
            m_next.m_patches.append(m_annex.patches[at]);
            m_next.m_elements.append(m_annex.elements[at]);
        }
        m_next.findEntry();
        return true;
    }

private:
    /// Each edit builds the annex anew, so it is kept small.
    static constexpr Index PatchesPerAnnexed = 32;
    static constexpr std::size_t SmallAnnex = 1024;

    bool findTouched()
    {
        const Mesh& before = m_old.m_mesh;
        const Mesh& after = m_next.m_mesh;
        bool mayShrink = false;
        const std::vector<VertexId> moved = m_next.followPositions(before, mayShrink);
        if (mayShrink)
            m_next.m_bounds = boundsOf(after);
        std::vector<FaceId> faces = m_change.faces();
        const auto noteIfToggled = [&](FaceId face) {
            if (before.faceHidden(face) != after.faceHidden(face))
                faces.push_back(face);
        };
        after.data().hiddenFaces.forEachDifference(before.data().hiddenFaces, noteIfToggled);
        before.data().hiddenFaces.forEachDifference(after.data().hiddenFaces, noteIfToggled);
        noteFacesAtOtherTies(faces);
        if (moved.size() > m_limit || faces.size() > m_limit)
            return false;
        m_touched.insert(moved.begin(), moved.end());
        m_faces.insert(faces.begin(), faces.end());
        for (const FaceId face : m_faces)
            for (const Mesh* mesh : {&before, &after})
                if (face < mesh->faceCount())
                    m_touched.insert(mesh->loop(face).begin(), mesh->loop(face).end());
        for (const VertexId vertex : m_touched)
            if (vertex < before.vertexCount())
                for (const EdgeId edge : m_old.topology().edgesAtVertex(vertex))
                    for (const FaceId face : m_old.topology().facesOfEdge(edge))
                        m_faces.insert(face);
        return m_faces.size() <= m_limit;
    }

    /// An edit can make or break a tie, and so change who owns an edge, in faces that it leaves
    /// alone.
    void noteFacesAtOtherTies(std::vector<FaceId>& faces) const
    {
        const auto endsIn = [](const MeshIndex& index) {
            std::vector<EdgeEnds> ends;
            ends.reserve(index.m_ties.edges().size());
            for (const EdgeId tie : index.m_ties.edges())
                ends.push_back(index.topology().edge(tie));
            return ends;
        };
        std::vector<EdgeEnds> others;
        std::ranges::set_symmetric_difference(endsIn(m_old), endsIn(m_next),
                                              std::back_inserter(others));
        for (const MeshIndex* index : std::array<const MeshIndex*, 2>{&m_old, &m_next})
            for (const auto& [from, to] : others)
                if (const auto edge = to < index->m_mesh.vertexCount()
                                          ? index->topology().edgeBetween(from, to)
                                          : std::nullopt)
                    std::ranges::copy(index->topology().facesOfEdge(*edge),
                                      std::back_inserter(faces));
    }

    bool touches(std::span<const VertexId> vertices) const
    {
        return std::ranges::any_of(vertices, [&](VertexId one) { return m_touched.contains(one); });
    }

    void findReplaced()
    {
        const Mesh& before = m_old.m_mesh;
        std::set<VertexId> vertices(m_touched.begin(), m_touched.lower_bound(before.vertexCount()));
        for (const FaceId face : m_faces)
            if (face < before.faceCount())
                vertices.insert(before.loop(face).begin(), before.loop(face).end());
        m_replaced = m_old.itemsAt(std::vector(vertices.begin(), vertices.end()));
        std::erase_if(m_replaced, [&](Index item) {
            const PatchElements& on = m_old.elements(item);
            return on.loose() ? !touches(m_old.patch(item)) : !m_faces.contains(on.face);
        });
    }

    void listSuccessors()
    {
        const Mesh& mesh = m_next.m_mesh;
        const Topology& topology = m_next.topology();
        for (const FaceId face : m_faces)
            if (face < mesh.faceCount())
                m_annex.addFace(mesh, topology, face);
        for (const EdgeEnds& ends : mesh.data().looseEdges)
            if (touches(ends))
                m_annex.addIfLoose(topology, ends);
        for (const VertexId vertex : m_touched)
            if (vertex < mesh.vertexCount())
                m_annex.addIfLoose(topology, vertex);

        std::set<VertexId> vertices = m_touched;
        for (const Index item : m_replaced)
            for (const VertexId vertex : m_old.verticesOf(item, item + 1))
                vertices.insert(vertex);
        std::set<EdgeId> edges = ownerlessEdges();
        for (Index item = 0; item < m_annex.size(); ++item) {
            PatchElements& on = m_annex.elements[item];
            for (unsigned at = 0; at < 4; ++at) {
                on.ownedCorners |= vertices.erase(m_annex.patches[item][at]) << at;
                on.ownedSides |= edges.erase(on.sides[at]) << at;
            }
        }
    }

    /// By their new ids.
    std::set<EdgeId> ownerlessEdges() const
    {
        std::set<EdgeId> edges;
        for (const VertexId vertex : m_touched)
            if (vertex < m_next.m_mesh.vertexCount())
                for (const EdgeId edge : m_next.topology().edgesAtVertex(vertex))
                    edges.insert(edge);
        for (const Index item : m_replaced) {
            const PatchElements& on = m_old.elements(item);
            for (unsigned owned = on.ownedSides; owned != 0;)
                if (const EdgeId edge = on.sides[takeLowestBit(owned)];
                    !touches(m_old.topology().edge(edge)))
                    edges.insert(m_change.renumbered(edge));
        }
        std::erase_if(edges, [&](EdgeId edge) { return m_next.m_ties.contains(edge); });
        return edges;
    }

    /// It leaves only items from before the annex in `m_replaced`.
    void keepRestOfAnnex()
    {
        for (const Index item : m_replaced)
            m_next.m_looseCount -= m_old.elements(item).loose() ? 1 : 0;
        for (Index item = m_firstAnnexed; item < m_old.itemCount(); ++item) {
            if (std::ranges::binary_search(m_replaced, item))
                continue;
            m_annex.add(m_old.patch(item), m_old.elements(item));
            m_change.renumber(m_annex.elements.back().sides);
        }
        m_replaced.erase(std::ranges::lower_bound(m_replaced, m_firstAnnexed), m_replaced.end());
    }

    void retire()
    {
        m_next.m_patches.truncate(m_firstAnnexed);
        m_next.m_elements.truncate(m_firstAnnexed);
        for (const Index item : m_replaced) {
            m_next.m_patches.set(item, {});
            m_next.m_elements.set(
                item,
                {.face = NoIndex, .sides = {NoIndex, NoIndex, NoIndex, NoIndex}, .retired = true});
        }
        m_next.m_retiredCount += static_cast<Index>(m_replaced.size());
        m_next.m_tree.refit(m_replaced, m_next.m_bounds, m_next.cornersOfItems());
    }

    void renumberEdges()
    {
        const EdgeId first = m_change.firstRenumbered();
        if (first == NoIndex)
            return;
        const auto shifts = [&](const PatchElements& on) {
            return std::ranges::any_of(
                on.sides, [&](EdgeId side) { return side >= first && side != NoIndex; });
        };
        SharedArray<PatchElements>& elements = m_next.m_elements;
        tbb::parallel_for(Index{0}, elements.chunkCount(), [&](Index chunk) {
            if (std::ranges::none_of(elements.chunk(chunk), shifts))
                return;
            TopologyChange::Renumbering renumber(m_change);
            for (PatchElements& on : elements.chunkToChange(chunk))
                for (EdgeId& side : on.sides)
                    renumber(side);
        });
    }

    void listOwnedVertices()
    {
        Buckets<VertexId> owned;
        owned.reserve(m_firstAnnexed + m_annex.size(), m_next.m_mesh.vertexCount());
        for (const Index item : m_replaced) {
            owned.append(*m_old.m_owned, owned.keyCount(), item);
            owned.append({});
        }
        owned.append(*m_old.m_owned, owned.keyCount(), m_firstAnnexed);
        std::vector<VertexId> vertices;
        for (Index item = 0; item < m_annex.size(); ++item) {
            vertices.clear();
            for (unsigned corners = m_annex.elements[item].ownedCorners; corners != 0;)
                vertices.push_back(m_annex.patches[item][takeLowestBit(corners)]);
            owned.append(vertices);
        }
        m_next.m_owned = std::make_shared<const Buckets<VertexId>>(std::move(owned));
    }

    const MeshIndex& m_old;
    const TopologyChange& m_change;
    MeshIndex& m_next;
    Index m_firstAnnexed;
    std::size_t m_limit;
    /// The vertices that have moved, come or gone, and those of changed faces.
    std::set<VertexId> m_touched;
    /// The faces at them, before the edit or after it.
    std::set<FaceId> m_faces;
    /// Old items, ascending.
    std::vector<Index> m_replaced;
    PatchList m_annex;
};

/// Null where a new index is needed, or quicker.
std::shared_ptr<const MeshIndex> MeshIndex::spliced(const Mesh& edited) const
{
    if (m_outline || m_tree.empty())
        return nullptr;
    const auto change = TopologyChange::between(*m_topology, edited);
    if (!change)
        return nullptr;
    auto next = std::make_shared<MeshIndex>(*this);
    next->m_mesh = edited;
    next->m_topology = edited.topology();
    next->m_ties = Ties(edited);
    next->m_open = std::make_shared<OpenEdges>();
    // A tree whose patches are all hidden must be empty, for its entity to vanish.
    return Splice(*this, *change, *next).run() && next->m_tree.node(0).slotBits != 0 ? next
                                                                                     : nullptr;
}

} // namespace bw
