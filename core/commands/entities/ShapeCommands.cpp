#include "core/commands/entities/ShapeCommands.h"

#include "core/commands/entities/ShapeArguments.h"
#include "core/commands/entities/StandardPieces.h"
#include "core/commands/registry/CommandRegistry.h"
#include "core/commands/registry/Json.h"
#include "core/commands/registry/SceneJson.h"
#include "core/commands/targets/Targets.h"
#include "core/commands/targets/ThisCopy.h"
#include "core/document/Document.h"
#include "core/document/Parts.h"
#include "core/document/SceneSettings.h"
#include "core/math/Rounding.h"
#include "core/transform/Reshape.h"

namespace bw {
namespace {

/// A piece of a standard size needs no box, and takes its height if it is given only a footprint.
Result<ShapeRequest> requestForNew(const QString& kind, const Arguments& given,
                                   const Player& player)
{
    ShapeRequest request = shapeRequestFrom(given, Box());
    const auto size = standardSize(kind, given.flag("high"), player);
    const bool needsBox = !size && !request.path && (kind != "lathe" || !request.profile);
    if (given.has("min") != given.has("max") || (!request.box && needsBox))
        return failure("A shape needs both \"min\" and \"max\", the corners of the box it fills.");
    if (size && !request.box)
        request.box = turned({.box = {*size * Vec3(-0.5, 0, -0.5), *size * Vec3(0.5, 1, 0.5)}},
                             request.up.value_or(Direction::PlusY),
                             request.forward.value_or(Direction::PlusZ))
                          .box;
    else if (size && !request.height && request.box->size().y == 0)
        request.height = size->y;
    return request;
}

Reply addShape(Document& document, const Arguments& given)
{
    Scene scene = document.scene();
    const QString kind = given.text("shape");
    if (const Status free = given.has("name") ? checkNewName(scene, given.text("name")) : Status();
        !free)
        return free.error();
    if (const Status room = scene.checkRoomFor(1); !room)
        return room.error();
    const auto request = requestForNew(kind, given, scene.settings().player);
    if (!request)
        return request.error();

    const Mat4 frame = affine(rotationFromAngles(given.point("rotation")), given.point("origin"));
    auto entity = shapeEntity(kind, *request, frame);
    if (!entity)
        return entity.error();
    entity->name = given.has("name") ? given.text("name") : kind;
    entity->role = roleOfShape(kind);
    entity->layer = document.activeLayer();
    const EntityId id = scene.add(std::move(*entity));
    const QString name = scene.entity(id).name;
    document.commit(text("Add %1", text(findShapeKind(kind)->title)), std::move(scene),
                    Selection::ofOne(ElementKind::Entity, id));
    return QJsonObject{{"name", name}};
}

Result<const Entity*> shapeNamed(const Scene& scene, const QString& name)
{
    auto entity = entityNamed(scene, name);
    if (entity && !shapeBehind(**entity))
        return failure("\"%1\" is not a parametric shape: it was imported, or its mesh was edited. "
                       "Move its faces instead.",
                       name);
    return entity;
}

Reply setShape(Document& document, const Arguments& given)
{
    const auto found = shapeNamed(document.scene(), given.text("entity"));
    if (!found)
        return found.error();
    const EntityId id = (*found)->id;
    const Entity entity = *shapeBehind(**found);
    if (document.scene().locked(**found))
        return failure("\"%1\" is locked. Unlock it first.", entity.name);
    if (given.has("shape") && given.text("shape") != entity.shape()->kind)
        return failure("\"%1\" is of the shape \"%2\", which cannot change. Add a new shape.",
                       entity.name, entity.shape()->kind);

    const bool local = given.text("space") == "local";
    const Box now = local ? entity.shape()->box : entity.shape()->box.transformed(entity.transform);
    Scene scene = document.scene();
    setApartIfAsked(document, scene, {&id, 1}, given, false);
    ShapeRequest request = shapeRequestFrom(given, now);
    if (const auto size =
            standardSize(entity.shape()->kind, given.flag("high"), scene.settings().player);
        size && given.has("high") && !request.height && !request.box)
        request.height = size->y;
    const Status changed = local ? reshape(scene, id, request) : reshapeInWorld(scene, id, request);
    if (!changed)
        return changed.error();

    // Element ids mean nothing once the mesh is built anew.
    const Selection& selection = document.selection();
    const bool keep = selection.kind() == ElementKind::Entity;
    document.commit(text("Change %1", text(findShapeKind(entity.shape()->kind)->title)),
                    std::move(scene), keep ? selection : Selection(selection.kind()));
    return done();
}

Reply getShape(const Scene& scene, const QString& name)
{
    const auto found = shapeNamed(scene, name);
    if (!found)
        return found.error();
    return toJson(*shapeBehind(**found)->shape());
}

std::vector<Argument> withShapeArguments(std::vector<Argument> own)
{
    std::ranges::copy(shapeArguments(), std::back_inserter(own));
    return own;
}

QJsonObject parametersOfSelected(const Document& document)
{
    if (document.selection().empty())
        return {};
    const Entity& made = document.scene().entity(document.selection().items()[0].entity);
    if (!made.shape())
        return {};
    const QJsonObject recipe = toJson(*made.shape());
    QJsonObject parameters;
    for (const auto& parameter : made.shape()->values)
        parameters.insert(parameter.first, recipe[parameter.first]);
    return parameters;
}

} // namespace

void addShapeCommands(CommandRegistry& registry, Document& document)
{
    const Argument shape = arg::choice("shape", shapeNames());
    registry.add(
        {.name = "shape.add",
         .title = text("Add Shape"),
         .arguments = withShapeArguments({shape, arg::text("name").optional(),
                                          arg::point("origin").optional(),
                                          arg::vector("rotation").optional()}),
         .run = [&document](const Arguments& given) { return addShape(document, given); },
         .implied = [&document](const QJsonObject&) { return parametersOfSelected(document); },
         .traits = {.hasOwnControls = true}});
    registry.add(
        {.name = "shape.set",
         .title = text("Change Shape"),
         .arguments = withShapeArguments(
             {arg::text("entity"), shape.optional(),
              arg::choice("space", {"world", "local"}).byDefault("world"), thisCopyArgument()}),
         .run = [&document](const Arguments& given) { return setShape(document, given); },
         .traits = {.hasOwnControls = true}});
    registry.addQuery({.name = "shape.get",
                       .title = text("Get Shape"),
                       .arguments = {arg::text("entity")},
                       .run = [&document](const Arguments& given) {
                           return getShape(document.scene(), given.text("entity"));
                       }});
}

} // namespace bw
