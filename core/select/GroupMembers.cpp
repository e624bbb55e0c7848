#include "core/select/GroupMembers.h"

#include "core/document/Scene.h"

namespace bw {

const Selection& GroupMembers::with(const Scene& scene, const Selection& selection)
{
    if (selection.kind() != ElementKind::Entity)
        // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is the document's own
        return selection;
    if (m_scene == scene.stamp() && m_selection == selection.stamp())
        return m_result;
    m_scene = scene.stamp();
    m_selection = selection.stamp();

    std::vector<EntityId> members = selection.entities();
    std::erase_if(members, [&](EntityId id) { return !scene.entity(id).mesh.empty(); });
    if (!members.empty())
        members = scene.withDescendants(members);
    std::erase_if(members, [&](EntityId id) { return !scene.shown(scene.entity(id)); });
    const Selection result = selection.combined(Selection::ofEntities(members), Combine::Add);
    if (result != m_result)
        m_result = result;
    return m_result;
}

} // namespace bw
