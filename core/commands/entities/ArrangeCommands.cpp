#include "core/commands/entities/ArrangeCommands.h"

#include "core/commands/registry/Json.h"
#include "core/commands/registry/SceneJson.h"
#include "core/commands/targets/Carrying.h"
#include "core/commands/targets/Targets.h"
#include "core/math/Rounding.h"
#include "core/transform/Arrange.h"
#include "core/transform/Extent.h"
#include "core/transform/Instances.h"
#include "core/transform/Pose.h"

namespace bw {
namespace {

using Arrangement = std::function<Status(Scene&, std::span<const Assembly>)>;

Reply arrange(Document& document, const QString& label, const Arguments& given,
              const Arrangement& change)
{
    const auto targets = targetEntities(document, given);
    if (!targets)
        return targets.error();
    Scene scene = document.scene();
    for (const EntityId id : *targets)
        if (scene.locked(scene.entity(id)))
            return failure("\"%1\" is locked. Unlock it first.", scene.entity(id).name);
    if (const Status changed = change(scene, assembliesOf(scene, *targets)); !changed)
        return changed.error();
    if (const Status carried = carryIfAsked(document, scene, given); !carried)
        return carried.error();
    document.commit(label, std::move(scene), document.selection());
    return done();
}

/// `change` takes assemblies, or the selected elements if no entities are named.
template <class Change>
Reply arrangeAny(Document& document, const QString& label, const Arguments& given,
                 const Change& change)
{
    const Selection selection = document.selection();
    if (given.has("entities") || selection.empty() || selection.kind() == ElementKind::Entity)
        return arrange(document, label, given, change);
    Scene scene = document.scene();
    const Result<Selection> moved = change(scene, selection);
    if (!moved)
        return moved.error();
    const QString notice = instanceNotice(document.scene(), scene, selection);
    document.commit(label, std::move(scene), *moved);
    return notice.isEmpty() ? done() : QJsonObject{{"warnings", QJsonArray{notice}}};
}

int axisIn(const Arguments& given)
{
    return given.text("axis")[0].unicode() - 'x';
}

std::optional<double> numberIfGiven(const Arguments& given, const QString& name)
{
    return given.has(name) ? std::optional(given.number(name)) : std::nullopt;
}

/// In the order of `BoxSide`.
QStringList sideNames()
{
    return {"min", "centre", "max"};
}

Reply alignTargets(Document& document, const Arguments& given)
{
    const auto side = static_cast<BoxSide>(sideNames().indexOf(given.text("side")));
    return arrangeAny(document, text("Align"), given, [&](Scene& scene, const auto& things) {
        return align(scene, things, axisIn(given), side, numberIfGiven(given, "to"));
    });
}

Reply distributeTargets(Document& document, const Arguments& given)
{
    return arrangeAny(document, text("Distribute"), given, [&](Scene& scene, const auto& things) {
        return distribute(scene, things, axisIn(given), numberIfGiven(given, "gap"));
    });
}

Reply dropTargets(Document& document, const Arguments& given)
{
    const Scene before = document.scene();
    Reply reply =
        arrangeAny(document, text("Drop to Floor"), given, [&](Scene& scene, const auto& things) {
            return dropToFloor(scene, document.index(), things);
        });
    if (reply && document.scene().changedSince(before).empty())
        reply->insert("warnings",
                      QJsonArray{text("Nothing fell: it rests on something, or is sunk into it. "
                                      "For a fence or a road, use Lay Path on the Ground.")});
    return reply;
}

Status setPose(Scene& scene, const Assembly& assembly, const Arguments& given)
{
    const Entity root = scene.entity(assembly.root);
    const Pose old = poseOf(root);
    Motion motion{.from = old.position,
                  .to = given.has("position") ? given.point("position") : old.position};
    if (!given.has("rotation") && !given.has("scale") && !given.has("size"))
        return moveAssembly(scene, assembly, motion);
    if (Status invertible = checkInvertible(root); !invertible)
        return invertible;

    Vec3 scale = given.has("scale") ? given.point("scale") : old.scale;
    if (given.has("size")) {
        const Vec3 size = sizeOf(scene, assembly);
        // What is flat along an axis stays so.
        for (int axis = 0; axis < 3; ++axis)
            scale[axis] *= size[axis] > 0 ? given.point("size")[axis] / size[axis] : 1;
    }
    const Mat3 rotation = given.has("rotation") ? rotationFromAngles(given.point("rotation"))
                                                : rotationOf(root.transform);
    motion.linear = tidy(rotation * scaling(scale) * glm::inverse(Mat3(root.transform)));
    return moveAssembly(scene, assembly, motion);
}

Reply setPoses(Document& document, const Arguments& given)
{
    if (given.has("scale") && given.has("size"))
        return failure("\"scale\" and \"size\" set the same thing. Give one of them.");
    return arrange(document, text("Set Transform"), given, [&](Scene& scene, auto assemblies) {
        for (const Assembly& assembly : assemblies)
            if (Status set = setPose(scene, assembly, given); !set)
                return set;
        return Status();
    });
}

Reply getPose(const Scene& scene, const QString& name)
{
    const auto entity = entityNamed(scene, name);
    if (!entity)
        return entity.error();
    const Pose pose = poseOf(**entity);
    const Assembly assembly = assembliesOf(scene, {&(*entity)->id, 1}).front();
    return QJsonObject{{"position", toJson(pose.position)},
                       {"rotation", toJson(pose.rotation)},
                       {"scale", toJson(pose.scale)},
                       {"size", toJson(sizeOf(scene, assembly))}};
}

} // namespace

void addArrangeCommands(CommandRegistry& registry, Document& document)
{
    const Argument axis = arg::choice("axis", {"x", "y", "z"});
    registry.add(onTargets(document, "transform.set", text("Set Transform"), setPoses,
                           {arg::point("position").optional(), arg::vector("rotation").optional(),
                            arg::vector("scale").optional(),
                            arg::point("size").atLeast(0).optional(), contentsArgument()}),
                 {.transforms = true});
    registry.addQuery({.name = "transform.get",
                       .title = text("Get Transform"),
                       .arguments = {arg::text("entity")},
                       .run = [&document](const Arguments& given) {
                           return getPose(document.scene(), given.text("entity"));
                       }});
    registry.add(onTargets(document, "transform.align", text("Align"), alignTargets,
                           {axis, arg::choice("side", sideNames()).byDefault("min"),
                            arg::length("to").optional(), contentsArgument()}),
                 {.transforms = true});
    registry.add(onTargets(document, "transform.distribute", text("Distribute"), distributeTargets,
                           {axis, arg::length("gap").optional(), contentsArgument()}),
                 {.transforms = true});
    registry.add(onTargets(document, "transform.drop", text("Drop to Floor"), dropTargets,
                           {contentsArgument()}),
                 {.transforms = true});
}

} // namespace bw
