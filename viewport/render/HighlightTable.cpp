#include "viewport/render/HighlightTable.h"

namespace bw {
namespace {

/// Calls `visit(face)` for the faces that an element tints, for some more than once.
template <class Visit>
void forEachFaceAt(const MeshIndex& mesh, ElementKind kind, Index id, const Visit& visit)
{
    const Topology& topology = mesh.topology();
    const auto visitFacesOf = [&](EdgeId edge) {
        std::ranges::for_each(topology.facesOfEdge(edge), visit);
    };
    if (kind == ElementKind::Face && id < mesh.mesh().faceCount())
        visit(id);
    else if (kind == ElementKind::Edge && id < topology.edgeCount())
        visitFacesOf(id);
    else if (kind == ElementKind::Vertex && id < mesh.mesh().vertexCount())
        std::ranges::for_each(topology.edgesAtVertex(id), visitFacesOf);
}

} // namespace

void HighlightTable::update(const SceneIndex& index, const Selection& set)
{
    const bool sameScene = std::exchange(m_scene, index.scene().stamp()) == index.scene().stamp();
    if (sameScene && set.stamp() == m_set.stamp())
        return;
    // A step of a marquee changes few elements of many.
    const bool follows = sameScene && set.kind() == m_set.kind() &&
                         std::ranges::equal(set.items(), m_set.items(), {},
                                            &Selection::Item::entity, &Selection::Item::entity);
    const Selection before = std::exchange(m_set, set);
    if (!follows)
        layOut(index);
    if (set.kind() == ElementKind::Entity)
        return;

    std::size_t first = 0;
    for (const Selection::Item& item : set.items()) {
        if (const PlacedEntity* entity = index.find(item.entity)) {
            const auto uses = std::span(m_uses).subspan(first, entity->placed.mesh().faceCount());
            count(entity->placed, follows ? before.idsOf(item.entity) : std::span<const Index>(),
                  item.ids, uses);
            first += uses.size();
        }
    }
    m_faces.assign<std::uint16_t>(m_uses);
}

/// Makes the table of entities, and room for their faces.
void HighlightTable::layOut(const SceneIndex& index)
{
    m_bounds = {};
    m_firstEntity = indexOf(m_set.items().front().entity);
    // The spare entries fill what a buffer's least size would leave undefined.
    std::vector<std::uint32_t> entities(indexOf(m_set.items().back().entity) - m_firstEntity + 4);
    std::uint32_t faces = 0;
    for (const Selection::Item& item : m_set.items()) {
        const PlacedEntity* entity = index.find(item.entity);
        if (entity == nullptr)
            continue;
        entities[indexOf(item.entity) - m_firstEntity] = faces + 1;
        if (m_set.kind() == ElementKind::Entity)
            m_bounds.add(entity->placed.bounds());
        else
            faces += entity->placed.mesh().faceCount();
    }
    m_entities.assign<std::uint32_t>(entities);
    m_uses.assign(faces, 0);
}

void HighlightTable::count(const PlacedMesh& placed, std::span<const Index> before,
                           std::span<const Index> now, std::span<std::uint16_t> uses)
{
    Box added;
    const auto add = [&](FaceId face) {
        if (uses[face]++ == 0)
            for (const VertexId corner : placed.mesh().loop(face))
                added.add(placed.mesh().position(corner));
    };
    const auto remove = [&](FaceId face) { --uses[face]; };
    auto old = before.begin();
    for (const Index id : now) {
        for (; old != before.end() && *old < id; ++old)
            forEachFaceAt(placed.index(), m_set.kind(), *old, remove);
        if (old != before.end() && *old == id)
            ++old;
        else
            forEachFaceAt(placed.index(), m_set.kind(), id, add);
    }
    for (; old != before.end(); ++old)
        forEachFaceAt(placed.index(), m_set.kind(), *old, remove);
    m_bounds.add(added.transformed(placed.toWorld()));
}

void HighlightTable::apply(Program& program) const
{
    program.set("firstEntity", m_firstEntity);
    program.sample("entityTable", m_entities);
    if (m_set.kind() != ElementKind::Entity)
        program.sample("faceTable", m_faces);
}

} // namespace bw
