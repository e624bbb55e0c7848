#include "picking/cpu/PickScope.h"

namespace bw {

const PlacedEntity* PickScope::find(EntityId id) const
{
    if (m_index != nullptr)
        return m_index->find(id);
    return m_only != nullptr && m_only->id == id ? m_only : nullptr;
}

bool PickScope::hasLooseParts() const
{
    if (m_index != nullptr)
        return m_index->hasLooseParts();
    return m_only != nullptr && m_only->placed.index().hasLooseParts();
}

std::optional<Rule> PickScope::objectionTo(const PlacedEntity& entity) const
{
    if (!entity.shown || isPartLeftOut(entity))
        return Rule::Hidden;
    if (entity.locked && m_query.event == PickEvent::Point)
        return Rule::Locked;
    if ((m_query.layers >> entity.layer & 1U) == 0)
        return Rule::Layer;
    if (ignores(entity) || (entity.id == m_query.passedOver && entity.id != EntityId::None) ||
        (m_query.only != nullptr && !m_query.only->holds(entity.id)))
        return Rule::Filter;
    return std::nullopt;
}

bool PickScope::isPartLeftOut(const PlacedEntity& entity) const
{
    return m_query.parts != nullptr && m_index != nullptr && entity.placed.index().outline() &&
           m_index->scene().entity(entity.id).part != Stamp::None &&
           !m_query.parts->holds(entity.id);
}

Candidate PickScope::candidateOn(const PlacedEntity& entity, const Hit& hit) const
{
    Candidate candidate{.hit = hit,
                        .order = entity.layerOrder,
                        .layer = entity.layer,
                        .holdsSelection = m_selection != nullptr && m_selection->holds(entity.id),
                        .lost = objectionTo(entity)};
    candidate.hit.entity = entity.id;
    if (!candidate.lost && !m_query.filter.has(hit.kind))
        candidate.lost = Rule::Filter;
    return candidate;
}

} // namespace bw
