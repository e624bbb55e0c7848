#include "core/spatial/MeshIndex.h"

#include "core/mesh/Measures.h"
#include "core/spatial/PatchList.h"

namespace bw {

MeshIndex::MeshIndex(Mesh mesh, bool outline)
    : m_mesh(std::move(mesh)), m_topology(m_mesh.topology()), m_bounds(boundsOf(m_mesh)),
      m_outline(outline), m_ties(m_mesh)
{
    PatchList list;
    list.patches.reserve(m_mesh.faceCount());
    list.elements.reserve(m_mesh.faceCount());
    for (EdgeId edge = 0; outline && edge < m_topology->edgeCount(); ++edge)
        if (!m_topology->facesOfEdge(edge).empty() && !m_ties.contains(edge))
            list.addEdge(*m_topology, edge);
    for (FaceId face = 0; !outline && face < m_mesh.faceCount(); ++face)
        list.addFace(m_mesh, *m_topology, face);
    for (const EdgeEnds& ends : m_mesh.data().looseEdges)
        list.addIfLoose(*m_topology, ends);
    for (VertexId vertex = 0; vertex < m_mesh.vertexCount(); ++vertex)
        list.addIfLoose(*m_topology, vertex);
    m_looseCount = list.looseCount();

    std::vector<Index> order;
    m_tree = Bvh8(
        list.size(), m_bounds, [&](Index at) { return boxOf(list.patches[at]); }, order);
    list.reorder(order);
    assignOwners(list.patches, list.elements);
    m_patches = SharedArray<Patch>(list.patches);
    m_elements = SharedArray<PatchElements>(list.elements);
    m_tree.fitPrisms(cornersOfItems());
    findEntry();
}

std::shared_ptr<const MeshIndex> MeshIndex::updated(const Mesh& edited) const
{
    // Held so that whichever way is taken finds it worked out.
    const auto topology = edited.topology(m_topology.get());
    if (auto index = refitted(edited))
        return index;
    if (auto index = spliced(edited))
        return index;
    return std::make_shared<const MeshIndex>(edited, m_outline);
}

std::span<const EdgeEnds> MeshIndex::openEdges() const
{
    std::call_once(m_open->found, [&] {
        std::vector<int> balance(m_topology->edgeCount());
        for (Index item = 0; item < itemCount(); ++item) {
            const PatchElements& on = m_elements[item];
            const Patch& patch = m_patches[item];
            for (unsigned side = 0; on.face != NoIndex && side < 4; ++side)
                if (on.sides[side] != NoIndex)
                    balance[on.sides[side]] += patch[side] < patch[(side + 1) % 4] ? 1 : -1;
        }
        for (EdgeId edge = 0; edge < balance.size(); ++edge)
            if (balance[edge] != 0)
                m_open->ends.push_back(m_topology->edge(edge));
    });
    return m_open->ends;
}

void MeshIndex::findEntry()
{
    m_entry = {m_tree.entry()};
    const SharedArray<Vec3>& positions = m_mesh.data().positions;
    if (m_patches.inOnePiece() && positions.inOnePiece()) {
        m_entry.patches = &m_patches[0];
        m_entry.positions = &positions[0];
    }
}

void MeshIndex::prefetchBelow(const Bvh8Node& node) const
{
    if (node.bottom() || node.endItem - node.firstItem > LaneCount * LaneCount)
        return;
    for (unsigned used = node.slotBits; used != 0;)
        m_tree.node(node.firstChild + takeLowestBit(used)).prefetch();
    for (Index item = node.firstItem; item < node.endItem; ++item) {
        __builtin_prefetch(&m_elements[item]);
        __builtin_prefetch(&m_mesh.position(m_patches[item][0]));
        __builtin_prefetch(&m_mesh.position(m_patches[item][2]));
    }
}

Box MeshIndex::boxOf(const Patch& patch) const
{
    Box box;
    for (const VertexId corner : patch)
        box.add(m_mesh.position(corner));
    return box;
}

Bvh8::CornersOf MeshIndex::cornersOfItems() const
{
    return [this](Index item) -> std::optional<std::array<Vec3, 4>> {
        if (m_retiredCount != 0 && m_elements[item].retired)
            return std::nullopt;
        const auto [a, b, c, d] = m_patches[item];
        return std::array{m_mesh.position(a), m_mesh.position(b), m_mesh.position(c),
                          m_mesh.position(d)};
    };
}

void MeshIndex::assignOwners(std::span<const Patch> patches, std::span<PatchElements> elements)
{
    std::vector<std::uint8_t> vertexOwned(m_mesh.vertexCount());
    std::vector<std::uint8_t> edgeOwned(m_topology->edgeCount());
    for (const EdgeId tie : m_ties.edges())
        edgeOwned[tie] = 1;
    Buckets<VertexId> owned;
    owned.reserve(patches.size(), m_mesh.vertexCount());
    for (std::size_t item = 0; item < patches.size(); ++item) {
        PatchElements& on = elements[item];
        Patch vertices{};
        std::size_t count = 0;
        for (unsigned at = 0; at < 4; ++at) {
            const VertexId vertex = patches[item][at];
            if (std::exchange(vertexOwned[vertex], 1) == 0) {
                on.ownedCorners |= 1U << at;
                vertices[count++] = vertex;
            }
            if (on.sides[at] != NoIndex && std::exchange(edgeOwned[on.sides[at]], 1) == 0)
                on.ownedSides |= 1U << at;
        }
        owned.append(std::span(vertices).first(count));
    }
    m_owned = std::make_shared<const Buckets<VertexId>>(std::move(owned));
}

} // namespace bw
