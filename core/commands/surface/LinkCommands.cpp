#include "core/commands/surface/LinkCommands.h"

#include "core/commands/registry/CommandRegistry.h"
#include "core/commands/registry/Json.h"
#include "core/commands/targets/Targets.h"
#include "core/document/Document.h"
#include "core/document/EntityKeys.h"
#include "core/document/Hierarchy.h"
#include "core/document/Keys.h"
#include "core/document/Marker.h"
#include "core/document/MarkerFields.h"
#include "core/document/SceneSettings.h"
#include "core/shapes/BoxMesh.h"

namespace bw {
namespace {

// In the player's radii.
constexpr double LinkWidth = 4;
constexpr double PadThickness = 0.5;
/// A lift's deck lies this far above the floors that it joins, so that the two do not flicker.
constexpr double DeckProud = 0.01;

Entity linkTrigger(const QString& type, const Vec3& foot, const Vec3& size, const QString& target)
{
    Entity trigger = *markerFromFields({{"marker", "trigger"},
                                        {"marker_size", toJson(size)},
                                        {"marker_centre", toJson(Vec3(0, size.y / 2, 0))},
                                        {ClassKey, type},
                                        {"target", target}});
    trigger.transform[3] = Vec4(foot, 1);
    return trigger;
}

/// The top of an arc that comes down on `to` from well above it.
Vec3 apexBetween(const Vec3& from, const Vec3& to, const Player& player)
{
    const double top =
        glm::max(from.y, to.y) + glm::max(player.height, glm::distance(from, to) / 5);
    const double up = std::sqrt(top - from.y);
    Vec3 apex = glm::mix(from, to, up / (up + std::sqrt(top - to.y)));
    apex.y = top;
    return apex;
}

std::vector<Entity> triggerAndTarget(const Scene& scene, bool pad, const Vec3& from, const Vec3& to)
{
    const Player& player = scene.settings().player;
    const double width = LinkWidth * player.radius;
    const QString name = scene.uniqueName(pad ? "apex" : "destination");
    Entity trigger = linkTrigger(pad ? "trigger_push" : "trigger_teleport", from,
                                 pad ? Vec3(width / 2, PadThickness * player.radius, width / 2)
                                     : Vec3(width, player.height, width),
                                 name);
    trigger.name = pad ? "pad" : "teleport";
    const double heading = glm::degrees(std::atan2(from.x - to.x, from.z - to.z));
    Entity target = markerEntity(
        {MarkerKind::Note,
         {{ClassKey, pad ? "target_position" : "info_teleport_destination"}, {"targetname", name}}},
        pad ? apexBetween(from, to, player) : to, std::round(heading));
    target.name = name;
    return {trigger, target};
}

/// At the foot of its way in the plan, and at the top in height, as a map draws it.
Entity liftBetween(const Scene& scene, const Vec3& low, const Vec3& high)
{
    const Player& player = scene.settings().player;
    const double half = LinkWidth * player.radius / 2;
    const Vec3 top(low.x, high.y + DeckProud, low.z);
    Entity lift{.name = "lift",
                .mesh =
                    boxMesh({top - Vec3(half, player.radius / 2, half), top + Vec3(half, 0, half)}),
                .pivot = top};
    setKeys(lift, {{{ClassKey, "func_plat"},
                    {"height", (high.y - low.y) * scene.settings().exporting.mapScale}}});
    return lift;
}

Reply commitLink(Document& document, Scene scene, const QString& label, const Selection& selection,
                 QJsonObject reply)
{
    if (!scene.settings().rules.link)
        reply["warnings"] = QJsonArray{text(
            "Links do nothing until the level's rules have them. Turn them on in Walk › Rules.")};
    document.commit(label, std::move(scene), selection);
    return reply;
}

Reply addLink(Document& document, const Arguments& given)
{
    Scene scene = document.scene();
    const Vec3 from = given.point("from");
    const Vec3 to = given.point("to");
    const bool lift = given.text("kind") == "lift";
    if (lift ? std::abs(to.y - from.y) <= scene.settings().player.step : from == to)
        return lift
                   ? failure("The ends of a lift are within a step of each other in height. Choose "
                             "a higher floor.")
                   : failure("Both ends of the link are in one place. Choose another for its end.");
    if (const Status room = scene.checkRoomFor(2); !room)
        return room.error();
    if (glm::max(largestMagnitude(from), largestMagnitude(to)) > MaxCoordinate / 2)
        return failure("The link would reach outside the scene. Put it nearer the origin.");
    QJsonArray names;
    EntityId first = EntityId::None;
    for (Entity entity : lift ? std::vector{from.y < to.y ? liftBetween(scene, from, to)
                                                          : liftBetween(scene, to, from)}
                              : triggerAndTarget(scene, given.text("kind") == "pad", from, to)) {
        entity.layer = document.activeLayer();
        const EntityId id = scene.add(std::move(entity));
        first = std::min(first, id);
        names.append(scene.entity(id).name);
    }
    return commitLink(document, std::move(scene), text("Add Link"),
                      Selection::ofOne(ElementKind::Entity, first), {{"names", names}});
}

Reply makeDoors(Document& document, const Arguments& given)
{
    const auto ids = targetEntities(document, given);
    if (!ids)
        return ids.error();
    Scene scene = document.scene();
    for (const EntityId id : topmostOf(scene, *ids)) {
        Entity door = scene.entity(id);
        if ((!door.isBody() && !isGroup(door)) || door.part != Stamp::None || scene.locked(door))
            return failure("\"%1\" cannot be a door. Choose a solid or a group that is not locked.",
                           door.name);
        Keys keys = keysOf(scene, door);
        if (const Status sound = changeKeys(keys, {{ClassKey, "func_door"}}); !sound)
            return sound.error();
        setKeys(door, std::move(keys));
        scene.replace(std::move(door));
    }
    return commitLink(document, std::move(scene), text("Make Door"), document.selection(), {});
}

} // namespace

void addLinkCommands(CommandRegistry& registry, Document& document)
{
    registry.add({.name = "link.add",
                  .title = text("Add a Link"),
                  .arguments = {arg::choice("kind", {"teleport", "pad", "lift"}),
                                arg::point("from"), arg::point("to")},
                  .run = std::bind_front(addLink, std::ref(document))});
    registry.add(onTargets(document, "link.door", text("Make the Selection a Door"), makeDoors));
}

} // namespace bw
