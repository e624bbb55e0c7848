#include "core/document/Prefabs.h"

#include "core/document/Hierarchy.h"
#include "core/document/Overrides.h"
#include "core/document/Parts.h"
#include "core/document/SceneSettings.h"
#include "core/mesh/Measures.h"
#include "core/recipe/Recipe.h"

#include <QFileInfo>
#include <QSet>

#include <algorithm>
#include <set>
#include <unordered_set>
#include <utility>

namespace bw {
namespace {

/// `inBoolean` if `id` is a boolean inside the copy, or a group in one.
void addMembersBelow(const Scene& scene, EntityId id, EntityId parent, bool inBoolean,
                     std::vector<Member>& members)
{
    for (const EntityId child : scene.childrenOf(id)) {
        const Entity& entity = scene.entity(child);
        const bool holdsParts = inBoolean && isGroup(entity) && entity.prefab.isEmpty();
        const bool isMember = entity.part == Stamp::None && !holdsParts;
        if (isMember)
            members.push_back({child, parent});
        if (entity.prefab.isEmpty())
            addMembersBelow(scene, child, isMember ? child : parent,
                            holdsParts || entity.boolean() != nullptr, members);
    }
}

MemberKey firstKeyFor(const Entity& copy, const Entity& member, KeySource source)
{
    constexpr std::size_t KeyCount = 1'000'000'000;
    std::size_t hash = qHash(member.name);
    if (source == KeySource::NameAndShape) {
        const Box box = boundsOf(member.mesh).transformed(placingIn(copy, member));
        hash = qHashMulti(hash, box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z);
    }
    return static_cast<MemberKey>(1 + hash % KeyCount);
}

/// The first cut makes a member the base of a new boolean, which then stands for it.
void succeedBase(Scene& scene, Entity& member)
{
    const Entity* base = &member;
    while (base != nullptr && base->member == MemberKey::None)
        base =
            base->boolean() != nullptr ? partWith(scene, base->id, base->boolean()->key) : nullptr;
    if (base == nullptr || base == &member)
        return;
    Entity emptied = *base;
    member.member = std::exchange(emptied.member, MemberKey::None);
    member.overrides = std::exchange(emptied.overrides, nullptr);
    scene.replace(std::move(emptied));
}

Status checkNestingBelow(const Scene& scene, const Entity& entity, QStringList& above)
{
    if (!entity.prefab.isEmpty() && above.contains(entity.prefab))
        return failure(
            "The prefab \"%1\" would hold a copy of itself, which would never end. Leave "
            "the group first, or unpack the copy.",
            entity.prefab);
    if (std::cmp_greater_equal(above.size(), Scene::MaxDepth))
        return failure(
            "\"%1\" would be nested more than %2 deep in a copy of its prefab. Use fewer "
            "groups.",
            entity.name, Scene::MaxDepth);
    above.append(entity.prefab);
    for (const EntityId child : scene.childrenOf(entity.id))
        if (Status sound = checkNestingBelow(scene, scene.entity(child), above); !sound)
            return sound;
    above.removeLast();
    return {};
}

} // namespace

const Entity* copyAbove(const Scene& scene, const Entity& entity)
{
    const Entity* above = scene.find(entity.parent);
    while (above != nullptr && above->prefab.isEmpty())
        above = scene.find(above->parent);
    return above;
}

const Entity* copyAround(const Scene& scene, const Entity& entity)
{
    return entity.prefab.isEmpty() ? copyAbove(scene, entity) : &entity;
}

bool liesWithin(const Scene& scene, EntityId id, EntityId outer)
{
    const Entity* at = scene.find(id);
    while (at != nullptr && at->id != outer)
        at = scene.find(at->parent);
    return at != nullptr;
}

std::vector<Member> membersOfCopy(const Scene& scene, EntityId copy)
{
    std::vector<Member> members;
    addMembersBelow(scene, copy, copy, false, members);
    std::ranges::sort(members, {}, &Member::id);
    return members;
}

std::vector<EntityId> withWholeCopies(const Scene& scene, std::span<const EntityId> ids,
                                      EntityId entered)
{
    std::set<EntityId> all(ids.begin(), ids.end());
    const auto isTaken = [&](const Member& member) {
        const Entity& entity = scene.entity(member.id);
        return all.contains(member.id) || all.contains(member.parent) ||
               !scene.selectable(entity) || (isGroup(entity) && entity.prefab.isEmpty());
    };
    // Each round goes out by one level of nesting.
    for (std::vector<EntityId> added(ids.begin(), ids.end()); !added.empty();) {
        std::set<EntityId> copies;
        for (const EntityId id : std::exchange(added, {}))
            if (const Entity* copy = copyAbove(scene, scene.entity(id)))
                copies.insert(copy->id);
        for (const EntityId copy : copies)
            if (!liesWithin(scene, entered, copy) &&
                std::ranges::all_of(membersOfCopy(scene, copy), isTaken) && all.insert(copy).second)
                added.push_back(copy);
    }
    return {all.begin(), all.end()};
}

std::vector<MemberKey> giveMemberKeys(Scene& scene, EntityId copy, KeySource source)
{
    std::unordered_set<MemberKey> taken{MemberKey::None};
    std::vector<EntityId> lacking;
    for (const Member& member : membersOfCopy(scene, copy))
        if (!taken.insert(scene.entity(member.id).member).second)
            lacking.push_back(member.id);

    std::vector<MemberKey> given;
    given.reserve(lacking.size());
    for (const EntityId id : lacking) {
        Entity entity = scene.entity(id);
        succeedBase(scene, entity);
        if (entity.member == MemberKey::None)
            entity.member = firstKeyFor(scene.entity(copy), entity, source);
        // Counting up gives a clash the same answer in every copy.
        while (!taken.insert(entity.member).second)
            entity.member = static_cast<MemberKey>(static_cast<Index>(entity.member) + 1);
        given.push_back(entity.member);
        scene.replace(std::move(entity));
    }
    return given;
}

QStringList prefabNames(const Scene& scene)
{
    QSet<QString> names;
    for (const Entity* entity : scene.entities())
        if (!entity->prefab.isEmpty())
            names.insert(entity->prefab);
    for (const auto& [name, record] : scene.settings().prefabs)
        if (record.unplaced)
            names.insert(name);
    QStringList sorted = names.values();
    sorted.sort();
    return sorted;
}

bool hasPrefab(const Scene& scene, const QString& name)
{
    return !scene.copiesOfPrefab(name).empty() || prefabRecordOf(scene, name).unplaced;
}

QString uniquePrefabName(const Scene& scene, const QString& wanted)
{
    QString name = wanted;
    for (int number = 2; hasPrefab(scene, name) || scene.settings().prefabs.contains(name);
         ++number)
        name = wanted + ' ' + QString::number(number);
    return name;
}

QString prefabInFile(const Scene& scene, const QString& path)
{
    const QFileInfo file(path);
    for (const auto& [name, record] : scene.settings().prefabs)
        if (!record.file.isEmpty() &&
            (record.file == path || (file.exists() && QFileInfo(record.file) == file)))
            return name;
    return {};
}

PrefabRecord prefabRecordOf(const Scene& scene, const QString& name)
{
    const auto found = scene.settings().prefabs.find(name);
    return found != scene.settings().prefabs.end() ? found->second : PrefabRecord();
}

void setPrefabRecord(Scene& scene, const QString& name, const PrefabRecord& record)
{
    if (record == prefabRecordOf(scene, name))
        return;
    SceneSettings settings = scene.settings();
    if (record == PrefabRecord())
        settings.prefabs.erase(name);
    else
        settings.prefabs[name] = record;
    scene.setSettings(std::move(settings));
}

void renamePrefab(Scene& scene, const QString& prefab, const QString& name)
{
    const std::span<const EntityId> copies = scene.copiesOfPrefab(prefab);
    for (const EntityId id : std::vector(copies.begin(), copies.end()))
        setField(scene, id, &Entity::prefab, name);
    SceneSettings settings = scene.settings();
    if (auto record = settings.prefabs.extract(prefab))
        settings.prefabs[name] = record.mapped();
    for (auto& [other, record] : settings.prefabs)
        if (record.unplaced && !record.unplaced->copiesOfPrefab(prefab).empty()) {
            Scene contents = *record.unplaced;
            renamePrefab(contents, prefab, name);
            record.unplaced = std::make_shared<const Scene>(std::move(contents));
        }
    scene.setSettings(std::move(settings));
}

Status checkPrefabNesting(const Scene& scene, EntityId id)
{
    QStringList above;
    for (const Entity* at = scene.find(scene.entity(id).parent); at != nullptr;
         at = scene.find(at->parent))
        above.append(at->prefab);
    return checkNestingBelow(scene, scene.entity(id), above);
}

} // namespace bw
