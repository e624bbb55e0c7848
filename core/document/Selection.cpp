#include "core/document/Selection.h"

#include "core/document/Scene.h"
#include "core/mesh/Topology.h"

#include <algorithm>

namespace bw {
namespace {

template <class T>
std::vector<T> combineSorted(std::span<const T> ours, std::span<const T> theirs, Combine how)
{
    std::vector<T> result;
    const auto out = std::back_inserter(result);
    if (how == Combine::Add)
        std::ranges::set_union(ours, theirs, out);
    else if (how == Combine::Remove)
        std::ranges::set_difference(ours, theirs, out);
    else
        std::ranges::set_symmetric_difference(ours, theirs, out);
    return result;
}

/// Drops the ids that `mesh` lacks or hides.
void limitIds(std::vector<Index>& ids, ElementKind kind, const Mesh& mesh)
{
    const bool hides = !mesh.data().hiddenFaces.empty();
    const auto topology = hides || kind == ElementKind::Edge ? mesh.topology() : nullptr;
    std::erase_if(ids, [&](Index id) {
        if (kind == ElementKind::Vertex)
            return id >= mesh.vertexCount() || (hides && vertexHidden(mesh, *topology, id));
        if (kind == ElementKind::Edge)
            return id >= topology->edgeCount() || (hides && edgeHidden(mesh, *topology, id));
        return id >= mesh.faceCount() || mesh.faceHidden(id);
    });
}

} // namespace

SelectMode modeFor(ElementKind kind)
{
    constexpr std::array Modes{SelectMode::Vertex, SelectMode::Edge, SelectMode::Face,
                               SelectMode::Object};
    return Modes[static_cast<std::size_t>(kind)];
}

ElementKind kindFor(SelectMode mode)
{
    constexpr std::array Kinds{ElementKind::Entity, ElementKind::Vertex, ElementKind::Edge,
                               ElementKind::Face, ElementKind::Vertex};
    return Kinds[static_cast<std::size_t>(mode)];
}

bool modeTakes(SelectMode mode, ElementKind kind)
{
    return mode == SelectMode::Any ? kind != ElementKind::Entity : kind == kindFor(mode);
}

Selection::Selection(ElementKind kind, std::vector<Item> items) : m_kind(kind)
{
    std::ranges::sort(items, {}, &Item::entity);
    std::vector<Item> merged;
    for (Item& item : items) {
        if (kind == ElementKind::Entity)
            item.ids.clear();
        else if (item.ids.empty())
            continue;
        if (merged.empty() || merged.back().entity != item.entity)
            merged.push_back(std::move(item));
        else
            merged.back().ids.insert(merged.back().ids.end(), item.ids.begin(), item.ids.end());
    }
    for (auto& [entity, ids] : merged)
        if (std::adjacent_find(ids.begin(), ids.end(), std::greater_equal{}) != ids.end()) {
            std::sort(ids.begin(), ids.end());
            ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
        }
    if (!merged.empty()) {
        m_items = std::make_shared<const std::vector<Item>>(std::move(merged));
        m_stamp = newStamp();
    }
}

Selection Selection::ofEntities(std::span<const EntityId> entities)
{
    std::vector<Item> items;
    for (const EntityId entity : entities)
        items.push_back({entity, {}});
    return {ElementKind::Entity, std::move(items)};
}

Selection Selection::ofOne(ElementKind kind, EntityId entity, Index id)
{
    return {kind, {Item{entity, {id}}}};
}

std::size_t Selection::count() const
{
    std::size_t total = 0;
    for (const Item& item : items())
        total += m_kind == ElementKind::Entity ? 1 : item.ids.size();
    return total;
}

std::span<const Selection::Item> Selection::items() const
{
    return m_items ? std::span(*m_items) : std::span<const Item>();
}

std::vector<EntityId> Selection::entities() const
{
    std::vector<EntityId> list;
    for (const Item& item : items())
        list.push_back(item.entity);
    return list;
}

const Selection::Item* Selection::itemOf(EntityId entity) const
{
    const auto all = items();
    const auto found = std::ranges::lower_bound(all, entity, {}, &Item::entity);
    return found != all.end() && found->entity == entity ? &*found : nullptr;
}

std::span<const Index> Selection::idsOf(EntityId entity) const
{
    const Item* item = itemOf(entity);
    return item != nullptr ? std::span(item->ids) : std::span<const Index>();
}

bool Selection::contains(ElementKind kind, EntityId entity, Index id) const
{
    if (kind != m_kind)
        return false;
    return kind == ElementKind::Entity ? holds(entity)
                                       : std::ranges::binary_search(idsOf(entity), id);
}

Selection Selection::combined(const Selection& other, Combine how) const
{
    if (how == Combine::Replace)
        return other;
    if (other.empty())
        return *this;
    if (other.m_kind != m_kind)
        return how == Combine::Remove ? *this : other;
    if (m_kind == ElementKind::Entity)
        return ofEntities(combineSorted<EntityId>(entities(), other.entities(), how));

    std::vector<Item> result;
    for (const EntityId entity :
         combineSorted<EntityId>(entities(), other.entities(), Combine::Add))
        result.push_back({entity, combineSorted(idsOf(entity), other.idsOf(entity), how)});
    return {m_kind, std::move(result)};
}

Selection Selection::limitedTo(const Scene& scene) const
{
    std::vector<Item> kept;
    for (const Item& item : items()) {
        const Entity* entity = scene.find(item.entity);
        if (entity == nullptr || !scene.selectable(*entity))
            continue;
        kept.push_back(item);
        if (m_kind != ElementKind::Entity)
            limitIds(kept.back().ids, m_kind, entity->mesh);
    }
    const Selection limited(m_kind, std::move(kept));
    return limited.count() == count() ? *this : limited;
}

bool Selection::operator==(const Selection& other) const
{
    return m_stamp == other.m_stamp ||
           (m_kind == other.m_kind && std::ranges::equal(items(), other.items()));
}

} // namespace bw
