#include "picking/cpu/SightCache.h"

namespace bw {

void SightCache::keepFor(const PickScope& scope, ElementKind kind, const VisibilityTest* visibility)
{
    const Key key{scope.view(), kind, scope.stamp(),
                  visibility != nullptr ? visibility->stampIn(scope.view()) : Stamp::None};
    if (std::exchange(m_key, key) == key)
        return;
    m_starts.clear();
    m_sights.clear();
}

void SightCache::admit(const PlacedEntity& entity)
{
    if (!m_key.keeps())
        return;
    m_starts.resize(std::max<std::size_t>(m_starts.size(), indexOf(entity.id) + 1), NoRoom);
    if (std::size_t& start = m_starts[indexOf(entity.id)]; start == NoRoom) {
        const MeshIndex& index = entity.placed.index();
        start = m_sights.size();
        m_sights.insert(m_sights.end(), partCount(index) + index.itemCount(), Sight::Unknown);
    }
}

EntitySights SightCache::of(const PlacedEntity& entity)
{
    if (!m_key.keeps())
        return {};
    const MeshIndex& index = entity.placed.index();
    const auto all = std::span(m_sights).subspan(m_starts[indexOf(entity.id)]);
    return {all.first(partCount(index)), all.subspan(partCount(index), index.itemCount())};
}

std::size_t SightCache::partCount(const MeshIndex& index) const
{
    if (m_key.kind == ElementKind::Edge)
        return index.topology().edgeCount();
    return m_key.kind == ElementKind::Vertex ? index.mesh().vertexCount() : index.itemCount();
}

} // namespace bw
