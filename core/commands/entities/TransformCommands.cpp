#include "core/commands/entities/TransformCommands.h"

#include "core/commands/entities/ShapeArguments.h"
#include "core/commands/registry/CommandRegistry.h"
#include "core/commands/targets/Carrying.h"
#include "core/commands/targets/Targets.h"
#include "core/commands/targets/ThisCopy.h"
#include "core/document/Copies.h"
#include "core/document/Hierarchy.h"
#include "core/document/Prefabs.h"
#include "core/math/Rounding.h"
#include "core/transform/Extent.h"
#include "core/transform/Instances.h"
#include "core/transform/MoveElements.h"
#include "core/transform/MoveEntities.h"
#include "core/transform/Pose.h"
#include "core/transform/Resize.h"
#include "core/transform/Stretch.h"

namespace bw {
namespace {

/// Makes the motion from the axes of the chosen space and the pivot.
using MotionMaker = std::function<Motion(const Mat3& axes, const Vec3& pivot)>;

Motion motionFor(const Scene& scene, const Selection& part, const Arguments& given,
                 const std::function<Box()>& bounds, const MotionMaker& make)
{
    const auto space = static_cast<Space>(spaceNames().indexOf(given.text("space")));
    Vec3 pivot = given.point("pivot");
    const QString around = given.has("pivot") ? QString() : given.text("around");
    if (around == "position") {
        pivot = poseOf(scene.entity(part.items().front().entity)).position;
    } else if (!around.isEmpty()) {
        const Box box = bounds();
        pivot = middleOf(box);
        pivot.y = around == "base" ? box.min.y : pivot.y;
    }
    return make(axesOf(scene, part, space), pivot);
}

Status transformEntities(Scene& scene, const Selection& selection, const Arguments& given,
                         const MotionMaker& make)
{
    const auto assemblies = assembliesOf(scene, selection.entities());
    const std::size_t together = given.flag("individual") ? 1 : assemblies.size();
    for (std::size_t first = 0; first < assemblies.size(); first += together) {
        const auto group = std::span(assemblies).subspan(first, together);
        const Motion motion = motionFor(
            scene, Selection::ofOne(ElementKind::Entity, group.front().root), given,
            [&] { return boundsOf(scene, group); }, make);
        for (const Assembly& assembly : group)
            if (Status moved = moveAssembly(scene, assembly, motion); !moved)
                return moved;
    }
    return {};
}

Reply commitWithNotice(Document& document, const QString& label, Scene scene,
                       const Selection& selection)
{
    const QString notice = instanceNotice(document.scene(), scene, document.selection());
    document.commit(label, std::move(scene), selection);
    return notice.isEmpty() ? done() : QJsonObject{{"warnings", QJsonArray{notice}}};
}

/// The selected entities or, if the command asks for a `copy`, new duplicates of them.
Result<Selection> entitiesToTransform(Scene& scene, const Document& document,
                                      const Arguments& given)
{
    const Selection& selection = document.selection();
    if (!given.has("copy"))
        return selection;
    const auto originals = withContentsIfAsked(
        document, withWholeCopies(scene, selection.entities(), document.enteredGroup()), given);
    const auto copies =
        duplicateEntities(scene, scene.withDescendants(originals), given.text("copy") == "linked");
    if (!copies)
        return copies.error();
    return Selection::ofEntities(topmostOf(scene, *copies));
}

Reply transformSelection(Document& document, const QString& label, const Arguments& given,
                         const MotionMaker& make)
{
    const Selection selection = document.selection();
    if (selection.empty())
        return failure("Nothing is selected. Select something first.");
    Scene scene = document.scene();
    if (selection.kind() == ElementKind::Entity) {
        // Moving a part changes all the instances of its owner.
        std::vector<EntityId> parts = selection.entities();
        std::erase_if(parts, [&](EntityId id) { return scene.entity(id).part == Stamp::None; });
        setApartIfAsked(scene, parts, given, false);
        const auto entities = entitiesToTransform(scene, document, given);
        if (!entities)
            return entities.error();
        if (const Status moved = transformEntities(scene, *entities, given, make); !moved)
            return moved.error();
        if (const Status carried = carryIfAsked(document, scene, given); !carried)
            return carried.error();
        document.commit(given.has("copy") ? text("Duplicate") : label, std::move(scene), *entities);
        return done();
    }
    if (given.flag("individual") || given.has("copy"))
        return failure("\"%1\" is for entities. Leave it out, or select in object mode.",
                       QString(given.has("copy") ? "copy" : "individual"));
    setApartIfAsked(scene, selection.entities(), given);
    const Selection left = selection.limitedTo(scene);
    const auto bounds = [&] { return elementBounds(scene, left); };
    const auto moved = moveElements(scene, left, motionFor(scene, left, given, bounds, make));
    if (!moved)
        return moved.error();
    return commitWithNotice(document, label, std::move(scene), *moved);
}

Vec3 alongAxes(const Mat3& axes, const Vec3& vector)
{
    return axes == Mat3(1) ? vector : tidy(axes * vector, largestMagnitude(vector));
}

Reply moveSelection(Document& document, const Arguments& given)
{
    if (given.has("from") != given.has("to") || given.has("by") == given.has("to"))
        return failure("A move takes either \"by\", or both \"from\" and \"to\".");
    return transformSelection(document, text("Move"), given, [&](const Mat3& axes, const Vec3&) {
        return given.has("by") ? Motion::by(alongAxes(axes, given.point("by")))
                               : Motion::onto(given.point("from"), given.point("to"));
    });
}

Reply rotateSelection(Document& document, const Arguments& given)
{
    if (largestMagnitude(given.point("axis")) < std::numeric_limits<double>::min())
        return failure("The \"axis\" has no direction. Use [0, 1, 0] to turn about the upright.");
    return transformSelection(
        document, text("Rotate"), given, [&](const Mat3& axes, const Vec3& pivot) {
            return Motion::about(pivot,
                                 rotationAbout(axes * given.point("axis"), given.number("angle")));
        });
}

/// The least turn between two directions. To face the other way, a thing stays upright if it can.
Mat3 turnBetween(const Vec3& from, const Vec3& to)
{
    Vec3 axis = glm::cross(from, to);
    const double degrees = glm::degrees(std::atan2(glm::length(axis), glm::dot(from, to)));
    if (glm::length(axis) < 1e-9) {
        const Vec3 kept = std::abs(from.y) < 0.999 ? Vec3(0, 1, 0) : Vec3(1, 0, 0);
        axis = kept - from * glm::dot(kept, from);
    }
    return rotationAbout(axis, tidy(degrees, 180));
}

Reply meetSurface(Document& document, const Arguments& given)
{
    const Vec3 facing = given.point("facing");
    const Vec3 normal = given.point("normal");
    if (std::min(largestMagnitude(facing), largestMagnitude(normal)) < 1e-12)
        return failure("\"facing\" and \"normal\" need directions, such as [0, 1, 0].");
    const Mat3 turn = tidy(rotationAbout(normal, given.number("angle")) *
                           turnBetween(glm::normalize(facing), -glm::normalize(normal)));
    return transformSelection(document, text("Meet a Surface"), given,
                              [&](const Mat3&, const Vec3&) {
                                  return Motion{turn, given.point("from"), given.point("to")};
                              });
}

Reply scaleBy(Document& document, const QString& label, const Arguments& given, const Vec3& factors)
{
    return transformSelection(document, label, given, [&](const Mat3& axes, const Vec3& pivot) {
        return Motion::about(pivot, tidy(axes * scaling(factors) * glm::transpose(axes)));
    });
}

Reply scaleSelection(Document& document, const Arguments& given)
{
    return scaleBy(document, text("Scale"), given, given.point("by"));
}

Reply flipSelection(Document& document, const Arguments& given)
{
    Vec3 factors(1);
    factors[given.text("axis")[0].unicode() - 'x'] = -1;
    return scaleBy(document, text("Flip"), given, factors);
}

Reply resizeSelection(Document& document, const Arguments& given)
{
    const Selection selection = document.selection();
    if (selection.empty() || selection.kind() != ElementKind::Entity)
        return failure("Resizing is for whole entities. Select some in object mode.");
    if (given.number("by") == 0)
        return done();
    Scene scene = document.scene();
    const auto side = static_cast<Direction>(directionNames().indexOf(given.text("side")));
    const auto space = static_cast<Space>(spaceNames().indexOf(given.text("space")));
    if (const Status resized = resizeEntities(scene, selection, axesOf(scene, selection, space),
                                              side, given.number("by"));
        !resized)
        return resized.error();
    return commitWithNotice(document, text("Resize"), std::move(scene), selection);
}

Reply stretchScene(Document& document, const Arguments& given)
{
    const Vec3 normal = given.point("normal");
    if (largestMagnitude(normal) < 1e-12)
        return failure("The \"normal\" has no direction. Give one such as [1, 0, 0].");
    Scene scene = document.scene();
    Result<std::vector<EntityId>> roots = std::vector<EntityId>();
    if (given.has("entities") || !document.selection().empty())
        roots = targetEntities(document, given);
    else
        std::ranges::transform(scene.entities(), std::back_inserter(*roots), &Entity::id);
    if (!roots || given.number("distance") == 0)
        return roots ? done() : roots.error();
    setApartIfAsked(scene, *roots, given, false);
    const PlaneStretch stretch =
        stretchAlong(given.point("point"), normal, given.number("distance"));
    auto warnings = stretchEntities(scene, *roots, stretch);
    if (!warnings)
        return warnings.error();
    const bool whole = !given.has("entities") && document.selection().empty();
    stretchGuides(scene, stretch, reachOfStretch(scene, document.scene(), whole));
    *warnings << instanceNotice(document.scene(), scene,
                                Selection::ofEntities(scene.withDescendants(*roots)));
    warnings->removeAll(QString());
    const Selection& selection = document.selection();
    document.commit(text("Stretch"), std::move(scene),
                    selection.kind() == ElementKind::Entity ? selection
                                                            : Selection(selection.kind()));
    return QJsonObject{{"warnings", QJsonArray::fromStringList(*warnings)}};
}

} // namespace

void addTransformCommands(CommandRegistry& registry, Document& document)
{
    const auto add = [&](const char* name, const QString& title,
                         Reply (*run)(Document&, const Arguments&),
                         std::vector<Argument> arguments) {
        arguments.push_back(arg::choice("space", spaceNames()).byDefault("world"));
        arguments.push_back(arg::flag("individual").byDefault(false));
        arguments.push_back(arg::point("pivot").optional());
        arguments.push_back(arg::choice("copy", {"plain", "linked"}).optional());
        arguments.push_back(thisCopyArgument());
        arguments.push_back(contentsArgument());
        registry.add({.name = name,
                      .title = title,
                      .arguments = std::move(arguments),
                      .run = std::bind_front(run, std::ref(document)),
                      .enabled = whileSelecting(document),
                      .traits = {.transforms = true}});
    };
    const Argument around =
        arg::choice("around", {"bounds", "base", "position"}).byDefault("bounds");
    add("transform.move", text("Move"), moveSelection,
        {arg::point("by").optional(), arg::point("from").optional(), arg::point("to").optional()});
    add("transform.rotate", text("Rotate"), rotateSelection,
        {arg::vector("axis").byDefault(QJsonArray{0, 1, 0}), arg::angle("angle"), around});
    add("transform.meet", text("Meet a Surface"), meetSurface,
        {arg::point("from"), arg::vector("facing"), arg::point("to"), arg::vector("normal"),
         arg::angle("angle").byDefault(0)});
    add("transform.scale", text("Scale"), scaleSelection, {arg::vector("by"), around});
    add("transform.flip", text("Flip"), flipSelection,
        {arg::choice("axis", {"x", "y", "z"}), around});
    registry.add({.name = "transform.stretch",
                  .title = text("Stretch"),
                  .arguments = {arg::point("point"), arg::vector("normal"), arg::length("distance"),
                                entitiesArgument(), thisCopyArgument()},
                  .run = std::bind_front(stretchScene, std::ref(document)),
                  .traits = {.stretches = true}});
    registry.add({.name = "transform.resize",
                  .title = text("Resize"),
                  .arguments = {arg::choice("side", directionNames()), arg::length("by"),
                                arg::choice("space", {"world", "local"}).byDefault("local")},
                  .run = std::bind_front(resizeSelection, std::ref(document)),
                  .enabled = whileSelecting(document),
                  .traits = {.transforms = true}});
}

} // namespace bw
