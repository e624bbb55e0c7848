#include "core/commands/carving/Carving.h"

#include "core/commands/targets/MeshTargets.h"
#include "core/csg/trim/CutSurface.h"
#include "core/document/EntityKeys.h"
#include "core/document/Evaluator.h"
#include "core/document/Hierarchy.h"
#include "core/document/SceneIndex.h"
#include "core/document/SetForm.h"
#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/recipe/Openings.h"
#include "core/recipe/Restructure.h"
#include "core/recipe/SolidCache.h"
#include "core/shapes/BuildShape.h"

namespace bw {
namespace {

/// A result turns with a base that is turned, so that its handles follow the wall. Any other is
/// kept in the world's coordinates, to the bit.
Mat4 frameFor(const Entity& base)
{
    const Mat3 axes(base.transform);
    const bool turned = !keepsAxes(axes) && tidy(glm::transpose(axes) * axes) == Mat3(1);
    return turned ? base.transform : Mat4(1);
}

std::optional<SolidDefect> defectOf(const Entity& body)
{
    // A boolean answers for its own operands. Copies that overlap are cut one by one.
    if (body.boolean() != nullptr && !isRough(body.form()))
        return std::nullopt;
    const Recipe recipe = wrapped(BooleanOperation::Subtract, body.form(), false);
    if (!preparedSolid(recipe.as<Boolean>()->base.form, Mat4(1), FlatEdges::Keep).defect)
        return std::nullopt;
    return Solid(body.mesh).findDefect();
}

bool isMetBy(const Entity& body, const Solid& solid)
{
    const Solid placed(body.mesh, body.transform);
    if (isRough(body.form()) || !isClosed(body.mesh))
        return cutSurface(placed.mesh(), {&solid, 1}).stamp() != placed.mesh().stamp();
    return !combine(BooleanOperation::Intersect, std::array{solid, placed}).empty();
}

/// Gives `owner` the recipe, with a step for each cutter.
Status addCutters(Scene& scene, EntityId ownerId, Recipe recipe, std::span<const Cutter> cutters)
{
    std::vector<EntityId> ids;
    std::ranges::transform(cutters, std::back_inserter(ids), &Cutter::entity);
    if (Status placed = reparent(scene, Selection::ofEntities(ids).entities(), ownerId); !placed)
        return placed;

    const Entity owner = scene.entity(ownerId);
    std::vector<Stamp> keys;
    for (auto [id, step] : cutters) {
        Entity part = scene.entity(id);
        if (auto* hollow = step.as<Hollow>())
            hollow->metric = Mat3(owner.transform);
        else
            *step.operand() = {part.form(), placingIn(owner, part), part.name};
        part.part = keys.emplace_back(step.key);
        part.outline = true;
        // It could come to lie inside itself.
        if (part.link == owner.link || part.boolean() != nullptr)
            part.link = Stamp::None;
        scene.replace(std::move(part));
        addCarving(recipe, std::move(step));
    }
    recogniseOpenings(recipe, keys);
    const auto form = evaluate(std::move(recipe), Effort::Light);
    if (!form)
        return form.error();
    setForm(scene, ownerId, *form);
    return {};
}

} // namespace

Status checkCarvable(const Scene& scene, const Entity& entity)
{
    if (scene.locked(entity))
        return failure("\"%1\" is locked. Unlock it first.", entity.name);
    if (!entity.isBody())
        return failure("\"%1\" is a group, a marker or a picture, and no solid. Choose a mesh.",
                       entity.name);
    return {};
}

Status checkSolid(const Document& document, const Entity& body)
{
    const auto defect = defectOf(body);
    return defect ? Error{document.evaluator().refuse(body, *defect)} : Status();
}

Status checkCuttable(const Document& document, const Entity& body)
{
    const auto defect = body.boolean() == nullptr ? defectOf(body) : std::nullopt;
    return defect && defect->kind == SolidDefect::Kind::InsideOut
               ? Error{document.evaluator().refuse(body, *defect)}
               : Status();
}

double reliefOf(const Entity& body, const Box& bounds)
{
    constexpr double Deepest = 0.4;
    return isRough(body.form()) ? std::min(largestMagnitude(bounds.size()) / 8, Deepest) : 0;
}

SceneRayHit lastExit(const SceneIndex& index, Ray ray, SceneRayHit exit, int entered, double relief)
{
    const auto same = [wall = exit.entity](const PlacedEntity& placed) {
        return placed.id == wall;
    };
    int within = entered - 1;
    for (double last = exit.t; relief > 0;) {
        ray.start = last + 1e-7 + 1e-12 * std::abs(last);
        const auto hit = castRay(index, ray, same);
        const bool leaves = hit && glm::dot(hit->normal, ray.direction) > 0;
        if (!hit || (!leaves && (within <= 0 || hit->t - last > 2 * relief)))
            break;
        within += leaves ? -1 : 1;
        exit = leaves ? *hit : exit;
        last = hit->t;
    }
    return exit;
}

Result<EntityId> addBoolean(Scene& scene, BooleanOperation operation, EntityId baseId,
                            std::span<const Cutter> cutters, const QString& name, bool forAllTwins)
{
    if (const Status room = scene.checkRoomFor(1); !room)
        return room.error();
    Entity base = scene.entity(baseId);
    const bool shared = forAllTwins && base.link != Stamp::None && base.part == Stamp::None;
    Recipe recipe = wrapped(operation, base.form(), !forAllTwins);
    const Mat4 frame = shared || !recipe.steps.empty() ? base.transform : frameFor(base);
    const EntityId id = scene.add(
        {.name = name,
         .parent = base.parent,
         .transform = frame,
         .link = shared ? base.link : Stamp::None,
         .layer = base.layer,
         .pivot = frame == base.transform ? base.pivot : transformPoint(base.transform, base.pivot),
         .outline = base.outline,
         .collision = base.collision,
         .role = base.role,
         .smoothAngle = base.smoothAngle,
         .keys = keysUnder(base, frame),
         .recipe = std::make_shared<const Recipe>(Recipe{Boolean{operation}}),
         .part = base.part});

    Boolean& boolean = *recipe.as<Boolean>();
    boolean.base.placing = placingIn(scene.entity(id), base);
    boolean.base.name = base.name;
    base.part = boolean.key;
    base.outline = true;
    base.keys = nullptr;
    base.link = shared ? Stamp::None : base.link;
    scene.replace(base);
    Status added = reparent(scene, {&baseId, 1}, id);
    added = added ? addCutters(scene, id, std::move(recipe), cutters) : added;
    return added ? Result<EntityId>(id) : added.error();
}

Result<EntityId> carveWith(Scene& scene, BooleanOperation operation, EntityId body,
                           const Cutter& cutter, bool thisCopy)
{
    const Entity old = scene.entity(body);
    setField(scene, cutter.entity, &Entity::layer, old.layer);
    if (old.boolean() != nullptr && old.boolean()->operation == operation &&
        (!thisCopy || old.recipe->stack().modifiers.empty())) {
        const Status added = addCutters(scene, body, *old.recipe, {&cutter, 1});
        return added ? Result<EntityId>(body) : added.error();
    }
    setField(scene, body, &Entity::name,
             scene.uniqueName(old.name.left(MaxNameLength - 16) + " base"));
    // Its outline would lie on every edge of the result, and take the clicks that are meant for
    // that.
    if (operation == BooleanOperation::Subtract && scene.withDescendants({&body, 1}).size() == 1)
        setField(scene, body, &Entity::hidden, true);
    return addBoolean(scene, operation, body, {&cutter, 1}, old.name, !thisCopy);
}

Status commitCarving(Document& document, const QString& title, Scene scene,
                     std::span<const EntityId> results, const Selection& selection,
                     std::span<const Stamp> hollows)
{
    if (Status settled =
            document.evaluator().settle(scene, Scene(document.scene()), document.previewing());
        !settled)
        return settled;
    for (const EntityId id : results) {
        const Entity& result = scene.entity(id);
        if (result.recipe->defect)
            return Error{problemOf(scene, result)};
        for (const Step& step : result.recipe->steps)
            if (step.misfit && std::ranges::count(hollows, step.key) > 0)
                return Error{problemOf(scene, *partWith(scene, id, step.key))};
    }
    if (Status room = scene.checkRoomFor(0); !room)
        return room;
    document.commit(title, std::move(scene), selection);
    return {};
}

std::vector<EntityId> bodiesMetBy(const Document& document, const Solid& solid)
{
    std::vector<EntityId> met;
    const SceneIndex& index = document.index();
    if (solid.bounds().empty())
        return met;
    index.tree().forEachNear(solid.bounds(), [&](Index item) {
        const Entity& entity = document.scene().entity(index.entities()[item].id);
        if (!entity.outline && entity.isBody() && document.scene().selectable(entity) &&
            isMetBy(entity, solid))
            met.push_back(entity.id);
    });
    std::ranges::sort(met);
    return met;
}

Mesh paintedIn(const Mesh& mesh, Index material)
{
    MeshData data = mesh.data();
    data.materials = {};
    data.materials.growTo(material == 0 ? 0 : mesh.faceCount(), material);
    return mesh.withSameTopology(std::move(data));
}

Mat3 surfaceAxes(const Vec3& normal)
{
    const Vec3 out = tidy(normal, 1e3);
    const bool level = std::hypot(out.x, out.z) < 1e-9;
    const Vec3 right = level ? Vec3(1, 0, 0) : glm::normalize(glm::cross(Vec3(0, 1, 0), out));
    return tidy(Mat3(right, glm::cross(out, right), out));
}

std::vector<Argument> withRectangle(std::vector<Argument> others)
{
    others.insert(others.begin(), {arg::point("from"), arg::point("to"), arg::vector("normal")});
    return others;
}

Result<SurfaceRectangle> rectangleFrom(const Arguments& arguments)
{
    const auto normal = directionFrom(arguments, "normal");
    if (!normal)
        return normal.error();
    const Mat3 axes = surfaceAxes(*normal);
    const Vec3 from = arguments.point("from") * axes;
    const Vec3 to(Vec2(arguments.point("to") * axes), from.z);
    if (std::min(std::abs(to.x - from.x), std::abs(to.y - from.y)) < MinShapeSize)
        return failure("The rectangle has no area. Give two opposite corners.");
    return SurfaceRectangle{axes, {glm::min(from, to), glm::max(from, to)}};
}

} // namespace bw
