#include "core/transform/Contents.h"

#include "core/csg/BoxTree.h"
#include "core/document/Hierarchy.h"
#include "core/document/Parts.h"
#include "core/document/Prefabs.h"
#include "core/document/SceneIndex.h"
#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/recipe/Openings.h"
#include "core/recipe/Walls.h"
#include "core/transform/Foot.h"
#include "core/transform/MoveEntities.h"

#include <map>
#include <set>

namespace bw {
namespace {

/// How far a thing may stick out of its room, in metres, as stairs do into a doorway.
constexpr double MostOverhang = 1;
/// How deep it may be sunk in the floor.
constexpr double MostSunk = 0.3;
constexpr double JustInside = 0.02;

bool coversInPlan(const Box& outer, const Box& inner, double margin)
{
    const Box wide = csg::widened(outer, margin);
    return wide.min.x <= inner.min.x && wide.min.z <= inner.min.z && wide.max.x >= inner.max.x &&
           wide.max.z >= inner.max.z;
}

/// Finds what stands in some spaces, which go together.
class RoomSurvey {
public:
    RoomSurvey(const SceneIndex& index, std::set<EntityId> going, EntityId entered)
        : m_index(index), m_scene(index.scene()), m_going(std::move(going)), m_entered(entered)
    {}

    std::set<EntityId> spacesIn(const Entity& space)
    {
        std::set<EntityId> found;
        for (const EntityId id : m_scene.partsNear(roomOf(space).bounds))
            if (const Entity& other = m_scene.entity(id);
                isSpace(other) && !m_scene.locked(other) &&
                ownerOf(m_scene, other) == ownerOf(m_scene, space) && belongsTo(space, other))
                found.insert(id);
        return found;
    }

    std::set<EntityId> thingsIn(const Entity& space)
    {
        std::set<EntityId> found;
        m_index.tree().forEachNear(
            csg::widened(roomOf(space).bounds, MostOverhang), [&](Index item) {
                const Entity& entity = m_scene.entity(m_index.entities()[item].id);
                if (entity.part == Stamp::None && entity.image() == nullptr)
                    if (const Entity* thing = thingAround(entity, space))
                        found.insert(thing->id);
            });
        return found;
    }

private:
    struct Room {
        Box bounds;
        Walls inside;
    };

    bool isSpace(const Entity& entity) const
    {
        return spaceOf(m_scene, entity) != nullptr && !entity.mesh.empty();
    }

    const Room& roomOf(const Entity& space)
    {
        if (!m_rooms.contains(space.id))
            m_rooms.emplace(space.id, Room{boundsOf(space.mesh, space.transform),
                                           Walls(space.mesh, space.transform)});
        return m_rooms.at(space.id);
    }

    const Box& extentOf(const Entity& thing)
    {
        const auto [known, isNew] = m_extents.try_emplace(thing.id);
        if (isNew)
            known->second = isSpace(thing) ? boundsOf(thing.mesh, thing.transform)
                                           : extentOfAll(m_scene, {&thing.id, 1});
        return known->second;
    }

    /// The outermost of the entity and its groups that stands in the space. Only a plain group
    /// that reaches out of it is taken apart.
    const Entity* thingAround(const Entity& entity, const Entity& space)
    {
        std::vector<const Entity*> chain;
        for (const Entity* at = &entity; at != nullptr && !liesWithin(m_scene, space.id, at->id) &&
                                         !liesWithin(m_scene, m_entered, at->id) && !isSpace(*at) &&
                                         ownerOfAnyIn(m_scene, *at) == nullptr &&
                                         (at == &entity || !at->recipe || !at->recipe->isShell());
             at = m_scene.find(at->parent))
            chain.insert(chain.begin(), at);
        for (const Entity* thing : chain) {
            if (belongsTo(space, *thing))
                return isFree(*thing) ? thing : nullptr;
            if (!isGroup(*thing) || !thing->prefab.isEmpty())
                break;
        }
        return nullptr;
    }

    bool isFree(const Entity& thing) const
    {
        return std::ranges::none_of(m_scene.withDescendants({&thing.id, 1}), [&](EntityId id) {
            return m_scene.locked(m_scene.entity(id));
        });
    }

    bool belongsTo(const Entity& space, const Entity& thing)
    {
        if (!standsIn(space, thing))
            return false;
        // A hall round the room does not keep what stands in the room, nor does a corridor that
        // reaches into it.
        return std::ranges::none_of(m_scene.partsNear(extentOf(thing)), [&](EntityId id) {
            const Entity& other = m_scene.entity(id);
            return isSpace(other) && !m_going.contains(id) && !isCorridor(other) &&
                   !liesWithin(m_scene, id, thing.id) && standsIn(other, thing) &&
                   !standsIn(other, space);
        });
    }

    static bool isCorridor(const Entity& space)
    {
        return space.shape() != nullptr && space.shape()->kind == "corridor";
    }

