#include "core/commands/entities/EntityCommands.h"

#include "core/base/NameList.h"
#include "core/commands/registry/CommandRegistry.h"
#include "core/commands/registry/SceneJson.h"
#include "core/commands/targets/Targets.h"
#include "core/document/EntityKeys.h"
#include "core/document/Hierarchy.h"
#include "core/document/Parts.h"
#include "core/document/PrefabCopies.h"
#include "core/document/Prefabs.h"
#include "core/document/Roles.h"
#include "core/document/SceneIndex.h"

#include <set>
#include <unordered_set>

namespace bw {
namespace {

/// An empty name stands for the top of the scene.
Status reparentTo(Scene& scene, std::span<const EntityId> ids, const QString& parentName)
{
    if (parentName.isEmpty())
        return reparent(scene, ids, EntityId::None);
    const auto parent = entityNamed(scene, parentName);
    return parent ? reparent(scene, ids, (*parent)->id) : parent.error();
}

Status applySettings(Scene& scene, EntityId id, const Arguments& arguments)
{
    const QString name = arguments.text("name");
    if (arguments.has("name") && name != scene.entity(id).name) {
        if (Status free = checkNewName(scene, name); !free)
            return free;
        setField(scene, id, &Entity::name, name);
    }
    if (arguments.has("hidden"))
        setField(scene, id, &Entity::hidden, arguments.flag("hidden"));
    if (arguments.has("locked"))
        setField(scene, id, &Entity::locked, arguments.flag("locked"));
    if (arguments.has("role"))
        setRole(scene, {&id, 1}, static_cast<Role>(roleNames().indexOf(arguments.text("role"))));
    if (arguments.has("layer")) {
        const auto layer = layerFor(scene, arguments.text("layer"));
        if (!layer)
            return layer.error();
        setField(scene, id, &Entity::layer, *layer);
    }
    return arguments.has("parent") ? reparentTo(scene, {&id, 1}, arguments.text("parent"))
                                   : Status();
}

Reply setEntity(Document& document, const Arguments& arguments)
{
    const auto entity = entityNamed(document.scene(), arguments.text("entity"));
    if (!entity)
        return entity.error();
    Scene scene = document.scene();
    if (const Status status = applySettings(scene, (*entity)->id, arguments); !status)
        return status.error();
    document.commit(arguments.has("name") ? text("Rename") : text("Change Entity"),
                    std::move(scene), document.selection());
    return done();
}

/// Removes those of `parents` that are groups and have lost their last member, and so on upwards.
void removeEmptiedGroups(Scene& scene, std::vector<EntityId> parents)
{
    while (!parents.empty()) {
        const Entity* group = scene.find(parents.back());
        parents.pop_back();
        if (group == nullptr || !group->mesh.empty() || group->part != Stamp::None ||
            !scene.childrenOf(group->id).empty())
            continue;
        parents.push_back(group->parent);
        scene.remove(group->id);
    }
}

Reply deleteEntities(Document& document, const Arguments& arguments)
{
    const auto targets = targetEntities(document, arguments);
    if (!targets)
        return targets.error();
    if (!arguments.has("entities") && document.selection().kind() != ElementKind::Entity)
        return failure("Only parts of entities are selected. Switch to object mode to delete them "
                       "whole, or use mesh.delete.");
    const Scene& before = document.scene();
    Scene scene = before;
    std::vector<EntityId> parents;
    for (const EntityId id : before.withDescendants(*targets)) {
        const Entity& entity = before.entity(id);
        if (before.locked(entity))
            return failure("\"%1\" is locked, so it cannot be deleted. Unlock it first.",
                           entity.name);
        if (entity.parent != EntityId::None)
            parents.push_back(entity.parent);
        scene.remove(id);
    }
    if (!parents.empty())
        removeEmptiedGroups(scene, std::move(parents));
    document.commit(text("Delete"), std::move(scene), document.selection());
    return done();
}

Vec3 centreOfMembers(const Document& document, std::span<const EntityId> members)
{
    Box bounds;
    for (const EntityId id : document.scene().withDescendants(members))
        if (const PlacedEntity* entity = document.index().find(id))
            bounds.add(entity->placed.bounds());
    return bounds.empty() ? Vec3(0) : bounds.centre();
}

/// A space stays in its shell, so a group that holds one lies in that too.
Result<EntityId> parentForGroupOf(const Scene& scene, std::span<const EntityId> members)
{
    const auto holdsSpace = [&](EntityId member) {
        const Entity* owner = ownerOfAnyIn(scene, scene.entity(member));
        return owner != nullptr &&
               std::ranges::any_of(scene.withDescendants({&member, 1}), [&](EntityId id) {
                   return spaceOf(scene, scene.entity(id)) != nullptr;
               });
    };
    const auto room = std::ranges::find_if(members, holdsSpace);
    if (room == members.end())
        return commonParentOf(scene, members);
    const Entity& shell = scene.entity(booleanAbove(scene, scene.entity(*room)));
    std::vector<EntityId> inShell;
    for (const EntityId id : members) {
        const Entity& member = scene.entity(id);
        if (booleanAbove(scene, member) == shell.id)
            inShell.push_back(id);
        else if (ownerOfAnyIn(scene, member) != nullptr ||
                 (copyAbove(scene, shell) != nullptr &&
                  copyAbove(scene, member) != copyAbove(scene, shell)))
            return failure("\"%1\" stays in the shell \"%2\", and \"%3\" belongs elsewhere. Group "
                           "the whole shell with it.",
                           scene.entity(*room).name, shell.name, member.name);
    }
    return commonParentOf(scene, inShell);
}

Reply groupEntities(Document& document, const Arguments& arguments)
{
    const auto targets = targetsWithCopies(document, arguments);
    if (!targets)
        return targets.error();
    Scene scene = document.scene();
    const QString name = arguments.has("name") ? arguments.text("name") : scene.uniqueName("group");
    if (const Status free = checkNewName(scene, name); !free)
        return free.error();
    if (const Status room = scene.checkRoomFor(1); !room)
        return room.error();

    const std::vector<EntityId> members = topmostOf(scene, *targets);
    const auto parent = parentForGroupOf(scene, members);
    if (!parent)
        return parent.error();
    const EntityId group = scene.add({.name = name,
                                      .parent = *parent,
                                      .layer = scene.entity(members.front()).layer,
                                      .pivot = centreOfMembers(document, members)});
    if (const Status status = reparent(scene, members, group); !status)
        return status.error();
    document.commit(text("Group"), std::move(scene), Selection::ofOne(ElementKind::Entity, group));
    return QJsonObject{{"name", name}};
}

/// A click in the viewport takes a member and not its group, so a member stands for its group.
std::unordered_set<EntityId> groupsAmong(const Scene& scene, std::span<const EntityId> ids)
{
    std::unordered_set<EntityId> groups;
    for (const EntityId id : ids) {
        const Entity& entity = scene.entity(id);
        const Entity* group =
            entity.mesh.empty() && !entity.recipe ? &entity : scene.find(entity.parent);
        if (group != nullptr && group->mesh.empty() && !group->recipe && group->part == Stamp::None)
            groups.insert(group->id);
    }
    return groups;
}

Reply ungroupEntities(Document& document, const Arguments& arguments)
{
    const auto targets = targetEntities(document, arguments);
    if (!targets)
        return targets.error();
    Scene before = document.scene();
    const auto groups = groupsAmong(before, *targets);
    for (const EntityId group : std::set(groups.begin(), groups.end()))
        unpackCopy(before, group);
    if (groups.empty())
        return failure("None of this is a group, or in one. Select a group first.");

    Scene scene = before;
    std::vector<EntityId> freed;
    QStringList keyed;
    for (const Entity* entity : before.entities()) {
        if (groups.contains(entity->id)) {
            scene.remove(entity->id);
            if (hasKeys(*entity))
                keyed << entity->name;
        } else if (groups.contains(entity->parent)) {
            Entity member = *entity;
            while (groups.contains(member.parent)) {
                const Entity& group = before.entity(member.parent);
                member.hidden = member.hidden || group.hidden;
                member.locked = member.locked || group.locked;
                member.parent = group.parent;
            }
            // Straight below a shell, what stood in a room would cut it.
            if (const Entity* shell = before.find(member.parent);
                shell != nullptr && shell->boolean() != nullptr && member.isBody() &&
                member.part == Stamp::None)
                member.parent = shell->parent;
            freed.push_back(member.id);
            scene.replace(std::move(member));
        }
    }
    document.commit(text("Ungroup"), std::move(scene), Selection::ofEntities(freed));
    if (keyed.isEmpty())
        return done();
    return QJsonObject{{"warnings", QJsonArray{text("The class and keys of a group go with it: %1.",
                                                    listOfNames(keyed))}}};
}

Reply reparentEntities(Document& document, const Arguments& arguments)
{
    const auto targets = targetEntities(document, arguments);
    if (!targets)
        return targets.error();
    Scene scene = document.scene();
    const Status status = reparentTo(scene, topmostOf(scene, *targets), arguments.text("parent"));
    if (status)
        document.commit(text("Change Parent"), std::move(scene), document.selection());
    return replyTo(status);
}

} // namespace

void addEntityCommands(CommandRegistry& registry, Document& document)
{
    registry.add({.name = "entity.set",
                  .title = text("Change Entity"),
                  .arguments = {arg::text("entity"), arg::text("name").optional(),
                                arg::flag("hidden").optional(), arg::flag("locked").optional(),
                                arg::text("layer").optional(), arg::text("parent").optional(),
                                arg::choice("role", roleNames()).optional()},
                  .run = std::bind_front(setEntity, std::ref(document)),
                  .traits = {.adjustable = false}});
    registry.add(onTargets(document, "entity.delete", text("Delete Entities"), deleteEntities));
    registry.add(onTargets(document, "entity.group", text("Group"), groupEntities,
                           {arg::text("name").optional()}));
    registry.add(onTargets(document, "entity.ungroup", text("Ungroup"), ungroupEntities));
    registry.add(onTargets(document, "entity.reparent", text("Change Parent"), reparentEntities,
                           {arg::text("parent")}));
}

} // namespace bw
