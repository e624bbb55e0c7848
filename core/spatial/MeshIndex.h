#pragma once

#include "core/mesh/Ties.h"
#include "core/spatial/Bvh8.h"

#include <mutex>

namespace bw {

/// The corners of the smallest piece of a mesh that the tree knows. A pair of triangles
/// (a, b, c) and (a, c, d) is `abcd`, a triangle `abcc`, a loose edge `abbb`, a point `aaaa`.
using Patch = std::array<VertexId, 4>;

/// The elements on a patch. Each vertex and edge is owned by one patch, so a walk meets it once.
/// No patch owns a tie.
struct PatchElements {
    /// `NoIndex` for a loose edge or point.
    FaceId face;
    /// Side `i` runs from corner `i` to the next. `NoIndex` for a diagonal, which is no edge.
    std::array<EdgeId, 4> sides;
    /// A bit for each corner, and for each side, that this patch owns.
    std::uint8_t ownedCorners;
    std::uint8_t ownedSides;
    /// Its face has no other patch.
    bool wholeFace;
    /// An edit has replaced it. It has no elements, and no slot of the tree leads to it.
    bool retired;

    bool loose() const { return face == NoIndex && !retired; }
};

/// What a ray reads of a mesh, by address. A level has thousands of small meshes, few of them in
/// the processor's cache, and each pointer followed on the way there is a wait for memory.
struct MeshEntry {
    TreeEntry tree;
    /// Both null for a large mesh, which is not stored in one piece.
    const Patch* patches = nullptr;
    const Vec3* positions = nullptr;
};

/// The search tree of one mesh, in the mesh's own space, so that instances share it. One tree
/// serves rays, vertices, edges and faces. Hidden faces, and what only they use, are left out.
class MeshIndex {
public:
    /// With `outline`, every edge counts as a loose one and there are no faces to meet.
    explicit MeshIndex(Mesh mesh, bool outline = false);

    /// The index of any other mesh. After a small edit it shares most of this one, and takes far
    /// less time than a new one.
    std::shared_ptr<const MeshIndex> updated(const Mesh& edited) const;

    const Mesh& mesh() const { return m_mesh; }
    const Topology& topology() const { return *m_topology; }
    const Ties& ties() const { return m_ties; }
    const Bvh8& tree() const { return m_tree; }
    const Box& bounds() const { return m_bounds; }
    bool outline() const { return m_outline; }
    bool hasLooseParts() const { return m_looseCount != 0; }

    Index itemCount() const { return m_patches.size(); }
    /// By the tree's item number.
    const Patch& patch(Index item) const { return m_patches[item]; }
    const PatchElements& elements(Index item) const { return m_elements[item]; }
    /// Those from `first` on that follow each other in memory: at least one, and none from `end`
    /// on.
    std::span<const PatchElements> elementsInARow(Index first, Index end) const
    {
        constexpr Index ChunkSize = decltype(m_elements)::ChunkSize;
        return {&m_elements[first], std::min(end - first, ChunkSize - first % ChunkSize)};
    }

    /// The edges that the patches run more often one way than the other: borders, and those of
    /// flipped faces and of fins. They are found when they are first asked for.
    std::span<const EdgeEnds> openEdges() const;

    const MeshEntry& entry() const { return m_entry; }

    /// Asks the processor for a short run of items that will be read soon.
    [[gnu::always_inline]] void prefetch(Index firstItem, Index endItem) const
    {
        for (const Index item : {firstItem, (firstItem + endItem) / 2, endItem - 1}) {
            __builtin_prefetch(&m_patches[item]);
            __builtin_prefetch(&m_elements[item]);
        }
    }

    /// The same for all that lies below a node two levels above its items, positions included.
    /// For any other node it does nothing.
    void prefetchBelow(const Bvh8Node& node) const;

    /// The vertices that a run of items owns.
    std::span<const VertexId> verticesOf(Index firstItem, Index endItem) const
    {
        return m_owned->between(firstItem, endItem);
    }

private:
    class Splice;

    struct OpenEdges {
        std::once_flag found;
        std::vector<EdgeEnds> ends;
    };

    void assignOwners(std::span<const Patch> patches, std::span<PatchElements> elements);
    void findEntry();
    Box boxOf(const Patch& patch) const;
    Bvh8::CornersOf cornersOfItems() const;
    std::shared_ptr<const MeshIndex> refitted(const Mesh& moved) const;
    std::shared_ptr<const MeshIndex> spliced(const Mesh& edited) const;
    std::vector<VertexId> followPositions(const Mesh& before, bool& mayShrink);
    void tightenBounds();
    void reachFurthest(const Bvh8Node& node, int side, double limit, double& furthest) const;
    std::vector<Index> itemsAt(std::span<const VertexId> vertices) const;
    bool followTriangulation(std::span<const Index> items, const Mesh& before);

    Mesh m_mesh;
    std::shared_ptr<const Topology> m_topology;
    Bvh8 m_tree;
    Box m_bounds;
    MeshEntry m_entry;
    bool m_outline;
    Index m_looseCount = 0;
    Index m_retiredCount = 0;
    SharedArray<Patch> m_patches;
    SharedArray<PatchElements> m_elements;
    /// By item.
    std::shared_ptr<const Buckets<VertexId>> m_owned;
    Ties m_ties;
    /// Shared with the indices that differ only in positions.
    std::shared_ptr<OpenEdges> m_open = std::make_shared<OpenEdges>();
};

} // namespace bw
