#include "core/document/Rows.h"

#include "core/document/Copies.h"
#include "core/document/Hierarchy.h"
#include "core/document/Prefabs.h"
#include "core/math/Rounding.h"
#include "core/recipe/Recipe.h"
#include "core/shapes/BuildShape.h"

#include <algorithm>
#include <set>

namespace bw {
namespace {

/// A transform that keeps its place relative to a station.
Mat4 carriedBetween(const Mat4& transform, const Station& from, const Station& to, bool turn)
{
    const Mat3 rotation = rotationAbout({0, 1, 0}, turn ? tidy(to.heading - from.heading, 360) : 0);
    const Vec3 origin(transform[3]);
    const double magnitude =
        largestMagnitude(origin) + largestMagnitude(from.point) + largestMagnitude(to.point);
    return affine(tidy(rotation * Mat3(transform)),
                  tidy(rotation * (origin - from.point) + to.point, magnitude));
}

/// Moves a row from one list of stations to another.
class RowMover {
public:
    RowMover(Scene& scene, std::vector<EntityId> row, std::vector<Station> from,
             std::vector<Station> to)
        : m_scene(scene), m_row(std::move(row)), m_from(std::move(from)), m_to(std::move(to))
    {}

    /// Starting from where it stood in `before`.
    void move(EntityId id, const Scene& before)
    {
        const Entity copy = m_scene.entity(id);
        if (copy.station >= m_from.size())
            return;
        const Station& to = m_to[std::min<std::size_t>(copy.station, m_to.size() - 1)];
        if (m_from[copy.station] == to)
            return;
        for (const EntityId member : m_scene.withDescendants({&id, 1}))
            if (const Entity* old = before.find(member))
                setField(
                    m_scene, member, &Entity::transform,
                    carriedBetween(old->transform, m_from[copy.station], to, copy.spread.turn));
    }

    /// Removes the copies that have no station left, and gives each new station copies of the last.
    Status fitCount()
    {
        std::vector<EntityId> surplus;
        Index last = 0;
        for (const EntityId id : m_row)
            if (const Index station = m_scene.entity(id).station; station >= m_to.size())
                surplus.push_back(id);
            else
                last = std::max(last, station);
        std::vector<EntityId> models;
        std::ranges::copy_if(m_row, std::back_inserter(models),
                             [&](EntityId id) { return m_scene.entity(id).station == last; });
        for (std::size_t station = std::max<std::size_t>(m_from.size(), last + 1);
             station < m_to.size(); ++station)
            if (Status added = addCopies(models, last, static_cast<Index>(station)); !added)
                return added;
        for (const EntityId id : m_scene.withDescendants(surplus))
            m_scene.remove(id);
        return {};
    }

private:
    Status addCopies(std::span<const EntityId> models, Index from, Index to)
    {
        if (models.empty())
            return {};
        const std::vector<EntityId> ids = m_scene.withDescendants(models);
        const bool linked = std::ranges::any_of(
            ids, [&](EntityId id) { return m_scene.entity(id).link != Stamp::None; });
        const bool turn = m_scene.entity(models.front()).spread.turn;
        const auto copies = duplicateEntities(m_scene, ids, linked);
        if (!copies)
            return copies.error();
        for (std::size_t at = 0; at < ids.size(); ++at) {
            Entity copy = m_scene.entity((*copies)[at]);
            copy.transform = carriedBetween(copy.transform, m_to[from], m_to[to], turn);
            if (std::ranges::binary_search(models, ids[at]))
                copy.station = to;
            m_scene.replace(std::move(copy));
        }
        return {};
    }

