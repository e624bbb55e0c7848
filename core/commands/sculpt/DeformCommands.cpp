#include "core/commands/entities/ShapeArguments.h"
#include "core/commands/sculpt/SculptCommands.h"
#include "core/commands/targets/MeshTargets.h"
#include "core/commands/targets/Targets.h"
#include "core/commands/targets/ThisCopy.h"
#include "core/document/Document.h"
#include "core/math/Rounding.h"
#include "core/sculpt/Fitting.h"
#include "core/sculpt/Smoothing.h"
#include "core/sculpt/Warp.h"
#include "core/shapes/ShapeRecipe.h"
#include "core/transform/Instances.h"
#include "core/transform/Pose.h"

#include <QJsonArray>

namespace bw {
namespace {

/// What a deformer works on. It changes the points, or else the scene and then takes them anew.
struct Deformation {
    const Arguments& given;
    Scene& scene;
    Selection selection;
    std::vector<MeshPoints> meshes;

    Mat3 axes() const
    {
        return axesOf(scene, selection,
                      static_cast<Space>(spaceNames().indexOf(given.text("space"))));
    }

    template <class Map>
    void mapPoints(const Map& map)
    {
        for (MeshPoints& mesh : meshes)
            std::ranges::transform(mesh.points, mesh.points.begin(), map);
    }
};

using Deformer = Status (*)(Deformation&);

Reply deformSelection(Document& document, const QString& title, Deformer deform,
                      const Arguments& given)
{
    Scene scene = document.scene();
    const auto meant = selectionMeant(scene, given, document.selection());
    if (!meant)
        return meant.error();
    setApartIfAsked(document, scene, meant->entities(), given);
    const Selection selection = meant->limitedTo(scene);
    auto meshes = pointsOf(scene, selection);
    if (!meshes)
        return meshes.error();
    Deformation deformation{given, scene, selection, std::move(*meshes)};
    if (const Status deformed = deform(deformation); !deformed)
        return deformed.error();
    const auto kept = placePoints(scene, deformation.selection, deformation.meshes);
    if (!kept)
        return kept.error();
    const QString notice = instanceNotice(document.scene(), scene, selection);
    document.commit(title, std::move(scene), *kept);
    return notice.isEmpty() ? done() : QJsonObject{{"warnings", QJsonArray{notice}}};
}

/// Nothing for any word but "x", "y" and "z".
std::optional<Vec3> axisNamed(const QString& name)
{
    const auto axis = static_cast<int>(QStringList{"x", "y", "z"}.indexOf(name));
    return axis < 0 ? std::nullopt : std::optional(Mat3(1)[axis]);
}

template <void (*Average)(MeshPoints&, int, double)>
Status averageMeshes(Deformation& on)
{
    for (MeshPoints& mesh : on.meshes)
        Average(mesh, on.given.integer("times"), on.given.number("strength"));
    return {};
}

Status randomiseMeshes(Deformation& on)
{
    const QString along = on.given.text("along");
    for (MeshPoints& mesh : on.meshes)
        randomisePoints(mesh, {on.given.number("distance"),
                               static_cast<unsigned>(on.given.integer("seed")), axisNamed(along),
                               along == "normal"});
    return {};
}

Status roundMeshes(Deformation& on)
{
    const double radius = on.given.number("radius");
    for (MeshPoints& mesh : on.meshes)
        if (const Status rounded = roundPoints(
                mesh, radius > 0 ? std::optional(radius) : std::nullopt, on.given.flag("even"));
            !rounded)
            return failure("\"%1\": %2", mesh.entity.name, rounded.error().message);
    return {};
}

Status flattenMeshes(Deformation& on)
{
    const Arguments& given = on.given;
    if (given.has("axis") && given.has("normal"))
        return failure("Give an \"axis\" or a \"normal\", not both.");
    if (given.has("to") && (given.has("point") || !(given.has("axis") || given.has("normal"))))
        return failure(
            "\"to\" is a place along an \"axis\" or a \"normal\". Give one, and no \"point\".");
    std::vector<Vec3> all;
    for (const MeshPoints& mesh : on.meshes)
        all.insert(all.end(), mesh.points.begin(), mesh.points.end());
    const FittedPlane fitted = planeThrough(all);
    const auto axis = axisNamed(given.text("axis"));
    const auto normal =
        given.has("normal") ? directionFrom(given, "normal") : Result(axis.value_or(fitted.normal));
    if (!normal)
        return normal.error();
    if (*normal == Vec3(0))
        return failure(
            "The vertices lie on one line, which no single plane fits. Give an \"axis\".");

    const Vec3 through = given.has("point") ? given.point("point") : fitted.point;
    const double level = given.has("to")
                             ? given.number("to")
                             : tidy(glm::dot(through, *normal), largestMagnitude(through));
    on.mapPoints([&](const Vec3& point) {
        return point - *normal * glm::dot(point, *normal) + *normal * level;
    });
    return {};
}

Result<Bar> barAskedFor(const Deformation& on)
{
    const qsizetype end = directionNames().indexOf(on.given.text("axis"));
    return barRound(on.meshes, on.axes(),
                    end < 0 ? std::nullopt : std::optional(vectorOf(static_cast<Direction>(end))),
                    axisNamed(on.given.text("towards")));
}

Status shearMeshes(Deformation& on)
{
    const auto bar = barAskedFor(on);
    if (!bar)
        return bar.error();
    const double angle = on.given.number("angle");
    on.mapPoints([&](const Vec3& point) { return sheared(*bar, point, angle); });
    return {};
}

Status taperMeshes(Deformation& on)
{
    const auto bar = barAskedFor(on);
    if (!bar)
        return bar.error();
    const double scale = on.given.number("scale");
    on.mapPoints([&](const Vec3& point) { return tapered(*bar, point, scale); });
    return {};
}

/// A box or a pipe has no vertices between its ends, and could only be skewed.
Status segmentWholes(Deformation& on, const Bar& bar)
{
    const auto targets = meshTargets(on.scene, on.selection, {.joinSeams = false});
    if (!targets)
        return targets.error();
    std::vector<std::pair<MeshTarget, MeshEdit>> edits;
    for (const MeshTarget& target : *targets) {
        const auto edit = segmented(target.mesh, target.toWorld, bar, on.given.integer("segments"));
        if (!edit)
            return edit.error();
        edits.emplace_back(target, *edit);
    }
    if (const auto applied = applyEdits(on.scene, edits); !applied)
        return applied.error();
    // A boolean that was frozen has lost its parts.
    on.selection = on.selection.limitedTo(on.scene);
    auto meshes = pointsOf(on.scene, on.selection);
    if (!meshes)
        return meshes.error();
    on.meshes = std::move(*meshes);
    return {};
}

Status bendMeshes(Deformation& on)
{
    const double angle = on.given.number("angle");
    const auto bar = barAskedFor(on);
    if (Status fits = bar ? checkBend(*bar, angle) : bar.error(); !fits)
        return fits;
    if (on.selection.kind() == ElementKind::Entity && angle != 0)
        if (Status cut = segmentWholes(on, *bar); !cut)
            return cut;
    on.mapPoints([&](const Vec3& point) { return bent(*bar, point, angle); });
    return {};
}

} // namespace

void addDeformCommands(CommandRegistry& registry, Document& document)
{
    const auto add = [&](const char* name, const QString& title, Deformer deform,
                         std::vector<Argument> arguments) {
        arguments.insert(arguments.end(), {onArgument(), thisCopyArgument()});
        registry.add({.name = name,
                      .title = title,
                      .arguments = std::move(arguments),
                      .run = std::bind_front(deformSelection, std::ref(document), title, deform),
                      .enabled = whileSelecting(document)});
    };
    const Argument times = arg::integer("times").within(1, 1000);
    const Argument strength = arg::number("strength").within(0, 1).byDefault(0.5);
    add("mesh.smooth", text("Smooth"), averageMeshes<smoothPoints>, {times.byDefault(1), strength});
    add("mesh.relax", text("Relax"), averageMeshes<relaxPoints>, {times.byDefault(10), strength});
    add("mesh.randomise", text("Randomise"), randomiseMeshes,
        {arg::length("distance").atLeast(0).byDefault(0.1),
         arg::choice("along", {"any", "normal", "x", "y", "z"}).byDefault("any"),
         arg::integer("seed").atLeast(0).byDefault(1)});
    add("mesh.to_circle", text("To Circle"), roundMeshes,
        {arg::length("radius").atLeast(0).byDefault(0), arg::flag("even").byDefault(true)});
    add("mesh.flatten", text("Flatten"), flattenMeshes,
        {arg::choice("axis", {"x", "y", "z"}).optional(), arg::length("to").optional(),
         arg::vector("normal").optional(), arg::point("point").optional()});

    const Argument axis = arg::choice("axis", QStringList{"longest"} + directionNames());
    const Argument towards = arg::choice("towards", {"auto", "x", "y", "z"}).byDefault("auto");
    const Argument space = arg::choice("space", spaceNames()).byDefault("local");
    add("mesh.shear", text("Shear"), shearMeshes,
        {arg::angle("angle").within(-89, 89).byDefault(15), axis.byDefault("+y"), towards, space});
    add("mesh.bend", text("Bend"), bendMeshes,
        {arg::angle("angle").within(-360, 360).byDefault(90), axis.byDefault("longest"), towards,
         arg::integer("segments").within(1, 256).byDefault(12), space});
    add("mesh.taper", text("Taper"), taperMeshes,
        {arg::number("scale").within(0.001, 1000).byDefault(0.5), axis.byDefault("+y"), space});
}

} // namespace bw
