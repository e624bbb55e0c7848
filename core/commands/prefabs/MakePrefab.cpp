#include "core/commands/prefabs/MakePrefab.h"

#include "core/commands/prefabs/OwnShell.h"
#include "core/commands/prefabs/PrefabFiles.h"
#include "core/commands/targets/Carrying.h"
#include "core/commands/targets/Targets.h"
#include "core/document/Document.h"
#include "core/document/EntityKeys.h"
#include "core/document/Evaluator.h"
#include "core/document/Hierarchy.h"
#include "core/document/Parts.h"
#include "core/document/Prefabs.h"
#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/transform/Foot.h"

#include <QFileInfo>

#include <QJsonArray>
#include <algorithm>

namespace bw {
namespace {

Status checkPackable(const Scene& scene, std::span<const EntityId> ids)
{
    for (const EntityId id : ids) {
        const Entity& entity = scene.entity(id);
        if (scene.locked(entity))
            return failure("\"%1\" is locked. Unlock it first.", entity.name);
        if (const Entity* owner = ownerOfAnyIn(scene, entity))
            return failure("\"%1\" is a part of \"%2\". Make the prefab of that.", entity.name,
                           owner->name);
    }
    return {};
}

/// The group that becomes the copy, if `ids` are one that is none yet.
const Entity* loneGroupIn(const Scene& scene, std::span<const EntityId> ids)
{
    const Entity& first = scene.entity(ids.front());
    return ids.size() == 1 && isGroup(first) && first.prefab.isEmpty() ? &first : nullptr;
}

QString nameForPrefab(const Scene& scene, std::span<const EntityId> ids, const Arguments& given)
{
    if (given.has("name"))
        return given.text("name");
    const Entity* group = loneGroupIn(scene, ids);
    QString stem = group != nullptr ? group->name : "prefab";
    if (given.has("path"))
        stem = QFileInfo(given.text("path")).completeBaseName();
    return uniquePrefabName(scene, stem);
}

/// A member gives way, as the box "crate" does to the prefab "crate".
Status freeNameFor(Scene& scene, std::span<const EntityId> ids, const QString& name, bool insists)
{
    const Entity* holder = scene.find(name);
    if (holder == nullptr || holder == loneGroupIn(scene, ids))
        return {};
    if (std::ranges::none_of(ids, [&](EntityId id) { return liesWithin(scene, holder->id, id); }))
        return insists ? checkNewName(scene, name) : Status();
    setField(scene, holder->id, &Entity::name,
             scene.uniqueName(name.left(MaxNameLength - 16) + " piece"));
    return {};
}

/// The middle of their base or, with rooms, of the floor of the largest: walls and pits lie off the
/// grid and below the ground.
Vec3 originFor(const Scene& scene, std::span<const EntityId> ids)
{
    Box largest;
    const auto areaOf = [](const Box& box) {
        return box.empty() ? 0 : box.size().x * box.size().z;
    };
    for (const EntityId id : scene.withDescendants(ids))
        if (const Entity& entity = scene.entity(id); spaceOf(scene, entity) != nullptr)
            largest =
                std::ranges::max(largest, boundsOf(entity.mesh, entity.transform), {}, areaOf);
    return largest.empty() ? footOfAll(scene, ids) : footOfBox(largest);
}

Result<EntityId> packInto(Scene& scene, std::span<const EntityId> ids, const QString& name,
                          const Vec3& origin)
{
    EntityId id = ids.front();
    if (loneGroupIn(scene, ids) == nullptr) {
        if (const Status room = scene.checkRoomFor(1); !room)
            return room.error();
        id = scene.add({.name = name,
                        .parent = commonParentOf(scene, ids),
                        .layer = scene.entity(ids.front()).layer});
        if (const Status held = reparent(scene, ids, id); !held)
            return held.error();
    }
    Entity copy = scene.entity(id);
    const Mat4 frame = affine(Mat3(1), origin);
    copy.name = copy.name == name ? name : scene.uniqueName(name);
    copy.prefab = name;
    copy.keys = keysUnder(copy, frame);
    copy.transform = frame;
    copy.pivot = Vec3(0);
    scene.replace(std::move(copy));
    return id;
}

} // namespace

Reply makePrefab(Document& document, PrefabFiles& files, const Arguments& given)
{
    const auto targets = targetsWithCopies(document, given);
    if (!targets)
        return targets.error();
    Scene scene = document.scene();
    std::vector<EntityId> ids = topmostOf(scene, withContentsIfAsked(document, *targets, given));
    const QString name = nameForPrefab(scene, ids, given);
    if (hasPrefab(scene, name))
        return failure("There is a prefab \"%1\" already. Choose another name, such as \"%2\".",
                       name, uniquePrefabName(scene, name));
    const auto warnings = giveOwnShells(scene, ids, name.left(MaxNameLength - 16) + " shell");
    if (!warnings)
        return warnings.error();
    for (const Status& sound : {checkName(name), checkPackable(scene, ids)})
        if (!sound)
            return sound.error();
    if (const Status free = freeNameFor(scene, ids, name, given.has("name")); !free)
        return free.error();

    const auto copy = packInto(scene, ids, name,
                               given.has("origin") ? given.point("origin") : originFor(scene, ids));
    if (!copy)
        return copy.error();
    setPrefabRecord(scene, name, {});
    // The members get their keys here, which the file must hold too.
    if (const Status settled = document.evaluator().settle(scene, document.scene()); !settled)
        return settled.error();
    if (const Status saved =
            given.has("path") ? files.save(scene, name, given.text("path")) : Status();
        !saved)
        return saved.error();
    const QJsonObject reply{{"name", scene.entity(*copy).name},
                            {"prefab", name},
                            {"warnings", QJsonArray::fromStringList(*warnings)}};
    document.commit(text("Make Prefab"), std::move(scene),
                    Selection::ofOne(ElementKind::Entity, *copy), Endings::AskedFor);
    return reply;
}

} // namespace bw
