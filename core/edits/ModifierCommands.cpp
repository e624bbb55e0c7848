#include "core/edits/ModifierCommands.h"

#include "core/document/Hierarchy.h"
#include "core/document/ReplaceMesh.h"
#include "core/edits/MeshTargets.h"
#include "core/math/Exact.h"
#include "core/mesh/Measures.h"
#include "core/ops/Modifiers.h"
#include "core/transform/Extent.h"

namespace bw {
namespace {

/// A linear map that leaves `point` in place.
Mat4 aboutPoint(const Mat3& linear, const Vec3& point)
{
    return affine(linear, point - linear * point);
}

/// Makes a modifier whose step is in the world, for an entity that now has `bounds`.
using ModifierMaker = Result<Modifier> (*)(const Entity&, const Box& bounds, const Arguments&);

Result<Modifier> mirrorFrom(const Entity&, const Box& bounds, const Arguments& arguments)
{
    const auto normal = directionFrom(arguments, "normal");
    if (!normal)
        return normal.error();
    const Vec3 side = glm::mix(bounds.min, bounds.max, glm::greaterThan(*normal, Vec3(0)));
    return Modifier{ModifierKind::Mirror, 2,
                    aboutPoint(Mat3(1) - 2.0 * glm::outerProduct(*normal, *normal),
                               arguments.has("point") ? arguments.point("point") : side)};
}

Result<Modifier> arrayFrom(const Entity&, const Box& bounds, const Arguments& arguments)
{
    const Vec3 by = arguments.has("by") ? arguments.point("by")
                                        : Vec3(std::max(1.5 * bounds.size().x, 0.25), 0, 0);
    if (by == Vec3(0))
        return failure("With \"by\" at zero, all copies would lie in one place. Give a step.");
    return Modifier{ModifierKind::Array, static_cast<Index>(arguments.integer("count")),
                    affine(Mat3(1), by)};
}

Result<Modifier> radialArrayFrom(const Entity& entity, const Box& bounds,
                                 const Arguments& arguments)
{
    const auto axis = directionFrom(arguments, "axis");
    if (!axis)
        return axis.error();
    const int count = arguments.integer("count");
    const double angle = arguments.number("angle");
    if (angle == 0)
        return failure("With an angle of zero, all copies would lie in one place. Give another.");
    // Copies round a pivot inside the mesh would overlap, so they then go round a point beside it.
    Vec3 pivot = transformPoint(entity.transform, entity.pivot);
    if (glm::clamp(pivot, bounds.min, bounds.max) == pivot)
        pivot[std::abs(axis->x) < 0.9 ? 0 : 2] -=
            glm::length(bounds.size()) * std::max(count / 6.0, 1.0);
    const double turn = angle / (std::abs(angle) == 360 ? count : count - 1);
    return Modifier{ModifierKind::RadialArray, static_cast<Index>(count),
                    aboutPoint(rotationAbout(*axis, turn),
                               arguments.has("pivot") ? arguments.point("pivot") : pivot)};
}

Result<MeshChange> changeTo(const Entity& entity, ModifierStack stack)
{
    if (stack.modifiers.empty())
        return MeshChange{entity.id, stack.base};
    const auto modified = evaluate(stack);
    if (!modified)
        return failure("\"%1\": %2", entity.name, modified.error().message);
    if (const Status placed = checkPlacement(
            {.name = entity.name, .transform = entity.transform, .mesh = modified->mesh});
        !placed)
        return placed.error();
    return MeshChange{entity.id, modified->mesh, nullptr,
                      std::make_shared<const ModifierStack>(std::move(stack))};
}

/// Calls `change` for each selected mesh. The entities end up selected, since ids may have changed.
Reply changeStacks(Document& document, const QString& title, const Arguments& arguments,
                   const std::function<Result<MeshChange>(const Entity&, ModifierStack)>& change)
{
    const auto ids = targetEntities(document, arguments);
    if (!ids)
        return ids.error();
    Scene scene = document.scene();
    const auto targets = meshTargets(scene, Selection::ofEntities(*ids));
    if (!targets)
        return targets.error();
    std::vector<MeshChange> changes;
    for (const MeshTarget& target : *targets) {
        const Entity& entity = scene.entity(target.entities[0]);
        auto changed =
            change(entity, entity.modifiers ? *entity.modifiers : ModifierStack{entity.mesh});
        if (!changed)
            return changed.error();
        if (changed->modifiers || entity.modifiers)
            changes.push_back(std::move(*changed));
    }
    if (changes.empty())
        return failure("Nothing selected has a live mirror or array.");
    replaceMeshes(scene, changes);
    document.commit(title, std::move(scene), Selection::ofEntities(*ids));
    return done();
}

Result<MeshChange> withModifier(const Entity& entity, ModifierStack stack, ModifierKind kind,
                                ModifierMaker make, const Arguments& arguments)
{
    auto& list = stack.modifiers;
    const auto place =
        arguments.flag("add") ? list.end() : std::ranges::find(list, kind, &Modifier::kind);
    if (place == list.end() && list.size() == ModifierStack::MaxModifiers)
        return failure("\"%1\" has %2 modifiers, which is the most. Apply them first.", entity.name,
                       list.size());
    const auto input = evaluate({stack.base, {list.begin(), place}});
    if (!input)
        return input.error();
    auto modifier = make(entity, boundsOf(input->mesh, entity.transform), arguments);
    if (!modifier)
        return modifier.error();
    modifier->step = glm::inverse(entity.transform) * modifier->step * entity.transform;
    modifier->step = affine(Mat3(modifier->step), Vec3(modifier->step[3]));
    (place == list.end() ? list.emplace_back() : *place) = *modifier;
    return changeTo(entity, std::move(stack));
}

Command modifierCommand(Document& document, const QString& title, ModifierKind kind,
                        ModifierMaker make, std::vector<Argument> arguments)
{
    arguments.push_back(arg::flag("add").byDefault(false));
    arguments.push_back(entitiesArgument());
    return {.name = "entity." + modifierKindNames()[static_cast<int>(kind)],
            .title = title,
            .arguments = std::move(arguments),
            .run =
                [&document, title, kind, make](const Arguments& given) {
                    return changeStacks(
                        document, title, given, [&](const Entity& entity, ModifierStack stack) {
                            return withModifier(entity, std::move(stack), kind, make, given);
                        });
                },
            .enabled = whileSelecting(document)};
}

Reply applyModifiers(Document& document, const Arguments& arguments)
{
    return changeStacks(document, text("Apply Modifiers"), arguments,
                        [](const Entity& entity, const ModifierStack&) {
                            return MeshChange{entity.id, entity.mesh};
                        });
}

Reply removeModifiers(Document& document, const Arguments& arguments)
{
    const auto kind = modifierKindNames().indexOf(arguments.text("kind"));
    return changeStacks(document, text("Remove Modifiers"), arguments,
                        [&](const Entity& entity, ModifierStack stack) {
                            std::erase_if(stack.modifiers, [&](const Modifier& modifier) {
                                return kind < 0 || modifier.kind == static_cast<ModifierKind>(kind);
                            });
                            return changeTo(entity, std::move(stack));
                        });
}

Vec3 pivotFor(const Document& document, const Entity& entity, const Arguments& arguments)
{
    if (arguments.has("at"))
        return arguments.point("at");
    const Selection& selection = document.selection();
    Box bounds;
    if (const auto ids = selection.idsOf(entity.id); !ids.empty())
        for (const VertexId vertex :
             convertedIds(entity.mesh, selection.kind(), ids, ElementKind::Vertex))
            bounds.add(transformPoint(entity.transform, entity.mesh.position(vertex)));
    else if (!entity.mesh.empty())
        bounds = worldBounds(entity);
    else
        for (const EntityId id : document.scene().withDescendants({&entity.id, 1}))
            bounds.add(worldBounds(document.scene().entity(id)));
    if (bounds.empty())
        return entity.transform[3];
    if (arguments.text("to") == "corner")
        return bounds.min;
    const Vec3 middle = middleOf(bounds);
    return {middle.x, arguments.text("to") == "bottom" ? bounds.min.y : middle.y, middle.z};
}

Reply setPivots(Document& document, const Arguments& arguments)
{
    const auto ids = targetEntities(document, arguments);
    if (!ids)
        return ids.error();
    Scene scene = document.scene();
    for (const EntityId id : *ids) {
        const Entity& entity = document.scene().entity(id);
        if (const Status invertible = checkInvertible(entity); !invertible)
            return invertible.error();
        const Vec3 pivot =
            transformPoint(glm::inverse(entity.transform), pivotFor(document, entity, arguments));
        if (!withinLimits(pivot))
            return failure("That is too far from \"%1\" for its scale. Choose a nearer point.",
                           entity.name);
        setField(scene, id, &Entity::pivot, pivot);
    }
    document.commit(text("Set Pivot"), std::move(scene), document.selection());
    return done();
}

} // namespace

void addModifierCommands(CommandRegistry& registry, Document& document)
{
    const Argument count = arg::integer("count").within(2, Modifier::MaxCount);
    registry.add(modifierCommand(
        document, text("Mirror"), ModifierKind::Mirror, mirrorFrom,
        {arg::vector("normal").byDefault(QJsonArray{1, 0, 0}), arg::point("point").optional()}));
    registry.add(modifierCommand(document, text("Array"), ModifierKind::Array, arrayFrom,
                                 {count.byDefault(3), arg::point("by").optional()}));
    registry.add(modifierCommand(
        document, text("Radial Array"), ModifierKind::RadialArray, radialArrayFrom,
        {count.byDefault(6), arg::angle("angle").within(-360, 360).byDefault(360),
         arg::vector("axis").byDefault(QJsonArray{0, 1, 0}), arg::point("pivot").optional()}));
    registry.add(onTargets(document, "entity.apply_modifiers", text("Apply Mirrors and Arrays"),
                           applyModifiers));
    registry.add(onTargets(document, "entity.remove_modifiers", text("Remove Mirrors and Arrays"),
                           removeModifiers, {arg::choice("kind", modifierKindNames()).optional()}));
    registry.add(onTargets(document, "entity.set_pivot", text("Set Pivot"), setPivots,
                           {arg::choice("to", {"centre", "bottom", "corner"}).byDefault("centre"),
                            arg::point("at").optional()}));
}

} // namespace bw
