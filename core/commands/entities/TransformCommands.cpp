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
#include "core/sculpt/Islands.h"
#include "core/sculpt/SoftMove.h"
#include "core/transform/Extent.h"
#include "core/transform/Instances.h"
#include "core/transform/MoveElements.h"
#include "core/transform/MoveEntities.h"
#include "core/transform/Pose.h"
#include "core/transform/Resize.h"
#include "core/transform/Stretch.h"

namespace bw {
namespace {

/// Makes the motion from the axes of the chosen space and the pivot, or a `part` of it.
using MotionMaker = std::function<Motion(const Mat3& axes, const Vec3& pivot, double part)>;

/// `middle` is the default pivot, in place of the middle of the bounds.
MovingPiece pieceFor(const Scene& scene, const Selection& part, const Arguments& given,
                     const std::function<Box()>& bounds, const MotionMaker& make,
                     const std::optional<Vec3>& middle = std::nullopt)
{
    const auto space = static_cast<Space>(spaceNames().indexOf(given.text("space")));
    Vec3 pivot = given.point("pivot");
    const QString around = given.has("pivot") ? QString() : given.text("around");
    if (around == "position") {
        pivot = poseOf(scene.entity(part.items().front().entity)).position;
    } else if (!around.isEmpty()) {
        const Box box = bounds();
        pivot = middle.value_or(middleOf(box));
        pivot.y = around == "base" ? box.min.y : pivot.y;
    }
    return {part, std::bind_front(make, axesOf(scene, part, space), pivot)};
}

/// The middle of a triangle's bounds may lie off its plane, and the mean of its corners does not.
Vec3 meanOfVertices(const Scene& scene, const Selection& elements)
{
    Vec3 sum(0);
    double count = 0;
    forEachVertexOf(scene, elements, [&](const Vec3& vertex) {
        sum += vertex;
        ++count;
    });
    return tidy(sum / count, largestMagnitude(sum));
}

Result<Selection> transformElements(Scene& scene, const Document& document,
                                    const Selection& selection, const Arguments& given,
                                    const MotionMaker& make)
{
    const bool individual = given.flag("individual");
    const Selection wholes = individual ? wholesAmong(scene, selection) : Selection();
    std::vector<MovingPiece> pieces;
    for (const Selection& part :
         individual ? islandsOf(scene, selection) : std::vector{selection}) {
        const bool own = individual && part.count() != wholes.idsOf(part.items()[0].entity).size();
        pieces.push_back(pieceFor(
            scene, part, given, [&] { return elementBounds(scene, part); }, make,
            own ? std::optional(meanOfVertices(scene, part)) : std::nullopt));
    }
    const Softness softness{given.number("soft"), given.flag("along_surface")};
    if (pieces.size() == 1 && softness.radius == 0)
        return moveElements(scene, selection, pieces[0].motion(1));
    if (pieces.size() > 1 && glm::determinant(pieces[0].motion(1).linear) < 0)
        return failure("Separate vertices, edges or faces cannot each be mirrored at once. Mirror "
                       "them one by one.");
    return moveSoftly(scene, document.index(), selection, pieces, softness);
}

Status transformEntities(Scene& scene, const Selection& selection, const Arguments& given,
                         const MotionMaker& make)
{
    const auto assemblies = assembliesOf(scene, selection.entities());
    const std::size_t together = given.flag("individual") ? 1 : assemblies.size();
    for (std::size_t first = 0; first < assemblies.size(); first += together) {
        const auto group = std::span(assemblies).subspan(first, together);
        const Motion motion = pieceFor(
                                  scene, Selection::ofOne(ElementKind::Entity, group.front().root),
                                  given, [&] { return boundsOf(scene, group); }, make)
                                  .motion(1);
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
        if (given.number("soft") > 0)
            return failure(
                "\"soft\" is for vertices, edges and faces. Leave it out, or select some.");
        // Moving a part changes all the instances of its owner.
        std::vector<EntityId> parts = selection.entities();
        std::erase_if(parts, [&](EntityId id) { return scene.entity(id).part == Stamp::None; });
        setApartIfAsked(document, scene, parts, given, false);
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
    if (given.has("copy"))
        return failure("\"copy\" is for entities. Leave it out, or select in object mode.");
    setApartIfAsked(document, scene, selection.entities(), given);
    const Selection left = selection.limitedTo(scene);
    const auto moved = left.empty() ? left : transformElements(scene, document, left, given, make);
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
    const bool aimed = given.has("to");
    const Vec3 from = given.point("from");
    const Vec3 to = given.point("to");
    const Vec3 by = given.point("by");
    return transformSelection(
        document, text("Move"), given, [&](const Mat3& axes, const Vec3&, double part) {
            if (aimed)
                return part == 1 ? Motion::onto(from, to) : Motion::by((to - from) * part);
            return Motion::by(alongAxes(axes, by) * part);
        });
}

Reply rotateSelection(Document& document, const Arguments& given)
{
    if (largestMagnitude(given.point("axis")) < std::numeric_limits<double>::min())
        return failure("The \"axis\" has no direction. Use [0, 1, 0] to turn about the upright.");
    const Vec3 axis = given.point("axis");
    const double angle = given.number("angle");
    return transformSelection(
        document, text("Rotate"), given, [&](const Mat3& axes, const Vec3& pivot, double part) {
            return Motion::about(pivot, rotationAbout(axes * axis, angle * part));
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
                              [&](const Mat3&, const Vec3&, double) {
                                  return Motion{turn, given.point("from"), given.point("to")};
                              });
}

Reply scaleBy(Document& document, const QString& label, const Arguments& given, const Vec3& factors)
{
    return transformSelection(
        document, label, given, [&](const Mat3& axes, const Vec3& pivot, double part) {
            const Vec3 own = part == 1 ? factors : 1.0 + (factors - 1.0) * part;
            return Motion::about(pivot, tidy(axes * scaling(own) * glm::transpose(axes)));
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
    setApartIfAsked(document, scene, *roots, given, false);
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
    const Argument soft = arg::length("soft").atLeast(0).optional();
    const Argument alongSurface = arg::flag("along_surface").optional();
    add("transform.move", text("Move"), moveSelection,
        {arg::point("by").optional(), arg::point("from").optional(), arg::point("to").optional(),
         soft, alongSurface});
    add("transform.rotate", text("Rotate"), rotateSelection,
        {arg::vector("axis").byDefault(QJsonArray{0, 1, 0}), arg::angle("angle"), around, soft,
         alongSurface});
    add("transform.meet", text("Meet a Surface"), meetSurface,
        {arg::point("from"), arg::vector("facing"), arg::point("to"), arg::vector("normal"),
         arg::angle("angle").byDefault(0)});
    add("transform.scale", text("Scale"), scaleSelection,
        {arg::vector("by"), around, soft, alongSurface});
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
