#include "core/recipe/Spaces.h"
#include "core/commands/carving/Carving.h"
#include "core/commands/carving/CarvingCommands.h"
#include "core/commands/entities/ShapeArguments.h"
#include "core/commands/registry/SceneJson.h"
#include "core/commands/targets/Targets.h"
#include "core/document/Evaluator.h"
#include "core/document/Parts.h"
#include "core/document/Prefabs.h"
#include "core/document/SetForm.h"
#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/recipe/Evaluate.h"
#include "core/recipe/Openings.h"
#include "core/transform/Extent.h"
#include "core/transform/Reshape.h"

namespace bw {
namespace {

/// The kind of shape that the arguments describe, or nothing if they leave it as it is.
Result<QString> kindAskedBy(const Arguments& given)
{
    const bool box = given.has("min") || given.has("max");
    if (int{box} + int{given.has("outline")} + int{given.has("path")} > 1)
        return failure("A space has \"min\" and \"max\", an \"outline\" or a \"path\". Give one.");
    if (given.has("outline") || given.has("path"))
        return QString(given.has("path") ? "corridor" : "outline");
    return given.has("shape") ? given.text("shape") : QString(box ? "box" : "");
}

ShapeRequest requestFor(const Arguments& given, const Box& box)
{
    ShapeRequest request = shapeRequestFrom(given, box);
    // These are of the walls, which are no part of the shape.
    request.values.erase("thickness");
    request.values.erase("ceiling");
    for (const char* points : {"outline", "path"})
        if (given.has(points))
            request.path = given.points(points);
    return request;
}

Result<Entity> newInside(const QString& kind, const Arguments& given)
{
    ShapeRequest request = requestFor(given, Box());
    if (given.has("min") != given.has("max") || (!request.box && !request.path))
        return failure("A space needs both \"min\" and \"max\", or an \"outline\", or a \"path\".");
    if (!request.box)
        request.height = request.height.value_or(UsualSpaceHeight);
    if (findShapeKind(kind)->flat)
        return failure("A %1 has no inside, so it cannot be a space.", kind);
    return shapeEntity(kind, request,
                       affine(rotationFromAngles(given.point("rotation")), given.point("origin")));
}

ClearSpace withSettings(ClearSpace space, const Arguments& given)
{
    space.thickness = given.has("thickness") ? given.number("thickness") : space.thickness;
    space.ceiling = given.has("ceiling") ? given.flag("ceiling") : space.ceiling;
    space.join = given.has("join") ? given.flag("join") : space.join;
    return space;
}

/// One whose last space was deleted counts too.
bool takesSpaces(const Entity& entity)
{
    return entity.boolean() != nullptr && entity.recipe->subtracts() &&
           (entity.recipe->isShell() || entity.boolean()->key == Stamp::None);
}

/// The shell of that name, which is added if the name is free.
Result<EntityId> shellNamed(Scene& scene, const QString& name, Index layer)
{
    const Entity* known = scene.find(name);
    if (known == nullptr) {
        if (const Status valid = checkName(name); !valid)
            return valid.error();
        Entity shell{.name = name, .recipe = std::make_shared<const Recipe>(Recipe{Boolean()})};
        shell.layer = layer;
        return scene.add(std::move(shell));
    }
    if (!takesSpaces(*known))
        return failure("\"%1\" is no shell of spaces. Give another name for the \"shell\".", name);
    Status fit = checkCarvable(scene, *known);
    fit = fit ? checkInvertible(*known) : fit;
    return fit ? Result<EntityId>(known->id) : fit.error();
}

/// The shell that an entered group lies in or, if the group is a prefab or lies in one, that holds.
const Entity* shellAtHand(const Scene& scene, const Entity& group)
{
    const Entity* copy = copyAround(scene, group);
    if (const Entity* above = scene.find(booleanAbove(scene, group));
        above != nullptr && takesSpaces(*above) && copyAbove(scene, *above) == copy)
        return above;
    for (const EntityId id : scene.withDescendants({&(copy != nullptr ? *copy : group).id, 1}))
        if (const Entity& entity = scene.entity(id);
            takesSpaces(entity) && copyAbove(scene, entity) == copy)
            return &entity;
    return nullptr;
}

/// Left out, it is that of the entered group; or else "shell", or the next name that is free or is
/// that of a shell. A space neither joins nor leaves a prefab unasked.
QString shellNameFrom(const Scene& scene, EntityId entered, const Arguments& given)
{
    if (given.has("shell"))
        return given.text("shell");
    const Entity* group = scene.find(entered);
    if (const Entity* own = group != nullptr ? shellAtHand(scene, *group) : nullptr)
        return own->name;
    const Entity* copy = group != nullptr ? copyAround(scene, *group) : nullptr;
    const auto serves = [&](const Entity* known) {
        return known == nullptr || (takesSpaces(*known) && copyAbove(scene, *known) == copy);
    };
    QString name = "shell";
    for (int number = 1; !serves(scene.find(name)); ++number)
        name = QString("shell.%1").arg(number, 3, 10, QChar('0'));
    return name;
}

Result<EntityId> putInShell(Scene& scene, EntityId inside, const ClearSpace& space,
                            const QString& name)
{
    auto shell = shellNamed(scene, name, scene.entity(inside).layer);
    if (!shell)
        return shell;
    return carveWith(scene, BooleanOperation::Subtract, *shell, {inside, {space}}, false);
}

Reply addSpace(Document& document, const Arguments& given)
{
    Scene scene = document.scene();
    const auto kind = kindAskedBy(given);
    if (!kind)
        return kind.error();
    Status fine = given.has("name") ? checkNewName(scene, given.text("name")) : Status();
    fine = fine ? scene.checkRoomFor(2) : fine;
    auto inside = fine ? newInside(kind->isEmpty() ? "box" : *kind, given) : fine.error();
    if (!inside)
        return inside.error();
    inside->name = given.has("name") ? given.text("name") : *kind == "corridor" ? *kind : "room";
    inside->layer = document.activeLayer();
    const EntityId id = scene.add(std::move(*inside));
    const auto shell = putInShell(scene, id, withSettings({}, given),
                                  shellNameFrom(scene, document.enteredGroup(), given));
    if (!shell)
        return shell.error();
    // A room that is drawn in an entered group of that shell joins the group.
    if (const Entity* group = scene.find(document.enteredGroup());
        group != nullptr && booleanAbove(scene, *group) == *shell && group->prefab.isEmpty())
        setField(scene, id, &Entity::parent, group->id);
    const QJsonObject reply{{"name", scene.entity(id).name}, {"shell", scene.entity(*shell).name}};
    const Status made = commitCarving(document, text("Add Space"), std::move(scene), {&*shell, 1},
                                      Selection::ofOne(ElementKind::Entity, id));
    return made ? Reply(reply) : made.error();
}

Reply makeSpaces(Document& document, const Arguments& given)
{
    const auto targets = targetEntities(document, given);
    if (!targets)
        return targets.error();
    Scene scene = document.scene();
    const QString name = shellNameFrom(scene, document.enteredGroup(), given);
    Result<EntityId> shell = EntityId::None;
    for (const EntityId id : *targets) {
        const Entity& body = document.scene().entity(id);
        Status fit = checkCarvable(scene, body);
        if (fit && (body.part != Stamp::None || (body.recipe && body.recipe->isShell())))
            return failure("\"%1\" is a shell, or a part of something. Choose a plain solid.",
                           body.name);
        fit = fit ? checkSolid(document, body) : fit;
        shell = fit ? putInShell(scene, id, withSettings({}, given), name) : fit.error();
        if (!shell)
            return shell.error();
    }
    return replyTo(commitCarving(document, text("Make Space"), std::move(scene), {&*shell, 1},
                                 Selection::ofEntities(*targets)));
}

Status reshapeSpace(Scene& scene, EntityId id, const Arguments& given)
{
    const auto kind = kindAskedBy(given);
    if (!kind)
        return kind.error();
    const Entity& entity = scene.entity(id);
    const ShapeRecipe* shape = entity.shape();
    const bool stays = shape != nullptr && (kind->isEmpty() || *kind == shape->kind ||
                                            (!given.has("shape") && *kind == "box"));
    if (stays)
        return reshapeInWorld(scene, id,
                              requestFor(given, shape->box.transformed(entity.transform)));
    if (kind->isEmpty())
        return given.has("height") || given.has("width")
                   ? failure("\"%1\" is no longer a shape. Move its faces instead.", entity.name)
                   : Status();
    const auto inside = newInside(*kind, given);
    if (!inside)
        return inside.error();
    Entity changed = entity;
    changed.transform = inside->transform;
    changed.pivot = inside->pivot;
    scene.replace(std::move(changed));
    setForm(scene, id, inside->form());
    return {};
}

Status changeWalls(Scene& scene, EntityId id, const Arguments& given)
{
    const Entity& owner = *ownerOf(scene, scene.entity(id));
    Recipe recipe = *owner.recipe;
    ClearSpace& space =
        *std::ranges::find(recipe.steps, scene.entity(id).part, &Step::key)->as<ClearSpace>();
    space = withSettings(space, given);
    if (given.has("shell") && given.text("shell") != owner.name) {
        const ClearSpace settings{{}, space.thickness, space.ceiling, space.join};
        Entity inside = scene.entity(id);
        inside.parent = EntityId::None;
        inside.part = Stamp::None;
        scene.replace(std::move(inside));
        const auto shell = putInShell(scene, id, settings, given.text("shell"));
        return shell ? Status() : shell.error();
    }
    const auto form =
        evaluate(rehosted(*owner.recipe, owner.transform, std::move(recipe), owner.transform),
                 Effort::Light);
    if (!form)
        return form.error();
    setForm(scene, owner.id, *form);
    return {};
}

Reply setSpace(Document& document, const Arguments& given)
{
    const auto named = entityNamed(document.scene(), given.text("entity"));
    if (!named)
        return named.error();
    const Entity& entity = **named;
    if (spaceOf(document.scene(), entity) == nullptr)
        return failure("\"%1\" is no space. Name one that space.add has made.", entity.name);
    Scene scene = document.scene();
    Status fine = checkCarvable(scene, entity);
    if (fine && given.has("name") && given.text("name") != entity.name) {
        fine = checkNewName(scene, given.text("name"));
        if (fine)
            setField(scene, entity.id, &Entity::name, given.text("name"));
    }
    fine = fine ? reshapeSpace(scene, entity.id, given) : fine;
    if (fine && std::ranges::any_of(std::array{"thickness", "ceiling", "join", "shell"},
                                    [&](const char* name) { return given.has(name); })) {
        // The shell takes in the new shape first.
        fine = document.evaluator().settle(scene, document.scene(), document.previewing());
        fine = fine ? changeWalls(scene, entity.id, given) : fine;
    }
    if (!fine)
        return fine.error();
    const Selection& selection = document.selection();
    document.commit(text("Change Space"), std::move(scene),
                    selection.kind() == ElementKind::Entity ? selection
                                                            : Selection(selection.kind()),
                    Endings::AskedFor);
    return done();
}

std::vector<Argument> wallArguments()
{
    return {arg::length("thickness").within(0.001, 1000).optional(),
            arg::flag("ceiling").optional(), arg::flag("join").optional(),
            arg::text("shell").optional()};
}

/// With those of `shape.add`, so that any solid shape can be drawn as a space.
std::vector<Argument> spaceArguments(std::vector<Argument> all)
{
    std::ranges::copy(wallArguments(), std::back_inserter(all));
    all.insert(all.end(),
               {arg::text("name").optional(), arg::point("outline").list().optional(),
                arg::point("path").list().optional(), arg::choice("shape", shapeNames()).optional(),
                arg::point("origin").optional(), arg::vector("rotation").optional()});
    for (const Argument& argument : shapeArguments())
        if (std::ranges::count(all, argument.name, &Argument::name) == 0)
            all.push_back(argument);
    return all;
}

} // namespace

void addSpaceCommands(CommandRegistry& registry, Document& document)
{
    registry.add({.name = "space.add",
                  .title = text("Add Space"),
                  .arguments = spaceArguments({}),
                  .run = std::bind_front(addSpace, std::ref(document)),
                  .traits = {.hasOwnControls = true}});
    registry.add({.name = "space.set",
                  .title = text("Change Space"),
                  .arguments = spaceArguments({arg::text("entity")}),
                  .run = std::bind_front(setSpace, std::ref(document)),
                  .traits = {.hasOwnControls = true}});
    registry.add(
        onTargets(document, "space.make", text("Make Space"), makeSpaces, wallArguments()));
}

} // namespace bw
