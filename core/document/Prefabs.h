#pragma once

#include "core/base/Result.h"
#include "core/document/PrefabRecord.h"
#include "core/document/Scene.h"

#include <QStringList>

#include <span>
#include <vector>

// A copy of a prefab is a group that names it. Its members are ordinary entities, so every tool,
// check and export takes them as they are. Those that stand for each other in different copies have
// one key, and are linked instances. No copy is the master: `keepCopiesAlike` carries an edit of
// any one to the others.

namespace bw {

/// The nearest, or null.
[[nodiscard]] const Entity* copyAbove(const Scene& scene, const Entity& entity);
/// The entity itself if it is a copy, and else the nearest above it, or null.
[[nodiscard]] const Entity* copyAround(const Scene& scene, const Entity& entity);
[[nodiscard]] bool liesWithin(const Scene& scene, EntityId id, EntityId outer);

struct Member {
    EntityId id = EntityId::None;
    /// The nearest member above it, or the copy.
    EntityId parent = EntityId::None;
};

/// Oldest first. A copy inside it counts as one member. Parts are none, since they follow from
/// their owners.
[[nodiscard]] std::vector<Member> membersOfCopy(const Scene& scene, EntityId copy);

/// `ids`, and each copy that is not `entered` and has all its selectable members among them.
/// Ascending. Select All takes members and not groups, and all of a copy is that copy.
[[nodiscard]] std::vector<EntityId>
withWholeCopies(const Scene& scene, std::span<const EntityId> ids, EntityId entered);

enum class KeySource : std::uint8_t {
    /// So that it stays when a model is exported again.
    Name,
    /// So that what two people add under one name is told apart.
    NameAndShape
};

/// Gives a key to each member that has none, or shares one with an older member. Returns those
/// keys.
std::vector<MemberKey> giveMemberKeys(Scene& scene, EntityId copy,
                                      KeySource source = KeySource::NameAndShape);

/// Of those with copies and those without, by the alphabet.
[[nodiscard]] QStringList prefabNames(const Scene& scene);
[[nodiscard]] bool hasPrefab(const Scene& scene, const QString& name);
/// `wanted` if it is free, else with a number.
[[nodiscard]] QString uniquePrefabName(const Scene& scene, const QString& wanted);
/// The name of the one that is kept in a file, or nothing.
[[nodiscard]] QString prefabInFile(const Scene& scene, const QString& path);

/// An empty record stands for none.
[[nodiscard]] PrefabRecord prefabRecordOf(const Scene& scene, const QString& name);
void setPrefabRecord(Scene& scene, const QString& name, const PrefabRecord& record);
/// In its copies and its record, and in the prefabs without copies that hold one. `name` is free.
void renamePrefab(Scene& scene, const QString& prefab, const QString& name);

/// Fails if a copy at or below `id` lies inside a copy of the same prefab, or anything too deep.
Status checkPrefabNesting(const Scene& scene, EntityId id);

} // namespace bw
