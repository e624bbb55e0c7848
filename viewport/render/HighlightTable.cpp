#include "viewport/render/HighlightTable.h"

namespace bw {
namespace {

void flagFaces(const MeshIndex& mesh, ElementKind kind, std::span<const Index> ids,
               std::span<std::uint8_t> flags)
{
    const Topology& topology = mesh.topology();
    const auto flagFacesOf = [&](EdgeId edge) {
        for (const FaceId face : topology.facesOfEdge(edge))
            flags[face] = 1;
    };
    for (const Index id : ids) {
        if (kind == ElementKind::Face && id < flags.size())
            flags[id] = 1;
        else if (kind == ElementKind::Edge && id < topology.edgeCount())
            flagFacesOf(id);
        else if (kind == ElementKind::Vertex && id < mesh.mesh().vertexCount())
            std::ranges::for_each(topology.edgesAtVertex(id), flagFacesOf);
    }
}

} // namespace

void HighlightTable::update(const SceneIndex& index, const Selection& set)
{
    if (index.scene().stamp() == m_scene && set.stamp() == m_set)
        return;
    m_scene = index.scene().stamp();
    m_set = set.stamp();
    m_byFace = set.kind() != ElementKind::Entity;
    m_bounds = {};
    m_firstEntity = indexOf(set.items().front().entity);

    // The spare entries fill what a buffer's least size would leave undefined.
    std::vector<std::uint32_t> entities(indexOf(set.items().back().entity) - m_firstEntity + 4);
    std::vector<std::uint8_t> faces;
    for (const Selection::Item& item : set.items()) {
        const PlacedEntity* entity = index.find(item.entity);
        if (entity == nullptr)
            continue;
        m_bounds.add(entity->placed.bounds());
        const std::size_t first = faces.size();
        entities[indexOf(item.entity) - m_firstEntity] = static_cast<std::uint32_t>(first + 1);
        if (m_byFace) {
            faces.resize(first + entity->placed.mesh().faceCount());
            flagFaces(entity->placed.index(), set.kind(), item.ids,
                      std::span(faces).subspan(first));
        }
    }
    m_entities.assign<std::uint32_t>(entities);
    if (m_byFace)
        m_faces.assign<std::uint8_t>(faces);
}

void HighlightTable::apply(Program& program) const
{
    program.set("firstEntity", m_firstEntity);
    program.sample("entityTable", m_entities);
    if (m_byFace)
        program.sample("faceTable", m_faces);
}

} // namespace bw
