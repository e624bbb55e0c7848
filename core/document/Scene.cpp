#include "core/document/Scene.h"

#include "core/document/SceneSettings.h"
#include "core/mesh/Measures.h"

#include <unordered_set>

namespace bw {
namespace {

constexpr Index NameTableCount = 1024;

Index nameTableOf(const QString& name)
{
    return static_cast<Index>(qHash(name) % NameTableCount);
}

/// `wall` for `wall.001`, so that a copy of a copy gets one suffix and not two.
QString withoutSuffix(const QString& name)
{
    const auto dot = name.lastIndexOf('.');
    const QStringView digits = QStringView(name).mid(dot + 1);
    const bool numbered = dot > 0 && digits.size() >= 3 &&
                          std::ranges::all_of(digits, [](QChar c) { return c.isDigit(); });
    return numbered ? name.left(dot) : name;
}

template <class Named>
std::optional<Index> indexNamed(const SharedArray<Named>& list, const QString& name)
{
    for (Index at = 0; at < list.size(); ++at)
        if (list[at].name == name)
            return at;
    return std::nullopt;
}

template <class Named>
Index putByName(SharedArray<Named>& list, Named item)
{
    const Index at = indexNamed(list, item.name).value_or(list.size());
    list.growTo(at + 1, {});
    list.set(at, std::move(item));
    return at;
}

/// The key of all that is too large to be filed by cell.
constexpr quint64 Anywhere = 0;

/// The keys of the cells of a coarse grid that a box touches. Distant cells may share one.
std::vector<quint64> cellsOf(const Box& box)
{
    constexpr double CellSize = 8;
    constexpr double MostCells = 64;
    const Vec3 low = glm::floor(box.min / CellSize);
    const Vec3 counts = glm::floor(box.max / CellSize) - low + 1.0;
    const double count = counts.x * counts.y * counts.z;
    if (!std::isfinite(count) || count > MostCells || box.empty())
        return {Anywhere};
    std::vector<quint64> keys;
    for (int x = 0; x < counts.x; ++x)
        for (int y = 0; y < counts.y; ++y)
            for (int z = 0; z < counts.z; ++z)
                keys.push_back(qHashMulti(0, low.x + x, low.y + y, low.z + z));
    return keys;
}

bool isFiledByPlace(const Entity& entity)
{
    return entity.part != Stamp::None && !entity.mesh.empty() &&
           entity.mesh.vertexCount() <= Scene::MaxFiledVertices;
}

std::vector<quint64> cellsOf(const Entity* entity)
{
    if (entity == nullptr || !isFiledByPlace(*entity))
        return {};
    return cellsOf(boundsOf(entity->mesh).transformed(entity->transform));
}

/// Moves an entity from one key to another. `Key::None` is not filed.
template <class Key>
void refileBy(EntityTable& table, Key Entity::*field, const Entity* old, const Entity* now)
{
    if (old != nullptr && now != nullptr && old->*field == now->*field)
        return;
    if (old != nullptr && old->*field != Key::None)
        table.set(static_cast<quint64>(old->*field), old->id, false);
    if (now != nullptr && now->*field != Key::None)
        table.set(static_cast<quint64>(now->*field), now->id, true);
}

void refileByPrefab(EntityTable& table, const Entity* old, const Entity* now)
{
    if (old != nullptr && now != nullptr && old->prefab == now->prefab)
        return;
    if (old != nullptr && !old->prefab.isEmpty())
        table.set(qHash(old->prefab), old->id, false);
    if (now != nullptr && !now->prefab.isEmpty())
        table.set(qHash(now->prefab), now->id, true);
}

} // namespace

Scene::Scene()
    : m_layers{Layer{"default"}}, m_materials{Material{"default"}},
      m_settings(std::make_shared<const SceneSettings>())
{
    m_names.growTo(NameTableCount, {});
}

std::vector<const Entity*> Scene::entities() const
{
    std::vector<const Entity*> list;
    list.reserve(m_count);
    for (const auto& entity : m_entities)
        if (entity)
            list.push_back(entity.get());
    return list;
}

const Entity* Scene::find(EntityId id) const
{
    return indexOf(id) < m_entities.size() ? m_entities[indexOf(id)].get() : nullptr;
}

const Entity* Scene::find(const QString& name) const
{
    return find(m_names[nameTableOf(name)].value(name, EntityId::None));
}

std::span<const EntityId> Scene::followersOf(EntityId path) const
{
    return m_byPath.at(indexOf(path));
}

std::span<const EntityId> Scene::childrenOf(EntityId parent) const
{
    return m_byParent.at(indexOf(parent));
}

std::span<const EntityId> Scene::instancesOf(Stamp link) const
{
    return m_byLink.at(static_cast<quint64>(link));
}

std::span<const EntityId> Scene::copiesOfPrefab(const QString& name) const
{
    return m_byPrefab.at(qHash(name));
}

std::vector<EntityId> Scene::partsNear(const Box& box) const
{
    std::vector<EntityId> found;
    std::vector<quint64> cells = cellsOf(box);
    if (cells.front() == Anywhere) {
        for (const Entity* entity : entities())
            if (isFiledByPlace(*entity))
                found.push_back(entity->id);
        return found;
    }
    cells.push_back(Anywhere);
    for (const quint64 cell : cells)
        std::ranges::copy(m_partsByCell.at(cell), std::back_inserter(found));
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

void Scene::refile(const Entity* old, const Entity* now)
{
    refileBy(m_byParent, &Entity::parent, old, now);
    refileBy(m_byLink, &Entity::link, old, now);
    refileBy(m_byPath, &Entity::along, old, now);
    refileByPrefab(m_byPrefab, old, now);
    const std::vector<quint64> left = cellsOf(old);
    const std::vector<quint64> entered = cellsOf(now);
    if (left == entered)
        return;
    const EntityId id = (now != nullptr ? now : old)->id;
    for (const quint64 cell : left)
        m_partsByCell.set(cell, id, false);
    for (const quint64 cell : entered)
        m_partsByCell.set(cell, id, true);
}

QString Scene::uniqueName(const QString& wanted) const
{
    if (find(wanted) == nullptr)
        return wanted;
    const QString stem = withoutSuffix(wanted) + '.';
    const auto numbered = [&](Index n) { return stem + QString::number(n).rightJustified(3, '0'); };

    // Doubling and then halving, since counting up would make 100,000 boxes take quadratic time.
    Index taken = 0;
    Index free = 1;
    while (find(numbered(free)) != nullptr)
        taken = std::exchange(free, free * 2);
    while (free - taken > 1) {
        const Index middle = (taken + free) / 2;
        (find(numbered(middle)) != nullptr ? taken : free) = middle;
    }
    return numbered(free);
}

void Scene::setName(const QString& name, EntityId id)
{
    const Index at = nameTableOf(name);
    NameTable table = m_names[at];
    // Lets go of the array's share, so that a table which no other scene uses changes in place.
    m_names.set(at, {});
    if (id == EntityId::None)
        table.remove(name);
    else
        table.insert(name, id);
    m_names.set(at, std::move(table));
}

Status Scene::checkRoomFor(std::size_t added) const
{
    if (m_count + added > MaxEntities)
        return failure("A scene holds at most %1 entities. Delete some.", MaxEntities);
    return {};
}

EntityId Scene::add(Entity entity)
{
    const EntityId id{m_entities.size()};
    entity.id = id;
    entity.name = uniqueName(entity.name);
    setName(entity.name, id);
    refile(nullptr, &entity);
    m_entities.append(std::make_shared<const Entity>(std::move(entity)));
    ++m_count;
    m_stamp = newStamp();
    return id;
}

void Scene::replace(Entity entity)
{
    const Index at = indexOf(entity.id);
    if (m_entities[at]->name != entity.name) {
        setName(m_entities[at]->name, EntityId::None);
        setName(entity.name, entity.id);
    }
    refile(m_entities[at].get(), &entity);
    m_entities.set(at, std::make_shared<const Entity>(std::move(entity)));
    m_stamp = newStamp();
}

void Scene::remove(EntityId id)
{
    setName(entity(id).name, EntityId::None);
    refile(&entity(id), nullptr);
    m_entities.set(indexOf(id), nullptr);
    --m_count;
    m_stamp = newStamp();
}

bool Scene::inherits(const Entity& entity, bool Entity::*own, bool Layer::*ofLayer) const
{
    for (const Entity* at = &entity; at != nullptr; at = find(at->parent))
        if (at->*own)
            return true;
    return m_layers[entity.layer].*ofLayer;
}

bool Scene::shown(const Entity& entity) const
{
    return !inherits(entity, &Entity::hidden, &Layer::hidden);
}

bool Scene::locked(const Entity& entity) const
{
    return inherits(entity, &Entity::locked, &Layer::locked);
}

std::vector<EntityId> Scene::withDescendants(std::span<const EntityId> roots) const
{
    // Below one root nothing is met twice, and the call then costs only by what it finds.
    std::vector<bool> seen(roots.size() > 1 ? m_entities.size() : 0);
    std::vector<EntityId> found;
    const auto reach = [&](std::span<const EntityId> ids) {
        for (const EntityId id : ids)
            if (seen.empty()) {
                found.push_back(id);
            } else if (!seen[indexOf(id)]) {
                seen[indexOf(id)] = true;
                found.push_back(id);
            }
    };
    reach(roots);
    for (std::size_t done = 0; done != found.size();)
        reach(childrenOf(found[done++]));
    std::ranges::sort(found);
    return found;
}

std::optional<Index> Scene::findLayer(const QString& name) const
{
    return indexNamed(m_layers, name);
}

Index Scene::setLayer(Layer layer)
{
    m_stamp = newStamp();
    return putByName(m_layers, std::move(layer));
}

void Scene::setLayers(SharedArray<Layer> layers)
{
    m_layers = std::move(layers);
    m_stamp = newStamp();
}

std::optional<Index> Scene::findMaterial(const QString& name) const
{
    return indexNamed(m_materials, name);
}

Index Scene::setMaterial(Material material)
{
    m_stamp = newStamp();
    return putByName(m_materials, std::move(material));
}

void Scene::setSettings(SceneSettings settings)
{
    if (settings == *m_settings)
        return;
    m_settings = std::make_shared<const SceneSettings>(std::move(settings));
    m_stamp = newStamp();
}

std::vector<EntityId> Scene::changedSince(const Scene& other) const
{
    const bool longer = m_entities.size() >= other.m_entities.size();
    std::vector<EntityId> changed;
    (longer ? m_entities : other.m_entities)
        .forEachDifference(longer ? other.m_entities : m_entities, [&](Index at) {
            if (find(EntityId{at}) != other.find(EntityId{at}))
                changed.push_back(EntityId{at});
        });
    return changed;
}

std::size_t Scene::bytesBeyond(const Scene& other) const
{
    std::size_t bytes =
        m_entities.bytesBeyond(other.m_entities) + //
        m_names.bytesBeyond(other.m_names) + m_byParent.bytesBeyond(other.m_byParent) +
        m_byLink.bytesBeyond(other.m_byLink) + m_partsByCell.bytesBeyond(other.m_partsByCell) +
        m_byPrefab.bytesBeyond(other.m_byPrefab) + m_byPath.bytesBeyond(other.m_byPath) +
        m_materials.bytesBeyond(other.m_materials);
    std::unordered_set<Stamp> counted;
    for (const EntityId id : changedSince(other)) {
        const Entity* ours = find(id);
        const Entity* theirs = other.find(id);
        if (ours == nullptr)
            continue;
        bytes += sizeof(Entity);
        if (counted.insert(ours->mesh.stamp()).second)
            bytes += ours->mesh.bytesBeyond(theirs != nullptr ? theirs->mesh : Mesh());
    }
    return bytes;
}

} // namespace bw
