#include "viewport/pointing/Cutters.h"

#include "core/document/Twins.h"

namespace bw {
namespace {

void keepIfSame(Selection& kept, const Selection& now)
{
    if (kept != now)
        kept = now;
}

/// The parts at or below `roots` that have an outline. A hollow's inside has none: it has no edge
/// that its room lacks, and would take the clicks on those.
std::vector<EntityId> outlinedParts(const Scene& scene, std::span<const EntityId> roots)
{
    std::vector<EntityId> ids = scene.withDescendants(roots);
    std::erase_if(ids, [&](EntityId id) {
        const Entity& part = scene.entity(id);
        const Step* step = stepOf(scene, part);
        return part.part == Stamp::None || !scene.shown(part) ||
               (step != nullptr && step->as<Hollow>() != nullptr);
    });
    return ids;
}

} // namespace

void Cutters::follow(const Scene& scene, const Selection& selection, bool hidden)
{
    const bool sameScene = m_scene.stamp() == scene.stamp();
    if (sameScene && m_selection == selection.stamp() && m_hidden == hidden)
        return;
    m_selection = selection.stamp();
    m_hidden = hidden;
    if (!sameScene)
        listParts(scene);
    findStanding(selection);
    findPointed();
}

bool Cutters::pointAt(EntityId entity)
{
    const Entity* found = none() ? nullptr : m_scene.find(entity);
    EntityId whole = found != nullptr ? wholeOf(m_scene, *found).id : EntityId::None;
    whole = found != nullptr && m_scene.entity(whole).boolean() != nullptr ? whole : EntityId::None;
    if (std::exchange(m_whole, whole) == whole)
        return false;
    findPointed();
    return !m_pointed.empty();
}

const Selection& Cutters::withoutParts(const Selection& set)
{
    std::vector<Selection::Item> items;
    if (none() || std::ranges::none_of(set.items(), [&](const Selection::Item& item) {
            return m_parts.contains(item.entity);
        }))
        return m_withoutParts = set;
    std::ranges::copy_if(set.items(), std::back_inserter(items), [&](const Selection::Item& item) {
        return !m_parts.contains(item.entity);
    });
    keepIfSame(m_withoutParts, {set.kind(), std::move(items)});
    return m_withoutParts;
}

void Cutters::listParts(const Scene& scene)
{
    const auto look = [&](EntityId id) {
        const Entity* entity = scene.find(id);
        const Step* step = entity != nullptr ? stepOf(scene, *entity) : nullptr;
        m_parts.erase(id);
        m_misfits.erase(id);
        if (entity != nullptr && entity->part != Stamp::None)
            m_parts.insert(id);
        if (step != nullptr && step->misfit)
            m_misfits.insert(id);
    };
    for (const EntityId id : scene.changedSince(m_scene)) {
        look(id);
        // A part that is itself unchanged may have come to fit, or ceased to.
        if (const Entity* entity = scene.find(id);
            entity != nullptr && entity->boolean() != nullptr &&
            (!m_misfits.empty() || std::ranges::any_of(entity->recipe->steps, &Step::misfit)))
            std::ranges::for_each(partsOf(scene, id), look);
    }
    m_scene = scene;
}

void Cutters::findStanding(const Selection& selection)
{
    std::vector<EntityId> standing;
    std::vector<EntityId> selected;
    if (!m_hidden && !none()) {
        std::vector<EntityId> roots = selection.entities();
        roots.insert(roots.end(), m_misfits.begin(), m_misfits.end());
        standing = outlinedParts(m_scene, roots);
        std::ranges::copy_if(standing, std::back_inserter(selected),
                             [&](EntityId id) { return selection.holds(id); });
    }
    for (const EntityId id : selected)
        if (const Entity& part = m_scene.entity(id); isOpening(m_scene, part))
            std::ranges::copy(twinsOf(m_scene, part), std::back_inserter(standing));
    keepIfSame(m_standing, Selection::ofEntities(standing));
    keepIfSame(m_selected, Selection::ofEntities(selected));
}

void Cutters::findPointed()
{
    Selection own;
    if (!m_hidden && m_scene.find(m_whole) != nullptr) {
        std::vector<EntityId> parts = outlinedParts(m_scene, {&m_whole, 1});
        std::erase_if(parts, [this](EntityId id) {
            // A space is pointed at by its walls.
            return wholeOf(m_scene, m_scene.entity(id)).id != m_whole ||
                   spaceOf(m_scene, m_scene.entity(id)) != nullptr;
        });
        own = Selection::ofEntities(parts);
    }
    keepIfSame(m_pointed, own.combined(m_standing, Combine::Remove));
    m_all = m_standing.combined(m_pointed, Combine::Add);
}

} // namespace bw
