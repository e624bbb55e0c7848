#include "core/commands/carving/Carving.h"
#include "core/commands/carving/CarvingCommands.h"
#include "core/commands/targets/ThisCopy.h"
#include "core/document/Evaluator.h"
#include "core/document/SceneRay.h"
#include "core/document/SetForm.h"
#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/recipe/SolidCache.h"
#include "core/shapes/BuildShape.h"
#include "core/transform/Extent.h"

namespace bw {
namespace {

/// How far each corner goes, anticlockwise from the lower left. All go the same way, or stay.
using CornerSteps = std::array<double, 4>;

Result<CornerSteps> cornerStepsFrom(const Arguments& arguments)
{
    CornerSteps steps{};
    const double distance = arguments.number("distance");
    if (std::abs(distance) < MinShapeSize)
        return failure("A distance of zero adds and removes nothing. Give another.");
    if (!arguments.has("corners"))
        steps.fill(distance);
    for (const auto& corner : arguments.list("corners"))
        steps[corner.toInt()] = distance;
    if (steps == CornerSteps{})
        return failure("The list \"corners\" is empty. Name some of 0 to 3, or leave it out.");
    return steps;
}

/// What the rectangle sweeps, in the world.
Mesh sweptBlock(const SurfaceRectangle& rectangle, const CornerSteps& steps)
{
    const Box& box = rectangle.box;
    const std::array corners{box.corner(0), box.corner(1), box.corner(3), box.corner(2)};
    MeshData data;
    for (const bool high : {false, true})
        for (std::size_t at = 0; at < 4; ++at) {
            const double step = high ? std::max(steps[at], 0.0) : std::min(steps[at], 0.0);
            data.addVertex(rectangle.axes * tidySum(corners[at], {0, 0, step}));
        }
    // A warped end folds along the diagonal that leaves the odd corner a triangle of its own.
    const VertexId fold = steps[0] == steps[2] ? 0 : 1;
    data.addFace({fold, fold + 2, fold + 1});
    data.addFace({fold, (fold + 3) % 4, fold + 2});
    data.addFace({4 + fold, 5 + fold, 6 + fold});
    data.addFace({4 + fold, 6 + fold, 4 + (fold + 3) % 4});
    for (VertexId at = 0; at < 4; ++at)
        data.addFace({at, (at + 1) % 4, 4 + (at + 1) % 4, 4 + at});
    // A boolean welds the corners that stay, and merges what is flat.
    return combine(BooleanOperation::Union, std::array{Solid(Mesh(std::move(data)))});
}

std::optional<SceneRayHit> surfaceUnder(const Document& document, const SurfaceRectangle& rectangle)
{
    constexpr double Slack = 1e-4;
    const auto editable = [&](const PlacedEntity& placed) {
        return !placed.locked && document.scene().entity(placed.id).isBody();
    };
    const Box& box = rectangle.box;
    for (const Vec3& towards :
         {box.centre(), box.corner(0), box.corner(1), box.corner(2), box.corner(3)}) {
        const Vec3 point = rectangle.axes * glm::mix(box.centre(), towards, 0.99);
        if (auto hit =
                castRay(document.index(), {point, -rectangle.axes[2], -Slack, Slack}, editable))
            return hit;
    }
    return std::nullopt;
}

/// Plain meshes are changed for good, since a level of blocks would make a tree of thousands. What
/// is live stays so.
Result<EntityId> workInto(Document& document, Scene& scene, BooleanOperation operation, EntityId id,
                          const Entity& block, bool thisCopy)
{
    const Entity body = scene.entity(id);
    const bool cuts = operation == BooleanOperation::Subtract;
    if (const Status fit = cuts ? checkCuttable(document, body) : checkSolid(document, body); !fit)
        return fit.error();
    if (body.boolean() != nullptr || body.repeats() || isRough(body.form()))
        return carveWith(scene, operation, id, {scene.add(block)}, thisCopy);
    const Solid solid(body.mesh, Mat4(1),
                      body.shape() != nullptr ? FlatEdges::Merge : FlatEdges::Keep);
    const Mesh mesh =
        combine(operation, std::array{solid, Solid(block.mesh, placingIn(body, block))});
    if (mesh.empty())
        removeBody(scene, id);
    else
        setForm(scene, id, {mesh});
    return id;
}

Reply pushOrPull(Document& document, const Arguments& arguments)
{
    const auto rectangle = rectangleFrom(arguments);
    if (!rectangle)
        return rectangle.error();
    const auto steps = cornerStepsFrom(arguments);
    if (!steps)
        return steps.error();
    Scene scene = document.scene();
    const auto under = surfaceUnder(document, *rectangle);
    const Entity* ground = under ? &document.scene().entity(under->entity) : nullptr;
    const Mesh mesh = sweptBlock(*rectangle, *steps);
    const Entity block{.name = "block",
                       .mesh = paintedIn(mesh, under ? ground->mesh.material(under->face) : 0),
                       .layer = document.activeLayer(),
                       .pivot = rectangle->axes * rectangle->box.centre()};
    if (const Status placed = checkPlacement(block); !placed)
        return placed.error();

    const bool pulls = arguments.number("distance") > 0;
    std::vector<EntityId> bodies =
        pulls ? std::vector<EntityId>() : bodiesMetBy(document, Solid(mesh));
    // An open mesh, such as the plane of the ground, is cut only if no solid is in the way.
    const auto isOpen = [&](EntityId id) { return !isClosed(scene.entity(id).mesh); };
    if (!std::ranges::all_of(bodies, isOpen))
        std::erase_if(bodies, isOpen);
    if (pulls && under && isClosed(ground->mesh))
        bodies.push_back(ground->id);
    if (!pulls && bodies.empty())
        return failure("There is no solid here to push into. Pull, or choose cells on a solid.");
    if (const Status room = scene.checkRoomFor(2 * bodies.size() + 1); !room)
        return room.error();
    setApartIfAsked(document, scene, bodies, arguments, false);
    std::vector<EntityId> changed;
    std::vector<EntityId> live;
    for (const EntityId body : bodies) {
        const auto result =
            workInto(document, scene, pulls ? BooleanOperation::Union : BooleanOperation::Subtract,
                     body, block, arguments.flag("this_copy"));
        if (!result)
            return result.error();
        changed.push_back(*result);
        if (const Entity* entity = scene.find(*result);
            entity != nullptr && entity->boolean() != nullptr)
            live.push_back(*result);
    }
    if (bodies.empty())
        changed.push_back(scene.add(block));
    return replyTo(commitCarving(document, pulls ? text("Pull Block") : text("Push Block"),
                                 std::move(scene), live, Selection::ofEntities(changed)));
}

} // namespace

void addBlockCommand(CommandRegistry& registry, Document& document)
{
    registry.add({.name = "csg.block",
                  .title = text("Push or Pull Block"),
                  .arguments = withRectangle(
                      {arg::length("distance"),
                       arg::integer("corners").within(0, 3).list().optional(), thisCopyArgument()}),
                  .run = std::bind_front(pushOrPull, std::ref(document)),
                  .traits = {.adjustable = false}});
}

} // namespace bw
