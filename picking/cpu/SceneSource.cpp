#include "picking/cpu/SceneSource.h"

#include "picking/cpu/ScenePicker.h"
#include "picking/cpu/SubObjectPicker.h"

namespace bw {
namespace {

PickScope scopeOf(const PickQuery& query, const Document& document)
{
    return {query, query.scene != nullptr ? *query.scene : document.index(), &document.selection()};
}

} // namespace

struct SceneSource::Pickers {
    ScenePicker entities;
    SubObjectPicker elements;
};

SceneSource::SceneSource(const Document& document)
    : PickSource("scene", Priority::Scene,
                 {PickEvent::Point, PickEvent::Place, PickEvent::Navigate}),
      m_document(document), m_pickers(std::make_unique<Pickers>())
{}

SceneSource::~SceneSource() = default;

void SceneSource::gather(const PickQuery& query, Gather how, std::vector<Candidate>& into)
{
    const PickScope scope = scopeOf(query, m_document);
    if (query.filter.has(ElementKind::Entity))
        m_pickers->entities.gather(scope, how, into);
    else
        m_pickers->elements.gather(scope, SceneVisibility(scope).unlessXray(), how, into);
}

Selection SceneSource::within(const PickQuery& query, const Marquee& marquee, ElementKind kind)
{
    const PickScope scope = scopeOf(query, m_document);
    if (kind == ElementKind::Entity)
        return m_pickers->entities.within(scope, marquee);
    return m_pickers->elements.select(scope, marquee, kind, SceneVisibility(scope).unlessXray());
}

} // namespace bw