    Scene& m_scene;
    std::vector<EntityId> m_row;
    std::vector<Station> m_from;
    std::vector<Station> m_to;
};

Result<std::vector<Station>> stationsOfShape(const Entity& shape, const RowSpread& spread)
{
    const auto path = worldPathOf(shape);
    return path ? stationsOn(*path, spread) : path.error();
}

/// The copies of a prefab must be alike, so a member can only follow another member.
bool mayFollow(const Scene& scene, const Entity& copy)
{
    const Entity* shape = scene.find(copy.along);
    if (shape == nullptr || !hasPath(*shape) || liesWithin(scene, shape->id, copy.id))
        return false;
    const Entity* prefab = copyAbove(scene, copy);
    return prefab == copyAbove(scene, *shape) &&
           (prefab == nullptr || (shape->part == Stamp::None && copy.part == Stamp::None));
}

void releaseStrays(Scene& scene, std::span<const EntityId> changed)
{
    std::vector<EntityId> ids;
    for (const EntityId id : changed) {
        std::ranges::copy(scene.followersOf(id), std::back_inserter(ids));
        if (const Entity* entity = scene.find(id);
            entity != nullptr && entity->along != EntityId::None)
            ids.push_back(id);
    }
    for (const EntityId id : ids)
        if (Entity copy = scene.entity(id);
            copy.along != EntityId::None && !mayFollow(scene, copy)) {
            releaseFromPath(copy);
            scene.replace(std::move(copy));
        }
}

Status followShape(Scene& scene, const Scene& before, const Entity& old)
{
    const Entity shape = scene.entity(old.id);
    const bool reshaped =
        *shapeBehind(old.recipe.get()).recipe != *shapeBehind(shape.recipe.get()).recipe;
    const auto followers = scene.followersOf(shape.id);
    std::set<EntityId> left(followers.begin(), followers.end());
    while (!left.empty()) {
        if (scene.find(*left.begin()) == nullptr) {
            left.erase(left.begin());
            continue;
        }
        const RowSpread spread = scene.entity(*left.begin()).spread;
        const std::vector<EntityId> row = rowOf(scene, scene.entity(*left.begin()));
        for (const EntityId id : row)
            left.erase(id);
        const auto from = stationsOfShape(old, spread);
        const auto to = stationsOfShape(shape, spread);
        if (!to)
            return failure("\"%1\": %2", shape.name, to.error().message);
        if (!from)
            continue;

        RowMover mover(scene, row, *from, *to);
        for (const EntityId id : row) {
            const Entity* was = before.find(id);
            const Entity& is = scene.entity(id);
            // One that went along with the whole shape is in its place. One that was stretched with
            // it is not, since the stations have shifted.
            if (was != nullptr && was->along == shape.id &&
                (was->transform == is.transform ||
                 (reshaped && was->mesh.stamp() == is.mesh.stamp())))
                mover.move(id, before);
        }
        if (Status fitted = mover.fitCount(); !fitted)
            return fitted;
    }
    return {};
}

} // namespace

bool hasPath(const Entity& entity)
{
    const PlacedShape shape = shapeBehind(entity.recipe.get());
    return shape && !shape.recipe->path.empty();
}

Result<Path> worldPathOf(const Entity& entity)
{
    if (!hasPath(entity))
        return failure("\"%1\" has no path. Choose a wall, an outline, a corridor, a railing or a "
                       "sweep.",
                       entity.name);
    const PlacedShape shape = shapeBehind(entity.recipe.get());
    auto path = pathOf(upright(*shape.recipe));
    if (!path)
        return path;
    const Mat4 toWorld = entity.transform * shape.placing * Mat4(shape.recipe->axes());
    for (Vec3& point : path->points)
        point = transformPoint(toWorld, point);
    path->startHeading = transformVector(toWorld, path->startHeading);
    path->endHeading = transformVector(toWorld, path->endHeading);
    return path;
}

Result<std::vector<Station>> stationsOn(const Path& path, const RowSpread& spread)
{
    return stationsOn(path, spread.count, spread.spacing, RowSpread::MaxCount);
}

std::vector<EntityId> rowOf(const Scene& scene, const Entity& copy)
{
    std::vector<EntityId> row;
    std::ranges::copy_if(scene.followersOf(copy.along), std::back_inserter(row),
                         [&](EntityId id) { return scene.entity(id).spread == copy.spread; });
    return row;
}

Status respreadRow(Scene& scene, EntityId copy, const RowSpread& spread)
{
    const Scene before = scene;
    const Entity& old = before.entity(copy);
    const auto from = stationsOfShape(before.entity(old.along), old.spread);
    const auto to = from ? stationsOfShape(before.entity(old.along), spread) : from;
    if (!to)
        return to.error();
    const std::vector<EntityId> row = rowOf(before, old);
    RowMover mover(scene, row, *from, *to);
    for (const EntityId id : row) {
        setField(scene, id, &Entity::spread, spread);
        mover.move(id, before);
    }
    return mover.fitCount();
}

void releaseFromPath(Entity& entity)
{
    entity.along = EntityId::None;
    entity.station = 0;
    entity.spread = {};
}

Status keepRowsOnPaths(Scene& scene, const Scene& before)
{
    // A copy may have a path with a row of its own, which then follows in the next round.
    constexpr int MostRounds = 8;
    std::set<EntityId> done;
    std::set<Stamp> prefabLinks;
    for (int round = 0; round < MostRounds; ++round) {
        const std::vector<EntityId> changed = scene.changedSince(before);
        releaseStrays(scene, changed);
        const Stamp unmoved = scene.stamp();
        for (const EntityId id : changed) {
            const Entity* old = before.find(id);
            const Entity* now = scene.find(id);
            if (old == nullptr || now == nullptr || scene.followersOf(id).empty() ||
                !hasPath(*old) || !done.insert(id).second)
                continue;
            // One copy of a prefab leads, and `keepCopiesAlike` sees to the others.
            if (old->transform == now->transform && now->link != Stamp::None &&
                copyAbove(scene, *now) != nullptr && !prefabLinks.insert(now->link).second)
                continue;
            if (Status followed = followShape(scene, before, *old); !followed)
                return followed;
        }
        if (scene.stamp() == unmoved)
            break;
    }
    return {};
}

QStringList strandedRows(const Scene& before, const Scene& after)
{
    for (const EntityId id : after.changedSince(before)) {
        const auto stranded = [&](EntityId copy) {
            return after.find(copy) != nullptr && after.entity(copy).along == EntityId::None;
        };
        if (after.find(id) != nullptr && std::ranges::any_of(before.followersOf(id), stranded))
            return {text("The copies along \"%1\" no longer follow it.", after.entity(id).name)};
    }
    return {};
}

} // namespace bw
