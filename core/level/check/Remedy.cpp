#include "core/level/check/Remedy.h"

#include "core/commands/registry/Json.h"
#include "core/document/Parts.h"
#include "core/mesh/Measures.h"
#include "core/shapes/BoxMesh.h"
#include "core/shapes/ShapeRecipe.h"
#include "core/shapes/StairRamps.h"

#include <algorithm>

namespace bw {
namespace {

constexpr double BarrierThickness = 0.1;
constexpr double LadderThickness = 0.05;
constexpr std::size_t MostBarriers = 500;

/// `box` is measured from a brink: X along the edge, Y up and Z outward.
Entity boxAt(const Brink& brink, const Box& box, const QString& name, Role role)
{
    const Vec3 out = onLevel(brink.outward);
    const Mat4 transform(Vec4(glm::cross(Upward, out), 0), Vec4(Upward, 0), Vec4(out, 0),
                         Vec4(brink.at, 1));
    return {.name = name, .transform = transform, .mesh = boxMesh(box), .role = role};
}

Vec3 alongOf(const Brink& brink)
{
    return glm::cross(Upward, onLevel(brink.outward));
}

/// A clip along each straight piece of the edge.
std::vector<Entity> barriersAlong(std::vector<Brink> brinks, const World& world)
{
    const Player& player = world.player();
    const double radius = player.radius;
    std::vector<Entity> barriers;
    while (!brinks.empty()) {
        const Brink first = brinks.front();
        const Vec3 along = alongOf(first);
        Box run{Vec3(0), Vec3(0)};
        const auto joins = [&](const Brink& other) {
            const Vec3 way = other.at - first.at;
            const Vec3 local(glm::dot(way, along), way.y, glm::dot(inPlan(way), first.outward));
            const bool joined =
                glm::dot(other.outward, first.outward) > 0.999 &&
                touching(grown(run, {5 * radius, player.height, radius / 8}), {local, local});
            if (joined)
                run.add(Vec3(local.x, local.y, 0));
            return joined;
        };
        brinks.erase(brinks.begin());
        while (std::erase_if(brinks, joins) > 0) {
        }
        // On to the next sample and just round a corner, but not over the floor.
        const auto hasFloor = [&](double x, double out) {
            return world
                .floorUnder(first.at + along * x + onLevel(first.outward) * out +
                                Upward * (run.max.y + radius),
                            2 * radius + run.size().y)
                .has_value();
        };
        const auto goesOn = [&](double x, double by) {
            return !hasFloor(x + by, BarrierThickness) && hasFloor(x - by, -radius / 2);
        };
        for (int step = 0; step < 12; ++step) {
            run.min.x -= goesOn(run.min.x, -radius / 4) ? radius / 4 : 0;
            run.max.x += goesOn(run.max.x, radius / 4) ? radius / 4 : 0;
        }
        run.max += Vec3(0.01, 2 * (player.height + player.jump), BarrierThickness);
        barriers.push_back(boxAt(first, run, "barrier", Role::Clip));
    }
    return barriers;
}

std::optional<Remedy> ladderOutOf(const Problem& trap, const World& world)
{
    const Player& player = world.player();
    if (!world.rules().climb || trap.brinks.empty())
        return std::nullopt;
    // The lowest edge, and the middle of it.
    const Brink& brink = *std::ranges::min_element(trap.brinks, {}, [&](const Brink& one) {
        return 10 * one.at.y + glm::length(inPlan(one.at - trap.at));
    });
    const auto floor = world.floorUnder(brink.at + onLevel(brink.outward) * player.radius);
    if (!floor || floor->distance < player.step)
        return std::nullopt;
    const double heading = glm::degrees(std::atan2(brink.outward.x, brink.outward.y));
    return Remedy{.title = text("Add a Ladder"),
                  .command = "shape.add",
                  .arguments = {{"shape", "ladder"},
                                {"origin", toJson(brink.at)},
                                {"rotation", QJsonArray{0, heading, 0}},
                                {"min", QJsonArray{-player.radius, -floor->distance, 0}},
                                {"max", QJsonArray{player.radius, 0, LadderThickness}}}};
}

std::optional<Remedy> stepsUpTo(const Problem& step, const Survey& survey)
{
    const Player& player = survey.player();
    if (player.step < player.radius / 10 || step.brinks.empty() ||
        step.brinks[0].outward == Vec2(0))
        return std::nullopt;
    const Entity& entity = survey.index().scene().entity(step.entities.front());
    if (const ShapeRecipe* stairs = entity.shape(); stairs != nullptr && isStairs(*stairs))
        return Remedy{.title = text("Use More Steps"),
                      .command = "shape.set",
                      .arguments = {{"entity", entity.name},
                                    {"steps", std::ceil(stairs->value("steps") * step.measure /
                                                        player.step)}}};
    Remedy remedy{text("Add a Step")};
    const double count = std::ceil(step.measure / player.step);
    for (int at = 1; at < count; ++at)
        remedy.solids.push_back(
            boxAt(step.brinks[0],
                  {{-2 * player.radius, -step.measure, (at - 1) * player.radius},
                   {2 * player.radius, -step.measure * at / count, at * player.radius}},
                  "step", Role::Solid));
    return remedy;
}

/// Changes an opening as a step of its wall.
Remedy changeOpening(const QString& title, const Scene& scene, const Entity& opening,
                     QJsonObject settings)
{
    const Entity& wall = *ownerOf(scene, opening);
    settings.insert("entity", wall.name);
    settings.insert("number",
                    static_cast<int>(stepOf(scene, opening) - wall.recipe->steps.data()) + 1);
    return {.title = title, .command = "step.set", .arguments = settings};
}

/// A door to nowhere is switched off, since a clip in it would stay behind when its wall moves.
std::optional<Remedy> closingOf(const Problem& leak, const World& world)
{
    const Scene& scene = world.index().scene();
    if (const Entity* part = scene.find(leak.part); part != nullptr && isOpening(scene, *part)) {
        const Box door = grown(boundsOf(part->mesh, part->transform), Vec3(world.player().radius));
        if (std::ranges::all_of(leak.brinks, [&](const Brink& brink) {
                return touching(door, {brink.at, brink.at});
            }))
            return changeOpening(text("Close the Opening"), scene, *part, {{"enabled", false}});
    }
    Remedy remedy{text("Add an Unseen Wall"), barriersAlong(leak.brinks, world)};
    return remedy.solids.size() <= MostBarriers ? std::optional(std::move(remedy)) : std::nullopt;
}

/// For a door or a corridor that is itself what is too narrow or too low.
std::optional<Remedy> roomToPass(const Problem& squeeze, const Scene& scene)
{
    const Entity* part = scene.find(squeeze.part);
    if (part == nullptr)
        return std::nullopt;
    const Player& player = scene.settings().player;
    const bool narrow = squeeze.kind == ProblemKind::Narrow;
    const char* side = narrow ? "width" : "height";
    const double enough =
        std::ceil((narrow ? 2.8 * player.radius : 1.15 * player.height) * 10) / 10;
    const auto isTheCause = [&](double size) { return std::abs(size - squeeze.measure) < 0.05; };
    if (isOpening(scene, *part)) {
        const int axis = narrow ? 0 : 1;
        if (stepOf(scene, *part)->as<Opening>() != nullptr &&
            isTheCause(boundsOf(part->mesh).size()[axis] * glm::length(part->transform[axis])))
            return changeOpening(narrow ? text("Widen the Door") : text("Raise the Door"), scene,
                                 *part, {{side, enough}});
    } else if (const ShapeRecipe* shape = part->shape(); narrow && shape != nullptr &&
                                                         shape->kind == "corridor" &&
                                                         isTheCause(shape->value(side))) {
        return Remedy{.title = text("Widen the Corridor"),
                      .command = "space.set",
                      .arguments = {{"entity", part->name}, {side, enough}}};
    }
    return std::nullopt;
}

std::optional<Remedy> oneSolidOf(const Problem& overlap, const Survey& survey)
{
    const Scene& scene = survey.index().scene();
    QJsonArray names;
    for (const EntityId id : overlap.entities) {
        const Entity& entity = scene.entity(id);
        if (entity.role != scene.entity(overlap.entities.front()).role || entity.keys ||
            entity.member != MemberKey::None || !isClosed(entity.mesh))
            return std::nullopt;
        names.append(entity.name);
    }
    const Entity& older = scene.entity(overlap.entities.front());
    const Entity& newer = scene.entity(overlap.entities.back());
    bool twins = names.size() == 2 && older.mesh.vertexCount() == newer.mesh.vertexCount();
    for (VertexId vertex = 0; twins && vertex < older.mesh.vertexCount(); ++vertex)
        twins = glm::distance(transformPoint(older.transform, older.mesh.position(vertex)),
                              transformPoint(newer.transform, newer.mesh.position(vertex))) < 1e-6;
    if (twins)
        return Remedy{.title = text("Delete the Duplicate"),
                      .command = "entity.delete",
                      .arguments = {{"entities", QJsonArray{newer.name}}}};
    return Remedy{
        .title = text("Unite Them"), .command = "csg.union", .arguments = {{"entities", names}}};
}

std::optional<Remedy> floorForStart(const Problem& start, const Survey& survey)
{
    const Entity& marker = survey.index().scene().entity(start.entities.front());
    for (const Spot& spot :
         survey.floor().spotsIn(grown({start.at, start.at}, Vec3(2 * survey.player().height))))
        if (!marker.repeats() && !spot.node().onRim() && !spot.node().low)
            return Remedy{.title = text("Move It onto the Floor"),
                          .command = "transform.move",
                          .arguments = {{"by", toJson(spot.feet() - start.at)}},
                          .subject = marker.id};
    return std::nullopt;
}

} // namespace

std::optional<Remedy> remedyFor(const Problem& problem, const Survey& survey)
{
    switch (problem.kind) {
    case ProblemKind::Leak:
        return closingOf(problem, survey.world());
    case ProblemKind::Trap:
        return ladderOutOf(problem, survey.world());
    case ProblemKind::Step:
        return stepsUpTo(problem, survey);
    case ProblemKind::Narrow:
    case ProblemKind::Low:
        return roomToPass(problem, survey.index().scene());
    case ProblemKind::Overlap:
        return oneSolidOf(problem, survey);
    case ProblemKind::Unreachable:
        return problem.stranded ? floorForStart(problem, survey) : std::nullopt;
    default:
        return std::nullopt;
    }
}

} // namespace bw
