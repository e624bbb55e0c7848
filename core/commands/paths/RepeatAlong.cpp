#include "core/commands/paths/PathCommands.h"
#include "core/commands/registry/SceneJson.h"
#include "core/commands/targets/Targets.h"
#include "core/document/Copies.h"
#include "core/document/Rows.h"
#include "core/math/Rounding.h"
#include "core/transform/Extent.h"
#include "core/transform/MoveEntities.h"

#include <algorithm>

namespace bw {
namespace {

struct Course {
    Path path;
    /// `None` for a path that was given by its points.
    EntityId shape = EntityId::None;
};

/// Takes the entity that gives the path out of `targets`.
Result<Course> courseAskedFor(const Scene& scene, const Arguments& given,
                              std::vector<EntityId>& targets)
{
    if (given.has("points")) {
        std::vector<Vec3> points = given.points("points");
        const bool closed = points.size() > 3 && points.front() == points.back();
        points.resize(points.size() - (closed ? 1 : 0));
        const auto path = pathThrough(points, {.closed = closed, .curved = given.flag("curved")});
        return path ? Result(Course{*path}) : path.error();
    }
    const auto newest = std::find_if(targets.rbegin(), targets.rend(),
                                     [&](EntityId id) { return hasPath(scene.entity(id)); });
    if (!given.has("along") && newest == targets.rend())
        return failure("There is no path to follow. Also select a wall, an outline, a corridor, a "
                       "railing or a sweep.");
    const auto guide = given.has("along") ? entityNamed(scene, given.text("along"))
                                          : Result<const Entity*>(scene.find(*newest));
    if (!guide)
        return guide.error();
    std::erase(targets, (*guide)->id);
    const auto path = worldPathOf(**guide);
    return path ? Result(Course{*path, (*guide)->id}) : path.error();
}

RowSpread spreadFrom(const Arguments& given, bool turn)
{
    if (given.number("spacing") >= 1e-9)
        return {0, given.number("spacing"), turn};
    return {static_cast<Index>(given.integer("count")), 0, turn};
}

Status moveAll(Scene& scene, std::span<const EntityId> ids, const Motion& motion,
               std::vector<EntityId>& roots)
{
    for (const Assembly& assembly : assembliesOf(scene, ids)) {
        if (Status moved = moveAssembly(scene, assembly, motion); !moved)
            return moved;
        roots.push_back(assembly.root);
    }
    return {};
}

Reply repeatAlong(Document& document, const Arguments& given)
{
    Scene scene = document.scene();
    auto targets = targetsWithCopies(document, given);
    const auto course = targets ? courseAskedFor(scene, given, *targets) : targets.error();
    const RowSpread spread = spreadFrom(given, given.flag("turn"));
    const auto stations = course ? stationsOn(course->path, spread) : course.error();
    if (!stations)
        return stations.error();
    if (targets->empty())
        return failure("Only the path is selected. Also select what should be repeated along it.");
    const std::vector<EntityId> originals = scene.withDescendants(*targets);
    if (const Status room = scene.checkRoomFor(originals.size() * (stations->size() - 1)); !room)
        return room.error();
    const Box bounds = boundsOf(scene, assembliesOf(scene, originals));
    const Vec3 foot(middleOf(bounds).x, bounds.min.y, middleOf(bounds).z);

    // The originals move last, since the copies are made where they stand.
    std::vector<EntityId> roots;
    for (std::size_t at = 1; at <= stations->size(); ++at) {
        const Station& station = (*stations)[at % stations->size()];
        const auto placed = at < stations->size()
                                ? duplicateEntities(scene, originals, given.flag("linked"))
                                : Result(originals);
        if (!placed)
            return placed.error();
        const double turn = given.flag("turn") ? station.heading - stations->front().heading : 0;
        const Vec3 right = rotationAbout({0, 1, 0}, station.heading) * Vec3(-1, 0, 0);
        const Motion motion{rotationAbout({0, 1, 0}, tidy(turn, 360)), foot,
                            tidySum(station.point, right * given.number("aside"))};
        const std::size_t earlier = roots.size();
        if (const Status moved = moveAll(scene, *placed, motion, roots); !moved)
            return moved.error();
        for (const EntityId id : std::span(roots).subspan(earlier)) {
            Entity copy = scene.entity(id);
            copy.along = course->shape;
            copy.station = static_cast<Index>(at % stations->size());
            copy.spread = spread;
            if (copy.along == EntityId::None || !given.flag("live"))
                releaseFromPath(copy);
            scene.replace(std::move(copy));
        }
    }
    std::ranges::sort(roots);
    QJsonArray names;
    for (const EntityId id : roots)
        names.append(scene.entity(id).name);
    document.commit(text("Repeat Along Path"), std::move(scene), Selection::ofEntities(roots));
    return QJsonObject{{"names", names}};
}

/// The targets, or the entities above them, that stand along a path.
Result<std::vector<EntityId>> followersMeant(const Document& document, const Arguments& given)
{
    const Scene& scene = document.scene();
    auto targets = targetEntities(document, given);
    if (!targets)
        return targets;
    std::vector<EntityId> copies;
    for (const EntityId id : *targets)
        for (const Entity* at = scene.find(id); at != nullptr; at = scene.find(at->parent))
            if (at->along != EntityId::None) {
                copies.push_back(at->id);
                break;
            }
    if (copies.empty())
        return failure(
            "Nothing selected follows a path. Select a copy that Repeat Along Path made.");
    return copies;
}

Reply changeRow(Document& document, const Arguments& given)
{
    if (given.has("count") == given.has("spacing"))
        return failure("A row takes either a \"count\" or a \"spacing\".");
    const auto copies = followersMeant(document, given);
    if (!copies)
        return copies.error();
    Scene scene = document.scene();
    const Entity first = scene.entity(copies->front());
    const RowSpread spread = spreadFrom(given, first.spread.turn);
    if (const Status moved = respreadRow(scene, first.id, spread); !moved)
        return moved.error();
    const Selection row =
        Selection::ofEntities(rowOf(scene, {.along = first.along, .spread = spread}));
    document.commit(text("Change Row"), std::move(scene), row);
    return QJsonObject{{"count", static_cast<double>(row.count())}};
}

Reply releaseCopies(Document& document, const Arguments& given)
{
    const auto copies = followersMeant(document, given);
    if (!copies)
        return copies.error();
    Scene scene = document.scene();
    for (const EntityId id : *copies) {
        Entity copy = scene.entity(id);
        releaseFromPath(copy);
        scene.replace(std::move(copy));
    }
    document.commit(text("Release from Path"), std::move(scene), document.selection());
    return done();
}

} // namespace

void addRepeatAlongCommand(CommandRegistry& registry, Document& document)
{
    registry.add(onTargets(document, "entity.repeat_along", text("Repeat Along Path"), repeatAlong,
                           {arg::integer("count").within(2, RowSpread::MaxCount).byDefault(5),
                            arg::length("spacing").atLeast(0).byDefault(0),
                            arg::length("aside").byDefault(0), arg::flag("turn").byDefault(true),
                            arg::flag("linked").byDefault(true), arg::text("along").optional(),
                            arg::point("points").list().optional(), arg::flag("curved").optional(),
                            arg::flag("live").byDefault(true)}));
    registry.add(onTargets(document, "row.set", text("Change Row"), changeRow,
                           {arg::integer("count").within(2, RowSpread::MaxCount).optional(),
                            arg::length("spacing").atLeast(1e-6).optional()}),
                 {.hasOwnControls = true});
    registry.add(onTargets(document, "row.release", text("Release from Path"), releaseCopies));
}

} // namespace bw
