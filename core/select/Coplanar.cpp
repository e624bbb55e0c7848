#include "core/mesh/Measures.h"
#include "core/mesh/Triangulation.h"
#include "core/select/Nearby.h"
#include "core/select/Similar.h"

namespace bw {
namespace {

/// Wider than `CoincidentWithin`, since pieces that were saved as floats meet less exactly.
constexpr double TouchingWithin = 1e-4;

using WorldTriangle = std::array<Vec3, 3>;

WorldTriangle worldTriangle(const PlacedMesh& placed, VertexId a, VertexId b, VertexId c)
{
    return {placed.worldPosition(a), placed.worldPosition(b), placed.worldPosition(c)};
}

Vec3 worldNormalOf(const PlacedMesh& placed, FaceId face)
{
    const Vec3 normal = faceAreaVector(placed.mesh(), face) * Mat3(placed.toLocal());
    const double length = glm::length(normal);
    return length > 0 ? normal / length : Vec3(0);
}

bool apartAlong(const Vec3& axis, const WorldTriangle& one, const WorldTriangle& other)
{
    const auto spanOf = [&](const WorldTriangle& triangle) {
        return std::minmax({glm::dot(axis, triangle[0] - one[0]),
                            glm::dot(axis, triangle[1] - one[0]),
                            glm::dot(axis, triangle[2] - one[0])});
    };
    const auto ours = spanOf(one);
    const auto theirs = spanOf(other);
    return std::max(ours.first - theirs.second, theirs.first - ours.second) >
           TouchingWithin * glm::length(axis);
}

/// For two triangles that look along `normal`.
bool trianglesTouch(const WorldTriangle& one, const WorldTriangle& other, const Vec3& normal)
{
    for (const WorldTriangle* triangle : {&one, &other})
        for (std::size_t at = 0; at < 3; ++at)
            if (apartAlong(glm::cross((*triangle)[(at + 1) % 3] - (*triangle)[at], normal), one,
                           other))
                return false;
    return !apartAlong(normal, one, other);
}

/// Gathers flat areas. Faces are compared with the first of their area, not with their neighbour,
/// or a smooth sphere would count as flat.
class FlatFlood {
public:
    FlatFlood(const SceneIndex& index, double degrees)
        : m_index(index), m_leastAgreement(std::cos(glm::radians(degrees)) - 1e-12)
    {}

    const IdsByEntity& taken() const { return m_taken; }

    void spreadFrom(const PlacedEntity& entity, FaceId seed)
    {
        m_normal = worldNormalOf(entity.placed, seed);
        take(entity, seed);
        while (!m_pending.empty()) {
            const auto [owner, face] = m_pending.back();
            m_pending.pop_back();
            if (!spreadAcrossEdges(*owner, face) && m_index.entities().size() > 1)
                spreadToOtherEntities(*owner, face);
        }
    }

private:
    struct Place {
        const PlacedEntity* entity;
        FaceId face;
    };

    void take(const PlacedEntity& entity, FaceId face)
    {
        if (m_taken[entity.id].insert(face))
            m_pending.push_back({&entity, face});
    }

    bool agrees(const PlacedEntity& entity, FaceId face)
    {
        // The normal of an n-gon is kept, since each of its many neighbours asks for it.
        constexpr Index FewCorners = 16;
        const PlacedMesh& placed = entity.placed;
        if (placed.mesh().loop(face).size() <= FewCorners)
            return glm::dot(worldNormalOf(placed, face), m_normal) >= m_leastAgreement;
        const auto [known, fresh] = m_ngonNormals[entity.id].try_emplace(face);
        if (fresh)
            known->second = worldNormalOf(placed, face);
        return glm::dot(known->second, m_normal) >= m_leastAgreement;
    }

    /// True if the area goes on across every edge.
    bool spreadAcrossEdges(const PlacedEntity& entity, FaceId face)
    {
        const Topology& topology = entity.placed.index().topology();
        const IdSet& taken = m_taken[entity.id];
        bool surrounded = true;
        for (const EdgeId edge : topology.edgesOfFace(face)) {
            bool continued = false;
            for (const FaceId other : topology.facesOfEdge(edge)) {
                if (other == face || entity.placed.mesh().faceHidden(other) ||
                    !agrees(entity, other))
                    continue;
                continued = true;
                if (!taken.contains(other))
                    take(entity, other);
            }
            surrounded = surrounded && continued;
        }
        return surrounded;
    }

    void spreadToOtherEntities(const PlacedEntity& entity, FaceId face)
    {
        const FaceLoop loop = entity.placed.mesh().loop(face);
        triangulateFace(entity.placed.mesh(), face, m_triangles);
        for (const auto& [a, b, c] : m_triangles)
            takeTouching(worldTriangle(entity.placed, loop[a], loop[b], loop[c]), entity.id);
    }

    void takeTouching(const WorldTriangle& triangle, EntityId owner)
    {
        Box box;
        for (const Vec3& corner : triangle)
            box.add(corner);
        const auto test = [&](const PlacedEntity& other, Index item) {
            const FaceId face = other.placed.index().elements(item).face;
            if (face == NoIndex || m_taken[other.id].contains(face) || !agrees(other, face))
                return;
            const Patch& patch = other.placed.index().patch(item);
            for (const std::size_t second : {1U, 2U})
                if (trianglesTouch(
                        triangle,
                        worldTriangle(other.placed, patch[0], patch[second], patch[second + 1]),
                        m_normal))
                    take(other, face);
        };
        forEachPatchNear(m_index, box, TouchingWithin, owner, test);
    }

    const SceneIndex& m_index;
    double m_leastAgreement;
    Vec3 m_normal;
    IdsByEntity m_taken;
    std::vector<Place> m_pending;
    std::vector<CornerTriangle> m_triangles;
    std::unordered_map<EntityId, std::unordered_map<FaceId, Vec3>> m_ngonNormals;
};

} // namespace

Selection withCoplanar(const SceneIndex& index, const Selection& faces, double degrees)
{
    if (faces.kind() != ElementKind::Face)
        return faces;
    FlatFlood areas(index, degrees);
    for (const Selection::Item& item : faces.items())
        if (const PlacedEntity* entity = index.find(item.entity))
            for (const FaceId face : item.ids)
                areas.spreadFrom(*entity, face);
    return faces.combined(selectionOf(ElementKind::Face, areas.taken()), Combine::Add);
}

} // namespace bw
