#include "core/commands/registry/Json.h"
#include "core/document/Marker.h"
#include "core/level/graph/Survey.h"
#include "viewport/walk/Footholds.h"
#include "viewport/walk/Playtest.h"

namespace bw {
namespace {

constexpr double LongestMoveSeconds = 3600;
/// For a push while the grid is off.
constexpr double UsualGrid = 0.25;

Error notWalking()
{
    return failure("Nobody is walking. Begin with walk.start.");
}

Reply playerState(WalkMode& walk, const Arguments& /*unused*/)
{
    const Walker* walker = walk.walker();
    if (walker == nullptr)
        return QJsonObject{{"walking", false}};
    return QJsonObject{{"walking", true},
                       {"at", toJson(walker->feet())},
                       {"grounded", walker->grounded()},
                       {"crouched", walker->crouched()},
                       {"swimming", walker->swimming()},
                       {"climbing", walker->climbing()},
                       {"riding", walker->riding()},
                       {"falls", walker->events().falls},
                       {"deaths", walker->events().deaths}};
}

/// The level direction in which the camera looks, even if that is straight down.
Vec3 headingOf(const Camera& camera)
{
    const Vec3 ahead = glm::cross(Upward, camera.right());
    return glm::length(ahead) > 1e-6 ? glm::normalize(ahead) : Vec3(0, 0, -1);
}

Reply startWalk(const ToolContext& context, WalkMode& walk, const Arguments& given)
{
    const Entity* marker = playerStartOf(context.document.scene());
    const bool fromMarker = given.text("from") == "start";
    if (fromMarker && marker == nullptr)
        return failure("The level has no player start. Add one from the Create menu.");
    std::optional<Vec3> feet = fromMarker ? std::nullopt : floorUnderPointer(context);
    Vec3 looking = headingOf(context.panes.activeView().camera);
    if (given.has("at")) {
        feet = given.point("at");
    } else if (!feet && marker != nullptr) {
        feet = markerPosition(*marker);
        looking = markerFacing(*marker);
    } else if (!feet) {
        feet = floorInView(context);
    }
    if (!feet)
        return failure("There is no floor to walk on. Draw one first.");
    context.tools.abandon();
    if (const Status started = walk.start(*feet, looking); !started)
        return started.error();
    // A script that names the place also says when time passes.
    if (!given.has("at"))
        walk.wake();
    return playerState(walk, given);
}

Reply stopWalk(const ToolContext& context, WalkMode& walk, const Arguments& given)
{
    const bool placed = given.has("at") && walk.active();
    const Vec3 looking = headingOf(context.panes.activeView().camera);
    if (const Status moved = placed ? walk.start(given.point("at"), looking) : Status(); !moved)
        return moved.error();
    auto state = playerState(walk, given);
    walk.stop(placed || given.flag("stay"));
    state->insert("walking", false);
    return state;
}

Reply movePlayer(WalkMode& walk, const Arguments& given)
{
    if (!walk.active())
        return notWalking();
    const Vec2 way = inPlan(given.point("direction"));
    walk.move({.direction =
                   glm::length(way) > 1e-100 ? glm::normalize(way) * given.number("pace") : Vec2(0),
               .jump = given.flag("jump"),
               .crouch = given.flag("crouch"),
               .sprint = given.flag("sprint"),
               .rise = given.json()["rise"].toDouble(
                   given.flag("jump") ? 1 : (given.flag("crouch") ? -1 : 0))},
              given.number("seconds"));
    return playerState(walk, given);
}

Reply pushFace(const ToolContext& context, const Arguments& given)
{
    const Document& document = context.document;
    const auto face = surfaceUnderPointer(context);
    if (!face)
        return failure("There is no face under the pointer. Aim at one.");
    const Entity& entity = document.scene().entity(face->entity);
    if (document.scene().locked(entity))
        return failure("\"%1\" is locked. Unlock it first.", entity.name);
    const double grid = context.snapping.settings().grid;
    // Away from the eye, from whichever side the face is seen.
    const bool fromBehind =
        context.pointing.surface(PickEvent::Navigate).value_or(*face).normal != face->normal;
    const double distance =
        given.integer("steps") * (grid > 0 ? grid : UsualGrid) * (fromBehind ? 1 : -1);
    const QJsonObject on{{"kind", "face"},
                         {"items", QJsonObject{{entity.name, QJsonArray{qint64{face->id}}}}}};
    return context.commands.run("mesh.push_pull", {{"distance", distance}, {"on", on}});
}

Reply pinTape(const ToolContext& context, WalkMode& walk, const Arguments& /*unused*/)
{
    if (!walk.active())
        return notWalking();
    const auto aimed = surfaceUnderPointer(context);
    if (!aimed)
        return failure("There is no face under the reticle. Aim at one.");
    const auto length = walk.pinTape(aimed->point);
    return length ? QJsonObject{{"length", *length}} : QJsonObject();
}

} // namespace

void addWalkCommands(const ToolContext& context, WalkMode& walk)
{
    CommandRegistry& registry = context.commands;
    const auto walking = [&walk] { return walk.active(); };
    registry.add({.name = "walk.start",
                  .title = text("Walk"),
                  .arguments = {arg::point("at").optional(),
                                arg::choice("from", {"pointer", "start"}).byDefault("pointer")},
                  .run = with(startWalk, context, walk)});
    registry.add({.name = "walk.stop",
                  .title = text("Stop Walking"),
                  .arguments = {arg::flag("stay").byDefault(false), arg::point("at").optional()},
                  .run = with(stopWalk, context, walk),
                  .enabled = walking});
    registry.add(
        {.name = "walk.move",
         .title = text("Move the Player"),
         .arguments = {arg::vector("direction"),
                       arg::number("seconds").within(0, LongestMoveSeconds),
                       arg::flag("jump").byDefault(false), arg::flag("crouch").byDefault(false),
                       arg::flag("sprint").byDefault(false),
                       arg::number("pace").within(0, 1).byDefault(1),
                       arg::number("rise").within(-1, 1).optional()},
         .run = with(movePlayer, walk),
         .enabled = walking});
    registry.addQuery({.name = "walk.get",
                       .title = text("Get the Player's Place"),
                       .run = with(playerState, walk)});
    registry.addQuery({.name = "walk.push",
                       .title = text("Push the Face under the Pointer"),
                       .arguments = {arg::integer("steps").within(-1000, 1000).byDefault(1)},
                       .run = with(pushFace, context)});
    registry.addQuery({.name = "walk.measure",
                       .title = text("Measure from the Reticle"),
                       .run = with(pinTape, context, walk),
                       .enabled = walking});
}

} // namespace bw
