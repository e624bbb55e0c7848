#include "core/edits/TransformCommands.h"

#include "core/command/CommandRegistry.h"
#include "core/edits/Targets.h"
#include "core/math/Exact.h"
#include "core/transform/Extent.h"
#include "core/transform/MoveElements.h"
#include "core/transform/MoveEntities.h"
#include "core/transform/Pose.h"

namespace bw {
namespace {

/// Makes the motion from the axes of the chosen space and the pivot.
using MotionMaker = std::function<Motion(const Mat3& axes, const Vec3& pivot)>;

QStringList spaceNames()
{
    return {SpaceNames.begin(), SpaceNames.end()};
}

Motion motionFor(const Scene& scene, const Selection& part, const Arguments& given,
                 const std::function<Box()>& bounds, const MotionMaker& make)
{
    const auto space = static_cast<Space>(spaceNames().indexOf(given.text("space")));
    Vec3 pivot = given.point("pivot");
    if (!given.has("pivot") && given.has("around"))
        pivot = given.text("around") == "bounds"
                    ? middleOf(bounds())
                    : poseOf(scene.entity(part.items().front().entity)).position;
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

/// Tells of the linked instances that changed without being selected.
Reply instanceNotice(const Scene& before, const Scene& after, const Selection& selection)
{
    const auto others = std::ranges::count_if(after.changedSince(before),
                                              [&](EntityId id) { return !selection.holds(id); });
    if (others == 0)
        return done();
    return QJsonObject{{"warnings", QJsonArray{text("Linked instances changed too: %1. Make Unique "
                                                    "lets you edit one alone.",
                                                    others)}}};
}

Reply transformSelection(Document& document, const QString& label, const Arguments& given,
                         const MotionMaker& make)
{
    const Selection selection = document.selection();
    if (selection.empty())
        return failure("Nothing is selected. Select something first.");
    Scene scene = document.scene();
    if (selection.kind() == ElementKind::Entity) {
        if (const Status moved = transformEntities(scene, selection, given, make); !moved)
            return moved.error();
        document.commit(label, std::move(scene), selection);
        return done();
    }
    if (given.flag("individual"))
        return failure("\"individual\" is for entities. Leave it out, or select in object mode.");
    const auto bounds = [&] { return elementBounds(scene, selection); };
    const auto moved =
        moveElements(scene, selection, motionFor(scene, selection, given, bounds, make));
    if (!moved)
        return moved.error();
    Reply reply = instanceNotice(document.scene(), scene, selection);
    document.commit(label, std::move(scene), *moved);
    return reply;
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

} // namespace

void addTransformCommands(CommandRegistry& registry, Document& document)
{
    const auto add = [&](const char* name, const QString& title,
                         Reply (*run)(Document&, const Arguments&),
                         std::vector<Argument> arguments) {
        arguments.push_back(arg::choice("space", spaceNames()).byDefault("world"));
        arguments.push_back(arg::flag("individual").byDefault(false));
        arguments.push_back(arg::point("pivot").optional());
        registry.add({.name = name,
                      .title = title,
                      .arguments = std::move(arguments),
                      .run = std::bind_front(run, std::ref(document)),
                      .enabled = whileSelecting(document)});
    };
    const Argument around = arg::choice("around", {"bounds", "position"}).byDefault("bounds");
    add("transform.move", text("Move"), moveSelection,
        {arg::point("by").optional(), arg::point("from").optional(), arg::point("to").optional()});
    add("transform.rotate", text("Rotate"), rotateSelection,
        {arg::vector("axis").byDefault(QJsonArray{0, 1, 0}), arg::angle("angle"), around});
    add("transform.scale", text("Scale"), scaleSelection, {arg::vector("by"), around});
    add("transform.flip", text("Flip"), flipSelection,
        {arg::choice("axis", {"x", "y", "z"}), around});
}

} // namespace bw
