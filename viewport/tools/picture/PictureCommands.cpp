#include "viewport/tools/picture/PictureCommands.h"

#include "core/commands/registry/SceneJson.h"
#include "core/commands/targets/Targets.h"
#include "core/math/Rounding.h"
#include "core/transform/Extent.h"
#include "viewport/panes/Sides.h"
#include "viewport/pictures/PictureFile.h"
#include "viewport/tools/picture/PictureScaleGesture.h"

#include <QFileInfo>

namespace bw {
namespace {

/// Faces +Y, with the picture's top towards -Z, as the top view shows it.
Mesh sheetMesh(const Vec2& size)
{
    const Vec2 half = size / 2.0;
    MeshData data;
    for (const Vec2& corner : {Vec2(-1, 1), Vec2(1, 1), Vec2(1, -1), Vec2(-1, -1)})
        data.addVertex({corner.x * half.x, 0, corner.y * half.y});
    data.addFace({0, 1, 2, 3});
    return Mesh(std::move(data));
}

/// Lays a picture on a plane, upright where that is a wall.
Mat3 sheetAxes(const Vec3& normal)
{
    const Vec3 top = std::abs(normal.y) > 0.999 ? Vec3(0, 0, -1) : Vec3(0, 1, 0);
    const Vec3 right = glm::normalize(glm::cross(top, normal));
    return tidy(Mat3(right, normal, glm::cross(right, normal)));
}

Reply addPicture(const ToolContext& context, const Arguments& given)
{
    const QFileInfo file(given.text("path"));
    const auto pixels = pictureSize(file.filePath());
    if (!pixels)
        return pixels.error();
    Scene scene = context.document.scene();
    if (const Status room = scene.checkRoomFor(1); !room)
        return room.error();
    const Side* side = sideSeenBy(context.panes.activeView().camera);
    const Vec3 normal = side != nullptr ? side->direction : context.workPlane.normal();
    Vec3 middle = given.has("at") ? given.point("at") : context.workPlane.origin();
    const ReferenceImage image{file.absoluteFilePath(), given.number("opacity")};
    const Vec2 size = *pixels / pixels->x * given.number("width");
    if (given.flag("standing") && std::abs(normal.y) < 1e-9)
        middle.y += size.y / 2;
    const Mesh picture = sheetMesh(size);
    const Entity sheet{.name =
                           checkName(file.completeBaseName()) ? file.completeBaseName() : "picture",
                       .transform = affine(sheetAxes(normal), middle),
                       .mesh = picture,
                       .layer = context.document.activeLayer(),
                       .outline = true,
                       .collision = Collision::None,
                       .recipe = std::make_shared<const Recipe>(Recipe{image, picture})};
    if (const Status placed = checkPlacement(sheet); !placed)
        return placed.error();
    const EntityId id = scene.add(sheet);
    const QString name = scene.entity(id).name;
    context.document.commit(text("Add Reference Picture"), std::move(scene),
                            Selection::ofOne(ElementKind::Entity, id));
    return QJsonObject{{"name", name}};
}

/// The one that is named, or else the newest of those selected, or of them all.
Result<Entity> targetPicture(const Document& document, const Arguments& given)
{
    const Scene& scene = document.scene();
    const Entity* sheet = nullptr;
    if (given.has("entity")) {
        const auto named = entityNamed(scene, given.text("entity"));
        if (!named)
            return named.error();
        sheet = *named;
    } else {
        const Selection& selection = document.selection();
        for (const Entity* entity : scene.entities())
            if (entity->image() &&
                (sheet == nullptr || selection.holds(entity->id) || !selection.holds(sheet->id)))
                sheet = entity;
    }
    if (sheet == nullptr)
        return failure(
            "The scene has no reference picture. Add one under Create, Reference Picture.");
    if (!sheet->image())
        return failure("\"%1\" is not a reference picture. Name one that is.", sheet->name);
    if (scene.locked(*sheet))
        return failure("\"%1\" is locked. Unlock it first.", sheet->name);
    return *sheet;
}

Reply commitPicture(Document& document, const QString& label, Entity sheet)
{
    if (const Status placed = checkPlacement(sheet); !placed)
        return placed.error();
    Scene scene = document.scene();
    scene.replace(std::move(sheet));
    document.commit(label, std::move(scene), document.selection());
    return done();
}

Reply scalePicture(const ToolContext& context, const Arguments& given)
{
    auto sheet = targetPicture(context.document, given);
    if (!sheet)
        return sheet.error();
    const Vec3 from = given.point("from");
    const double apart = glm::distance(from, given.point("to"));
    if (apart < 1e-6)
        return failure(
            "\"from\" and \"to\" lie in the same place. Mark two points that are apart.");
    const double factor = given.number("length") / apart;
    const Vec3 onto = given.has("onto") ? given.point("onto") : from;
    sheet->transform = affine(Mat3(factor), onto - from * factor) * sheet->transform;
    return commitPicture(context.document, text("Scale Reference Picture"), std::move(*sheet));
}

Reply changePicture(const ToolContext& context, const Arguments& given)
{
    auto sheet = targetPicture(context.document, given);
    if (!sheet)
        return sheet.error();
    ReferenceImage image = *sheet->image();
    if (given.has("opacity"))
        image.opacity = given.number("opacity");
    if (given.has("path")) {
        if (const auto readable = pictureSize(given.text("path")); !readable)
            return readable.error();
        image.path = QFileInfo(given.text("path")).absoluteFilePath();
    }
    if (image == *sheet->image())
        return done();
    sheet->recipe = std::make_shared<const Recipe>(Recipe{std::move(image), sheet->mesh});
    return commitPicture(context.document, text("Change Reference Picture"), std::move(*sheet));
}

Reply startScaling(const ToolContext& context, const Arguments& given)
{
    context.tools.abandon();
    const auto sheet = targetPicture(context.document, given);
    if (!sheet)
        return sheet.error();
    const auto picture = pictureFrameOf(*sheet);
    if (!picture)
        return failure("\"%1\" has been flattened. Add the reference picture again.", sheet->name);
    context.tools.begin(std::make_unique<PictureScaleGesture>(context, sheet->name, *picture));
    return done();
}

} // namespace

void addPictureCommands(const ToolContext& context)
{
    CommandRegistry& registry = context.commands;
    const Argument entity = arg::text("entity").optional();
    const Argument opacity = arg::number("opacity").within(0, 1);
    registry.add({.name = "image.add",
                  .title = text("Add Reference Picture"),
                  .arguments = {arg::path("path"), arg::point("at").optional(),
                                arg::length("width").atLeast(0.001).byDefault(20),
                                opacity.byDefault(ReferenceImage().opacity),
                                arg::flag("standing").optional()},
                  .run = with(addPicture, context),
                  .traits = {.hasOwnControls = true}});
    registry.add(
        {.name = "image.scale",
         .title = text("Scale Reference Picture"),
         .arguments = {entity, arg::point("from"), arg::point("to"),
                       arg::length("length").atLeast(0.001), arg::point("onto").optional()},
         .run = with(scalePicture, context),
         .traits = {.hasOwnControls = true}});
    registry.add({.name = "image.set",
                  .title = text("Change Reference Picture"),
                  .arguments = {entity, opacity.optional(), arg::path("path").optional()},
                  .run = with(changePicture, context),
                  .traits = {.hasOwnControls = true}});
    registry.addQuery({.name = "image.calibrate",
                       .title = text("Scale Reference Picture by Two Points"),
                       .arguments = {entity},
                       .run = with(startScaling, context)});
}

} // namespace bw
