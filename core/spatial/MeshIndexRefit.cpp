#include "core/mesh/Measures.h"
#include "core/mesh/Triangulation.h"
#include "core/spatial/MeshIndex.h"

#include <numeric>

namespace bw {
namespace {

/// Whether a point that held a side of the box has moved inward from it.
bool leavesBorder(const Box& box, const Vec3& from, const Vec3& to)
{
    return glm::any(glm::equal(from, box.min) && glm::greaterThan(to, from)) ||
           glm::any(glm::equal(from, box.max) && glm::lessThan(to, from));
}

/// The same quad, starting one corner later.
void turnQuad(Patch& patch, PatchElements& on)
{
    const auto turned = [](unsigned bits) {
        return static_cast<std::uint8_t>((bits >> 1U | bits << 3U) & 15U);
    };
    std::rotate(patch.begin(), patch.begin() + 1, patch.end());
    std::rotate(on.sides.begin(), on.sides.begin() + 1, on.sides.end());
    on.ownedCorners = turned(on.ownedCorners);
    on.ownedSides = turned(on.ownedSides);
}

} // namespace

/// Null unless only positions or materials differ, and the same ties hold.
std::shared_ptr<const MeshIndex> MeshIndex::refitted(const Mesh& moved) const
{
    if (moved.topologyStamp() != m_mesh.topologyStamp() ||
        moved.data().hiddenFaces != m_mesh.data().hiddenFaces ||
        Ties(moved).edges() != m_ties.edges())
        return nullptr;
    auto next = std::make_shared<MeshIndex>(*this);
    next->m_mesh = moved;

    bool mayShrink = false;
    const std::vector<Index> items = itemsAt(next->followPositions(m_mesh, mayShrink));
    if (!next->followTriangulation(items, m_mesh))
        return nullptr;
    next->m_tree.refit(items, next->m_bounds, next->cornersOfItems());
    if (mayShrink)
        next->tightenBounds();
    next->findEntry();
    return next;
}

/// Widens the bounds, and returns the vertices that have moved, come or gone.
std::vector<VertexId> MeshIndex::followPositions(const Mesh& before, bool& mayShrink)
{
    const Box old = m_bounds;
    std::vector<VertexId> vertices;
    m_mesh.data().positions.forEachDifference(before.data().positions, [&](VertexId vertex) {
        vertices.push_back(vertex);
        m_bounds.add(m_mesh.position(vertex));
        mayShrink =
            mayShrink || (vertex < before.vertexCount() &&
                          leavesBorder(old, before.position(vertex), m_mesh.position(vertex)));
    });
    for (VertexId vertex = m_mesh.vertexCount(); vertex < before.vertexCount(); ++vertex) {
        vertices.push_back(vertex);
        mayShrink = mayShrink || leavesBorder(old, before.position(vertex), old.centre());
    }
    return vertices;
}

/// Finds each side through the tree, so that sculpting a large mesh does not read all of it.
void MeshIndex::tightenBounds()
{
    // The tree lacks the vertices that only hidden faces use.
    if (m_tree.empty() || !m_mesh.data().hiddenFaces.empty()) {
        m_bounds = boundsOf(m_mesh);
        return;
    }
    for (int side = 0; side < 6; ++side) {
        double& bound = side < 3 ? m_bounds.min[side] : m_bounds.max[side - 3];
        const double sign = side < 3 ? -1 : 1;
        double furthest = -Infinity;
        reachFurthest(m_tree.node(0), side, sign * bound, furthest);
        bound = sign * furthest;
    }
}

/// Distances count outward from `side`, which is a place in a node's `planes`. The search ends at
/// the first vertex that reaches `limit`, since a flat mesh has all of them there.
void MeshIndex::reachFurthest(const Bvh8Node& node, int side, double limit, double& furthest) const
{
    const int axis = side % 3;
    const double sign = side < 3 ? -1 : 1;
    const double slack = Bvh8::roundingAt(m_tree.radius() + largestMagnitude(m_tree.origin()));
    const auto reachOf = [&](unsigned slot) {
        return sign * (node.planes[side][slot] + m_tree.origin()[axis]);
    };
    for (unsigned left = node.slotBits; left != 0 && furthest < limit;) {
        auto slot = static_cast<unsigned>(std::countr_zero(left));
        for (unsigned others = left; others != 0;)
            if (const unsigned other = takeLowestBit(others); reachOf(other) > reachOf(slot))
                slot = other;
        if (reachOf(slot) + slack < furthest)
            return;
        left &= ~(1U << slot);
        if (!node.bottom())
            reachFurthest(m_tree.node(node.firstChild + slot), side, limit, furthest);
        else
            for (const VertexId vertex : m_patches[node.firstItem + slot])
                furthest = std::max(furthest, sign * m_mesh.position(vertex)[axis]);
    }
}

/// In ascending order. It may name more than those that hold one of the vertices.
std::vector<Index> MeshIndex::itemsAt(std::span<const VertexId> vertices) const
{
    std::vector<Index> items;
    // Looking a vertex up costs about as much as refitting this many patches.
    constexpr std::size_t LookupCost = 16;
    bool few = vertices.size() * LookupCost < m_patches.size();
    for (std::size_t at = 0; few && at < vertices.size(); ++at) {
        const Vec3& position = m_mesh.position(vertices[at]);
        m_tree.forEachNear({position, position}, [&](Index item) { items.push_back(item); });
        few = items.size() < m_patches.size();
    }
    if (few) {
        std::ranges::sort(items);
        items.erase(std::unique(items.begin(), items.end()), items.end());
    } else {
        items.resize(m_patches.size());
        std::iota(items.begin(), items.end(), 0);
    }
    return items;
}

/// Turns the quads whose diagonal has changed. False if a larger face now splits differently.
bool MeshIndex::followTriangulation(std::span<const Index> items, const Mesh& before)
{
    std::vector<FaceId> largerFaces;
    std::vector<CornerTriangle> triangles;
    for (const Index item : items) {
        PatchElements on = m_elements[item];
        Patch patch = m_patches[item];
        if (on.face != NoIndex && !on.wholeFace)
            largerFaces.push_back(on.face);
        if (!on.wholeFace || m_mesh.loop(on.face).size() != 4)
            continue;
        triangulateFace(m_mesh, on.face, triangles);
        const EdgeId firstSide = m_topology->edgesOfFace(on.face)[triangles[0][0]];
        if (on.sides[0] == firstSide)
            continue;
        while (on.sides[0] != firstSide)
            turnQuad(patch, on);
        m_patches.set(item, patch);
        m_elements.set(item, on);
    }
    std::ranges::sort(largerFaces);
    largerFaces.erase(std::unique(largerFaces.begin(), largerFaces.end()), largerFaces.end());
    std::vector<CornerTriangle> earlier;
    return std::ranges::all_of(largerFaces, [&](FaceId face) {
        triangulateFace(m_mesh, face, triangles);
        triangulateFace(before, face, earlier);
        return triangles == earlier;
    });
}

} // namespace bw