    bool standsIn(const Entity& space, const Entity& thing)
    {
        const Room& room = roomOf(space);
        const Box& box = extentOf(thing);
        Vec3 point = footOfBox(box);
        if (isSpace(thing)) {
            // A pit only touches its room, and one of the same size is another storey.
            if (!csg::touch(csg::widened(room.bounds, 1e-6), box) ||
                !coversInPlan(room.bounds, box, 1e-6) || coversInPlan(box, room.bounds, 1e-6))
                return false;
            point.y = room.bounds.centre().y;
        } else if (coversInPlan(room.bounds, box, MostOverhang)) {
            point.y += std::min(box.size().y / 2, MostSunk);
            // What keeps players in a room stands just outside it, or on its walls.
            if (thing.role == Role::Clip && box.min.y < room.bounds.max.y + MostOverhang)
                point = glm::clamp(point, room.bounds.min, room.bounds.max);
        } else {
            return false;
        }
        // So that a lamp on a wall is in the room.
        point += glm::sign(room.bounds.centre() - point) * JustInside;
        return std::ranges::any_of(room.inside.along(point, {0, 1, 0}), [](const WallSpan& span) {
            return span.back.at <= 0 && span.front.at >= 0;
        });
    }

    const SceneIndex& m_index;
    const Scene& m_scene;
    std::set<EntityId> m_going;
    EntityId m_entered;
    std::map<EntityId, Room> m_rooms;
    std::map<EntityId, Box> m_extents;
};

/// Those that keep their size and their shape.
std::map<EntityId, Motion> motionsOfSpaces(const Scene& scene, const Scene& before)
{
    std::map<EntityId, Motion> motions;
    for (const EntityId id : scene.changedSince(before)) {
        const Entity* old = before.find(id);
        const Entity* now = scene.find(id);
        if (old == nullptr || now == nullptr || old->transform == now->transform ||
            old->mesh.stamp() != now->mesh.stamp() || spaceOf(before, *old) == nullptr ||
            old->mesh.empty() || glm::determinant(old->transform) == 0)
            continue;
        const Mat3 turn = tidy(Mat3(now->transform) * glm::inverse(Mat3(old->transform)));
        if (tidy(glm::transpose(turn) * turn) == Mat3(1))
            motions[id] = {turn, Vec3(old->transform[3]), Vec3(now->transform[3])};
    }
    return motions;
}

} // namespace

std::vector<EntityId> contentsOf(const SceneIndex& index, std::span<const EntityId> ids,
                                 EntityId entered)
{
    const Scene& scene = index.scene();
    std::set<EntityId> spaces;
    for (const EntityId id : scene.withDescendants(ids))
        if (spaceOf(scene, scene.entity(id)) != nullptr && !scene.entity(id).mesh.empty())
            spaces.insert(id);
    RoomSurvey rooms(index, spaces, entered);
    std::set<EntityId> found;
    for (const EntityId id : spaces)
        found.merge(rooms.spacesIn(scene.entity(id)));
    spaces.insert(found.begin(), found.end());

    RoomSurvey all(index, spaces, entered);
    for (const EntityId id : spaces) {
        const Entity& space = scene.entity(id);
        found.merge(all.thingsIn(space));
        const Entity& shell = *ownerOf(scene, space);
        const Box walls = spaceOf(scene, space)->bounds.transformed(shell.transform);
        for (const EntityId part : scene.partsNear(walls))
            if (const Step* step = stepOf(scene, scene.entity(part));
                step != nullptr && step->as<Opening>() != nullptr &&
                ownerOf(scene, scene.entity(part)) == &shell &&
                hostOf(*shell.recipe, *step) == space.part)
                found.insert(part);
    }
    return {found.begin(), found.end()};
}

bool anySpaceMoved(const Scene& scene, const Scene& before)
{
    return !motionsOfSpaces(scene, before).empty();
}

Status carryContents(Scene& scene, const SceneIndex& before, Carried what, EntityId entered)
{
    const std::map<EntityId, Motion> motions = motionsOfSpaces(scene, before.scene());
    std::set<EntityId> going;
    for (const auto& entry : motions)
        going.insert(entry.first);
    RoomSurvey survey(before, std::move(going), entered);
    const auto hasMoved = [&](EntityId id) {
        const Entity* old = before.scene().find(id);
        return old == nullptr || old->transform != scene.entity(id).transform ||
               old->mesh.stamp() != scene.entity(id).mesh.stamp();
    };
    for (const auto& [id, motion] : motions) {
        const Entity& space = before.scene().entity(id);
        for (const EntityId thing :
             what == Carried::Spaces ? survey.spacesIn(space) : survey.thingsIn(space)) {
            if (scene.find(thing) == nullptr)
                continue;
            const Assembly assembly{thing, scene.withDescendants({&thing, 1})};
            if (Status moved = std::ranges::any_of(assembly.members, hasMoved)
                                   ? Status()
                                   : moveAssembly(scene, assembly, motion);
                !moved)
                return moved;
        }
    }
    return {};
}

} // namespace bw
