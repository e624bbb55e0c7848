#include "core/document/ConformCopies.h"

#include "core/document/Conflict.h"
#include "core/document/Hierarchy.h"
#include "core/document/Overrides.h"
#include "core/document/Parts.h"
#include "core/document/PrefabCopies.h"
#include "core/document/Prefabs.h"
#include "core/document/SetForm.h"
#include "core/recipe/Recipe.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace bw {
namespace {

/// Each marker and picture has a recipe of its own, even if it is linked.
bool shareForm(const Entity& one, const Entity& other)
{
    if (one.mesh.stamp() != other.mesh.stamp())
        return false;
    if (one.marker() != nullptr && other.marker() != nullptr)
        return one.marker()->kind == other.marker()->kind;
    if (one.image() != nullptr && other.image() != nullptr)
        return *one.image() == *other.image();
    return one.recipe == other.recipe;
}

class Conformer {
public:
    /// With no `keys`, for all members.
    Conformer(Scene& scene, EntityId model, std::span<const MemberKey> keys)
        : m_scene(scene), m_model(scene.entity(model)), m_keys(keys.begin(), keys.end())
    {}

    Status run(std::span<const EntityId> given)
    {
        // The span may be one of the scene's own.
        std::vector<EntityId> copies(given.begin(), given.end());
        std::erase(copies, m_model.id);
        if (copies.empty())
            return {};
        readModel();
        for (const EntityId copy : copies)
            if (Status done = m_scene.find(copy) != nullptr ? conform(copy) : Status(); !done)
                return done;
        finish();
        return m_scene.checkRoomFor(0);
    }

private:
    struct Wanted {
        Entity entity;
        /// `None` for the copy itself.
        MemberKey parent = MemberKey::None;
        /// It hangs from a part of that parent.
        bool throughPart = false;
    };

    /// A member that is being made like one of the model's, and what it was.
    struct Follower {
        Entity old;
        const Entity* wanted = nullptr;
    };

    using Peers = std::unordered_map<MemberKey, EntityId>;

    bool concerns(MemberKey key) const { return m_keys.empty() || m_keys.contains(key); }

    void readModel()
    {
        for (const auto& [id, parent] : membersOfCopy(m_scene, m_model.id)) {
            if (!concerns(m_scene.entity(id).member))
                continue;
            if (!isGroup(m_scene.entity(id)) && m_scene.entity(id).link == Stamp::None)
                setField(m_scene, id, &Entity::link, newStamp());
            const Entity& entity = m_scene.entity(id);
            m_prefabOf[entity.member] = entity.prefab;
            m_wanted.push_back(
                {entity, parent == m_model.id ? MemberKey::None : m_scene.entity(parent).member,
                 entity.parent != parent});
        }
    }

    Status conform(EntityId copyId)
    {
        const Entity copy = m_scene.entity(copyId);
        Peers peers = keptMembersOf(copyId);
        std::vector<EntityId> added;
        for (const Wanted& wanted : m_wanted) {
            if (peers.contains(wanted.entity.member))
                continue;
            const auto peer = add(copy, wanted.entity);
            if (!peer)
                return peer.error();
            peers[wanted.entity.member] = added.emplace_back(*peer);
        }
        for (const Wanted& wanted : m_wanted) {
            const EntityId peer = peers[wanted.entity.member];
            hang(peer, peers.contains(wanted.parent) ? peers[wanted.parent] : copyId, wanted);
            seat(peer, peers, wanted.entity);
            place(copy, peer, wanted.entity);
        }
        return added.empty() ? Status() : checkPrefabNesting(m_scene, copyId);
    }

    /// Removes those that the model lacks, or has as something else.
    Peers keptMembersOf(EntityId copy)
    {
        Peers peers;
        std::vector<EntityId> gone;
        const std::vector<Member> members = membersOfCopy(m_scene, copy);
        for (const Member& member : members) {
            const Entity& entity = m_scene.entity(member.id);
            const auto wanted = m_prefabOf.find(entity.member);
            const bool fits = wanted != m_prefabOf.end() && wanted->second == entity.prefab;
            if ((!fits && concerns(entity.member)) ||
                !peers.try_emplace(entity.member, member.id).second)
                gone.push_back(member.id);
        }
        if (gone.empty())
            return peers;
        for (const Member& member : members)
            if (std::ranges::binary_search(gone, member.parent))
                setField(m_scene, member.id, &Entity::parent, copy);
        for (const EntityId id : m_scene.withDescendants(gone))
            m_scene.remove(id);
        return peers;
    }

    Result<EntityId> add(const Entity& copy, const Entity& wanted)
    {
        const Mat4 transform = placedIn(copy.transform, placingIn(m_model, wanted));
        if (const Status room = m_scene.checkRoomFor(1); !room)
            return room.error();
        // The rest comes with the form, which also makes the parts.
        auto id =
            wanted.prefab.isEmpty()
                ? m_scene.add({.name = wanted.name.section(TheirSuffix, 0, 0),
                               .transform = transform,
                               .layer = wanted.layer == m_model.layer ? copy.layer : wanted.layer,
                               .pivot = wanted.pivot})
                : addCopyLike(m_scene, wanted.id, transform);
        if (id) {
            setField(m_scene, *id, &Entity::parent, copy.id);
            setField(m_scene, *id, &Entity::member, wanted.member);
        }
        return id;
    }

    void hang(EntityId peer, EntityId parent, const Wanted& wanted)
    {
        // Put straight below a boolean, it would become an operand.
        if (!wanted.throughPart && !liesWithin(m_scene, parent, peer))
            setField(m_scene, peer, &Entity::parent, parent);
    }

    /// Along the path of its own copy.
    void seat(EntityId id, const Peers& peers, const Entity& wanted)
    {
        const Entity* path = m_scene.find(wanted.along);
        const auto peer = path != nullptr ? peers.find(path->member) : peers.end();
        const bool follows = peer != peers.end();
        setField(m_scene, id, &Entity::along, follows ? peer->second : EntityId::None);
        setField(m_scene, id, &Entity::station, follows ? wanted.station : 0);
        setField(m_scene, id, &Entity::spread, follows ? wanted.spread : RowSpread());
    }

    void place(const Entity& copy, EntityId id, const Entity& wanted)
    {
        const Entity old = m_scene.entity(id);
        const bool moves = !standAlike(m_model, wanted, copy, old);
        if (moves) {
            const Mat4 transform = placedIn(copy.transform, placingIn(m_model, wanted));
            if (old.prefab.isEmpty())
                setField(m_scene, id, &Entity::transform, transform);
            else
                moveCopy(m_scene, id, transform);
        }
        const bool reforms = !shareForm(old, wanted) || (moves && old.boolean() != nullptr);
        if (reforms)
            m_forms.push_back({id, wanted.form()});
        if (reforms || old.link != wanted.link || old.pivot != wanted.pivot ||
            !meanTheSame(old, wanted))
            m_followers.push_back({old, &wanted});
    }

    /// The rest comes after the forms, which bring a marker's keys and may move a pivot.
    void finish()
    {
        std::erase_if(m_forms, [&](const FormChange& change) {
            return m_scene.find(change.entity) == nullptr;
        });
        setDerivedForms(m_scene, m_forms);
        for (const auto& [old, wanted] : m_followers)
            if (const Entity* now = m_scene.find(old.id))
                m_scene.replace(following(*now, old, *wanted));
    }

    Entity following(Entity entity, const Entity& old, const Entity& wanted) const
    {
        entity.link = wanted.link;
        entity.pivot = wanted.pivot;
        entity.outline = wanted.outline;
        entity.collision = wanted.collision;
        entity.role = wanted.role;
        entity.smoothAngle = wanted.smoothAngle;
        if (!wanted.prefab.isEmpty()) {
            entity.keys = wanted.keys;
            entity.overrides = wanted.overrides;
            return entity;
        }
        // Its own values are among the properties that it had.
        if (entity.overrides && entity.marker() != nullptr && old.marker() != nullptr) {
            Recipe recipe = *entity.recipe;
            recipe.as<MarkerSource>()->marker.properties = old.marker()->properties;
            entity.recipe = std::make_shared<const Recipe>(std::move(recipe));
        }
        takePrefabKeys(m_scene, entity, prefabKeysOf(wanted));
        return entity;
    }

    Scene& m_scene;
    const Entity m_model;
    std::unordered_set<MemberKey> m_keys;
    std::vector<Wanted> m_wanted;
    std::unordered_map<MemberKey, QString> m_prefabOf;
    std::vector<FormChange> m_forms;
    std::vector<Follower> m_followers;
};

} // namespace

Status conformMembers(Scene& scene, EntityId model, std::span<const EntityId> copies,
                      std::span<const MemberKey> keys)
{
    return keys.empty() || scene.find(model) == nullptr ? Status()
                                                        : Conformer(scene, model, keys).run(copies);
}

Status conformCopies(Scene& scene, EntityId model, std::span<const EntityId> copies)
{
    return scene.find(model) == nullptr ? Status() : Conformer(scene, model, {}).run(copies);
}

bool standAlike(const Entity& copy, const Entity& member, const Entity& otherCopy,
                const Entity& other)
{
    if (copy.transform == otherCopy.transform && member.transform == other.transform)
        return true;
    double reach = 0;
    for (const Entity* entity : {&copy, &member, &otherCopy, &other})
        reach += largestMagnitude(Vec3(entity->transform[3]));
    const Mat4 apart = placingIn(copy, member) - placingIn(otherCopy, other);
    return largestMagnitude(Vec3(apart[3])) <= 1e-9 + 1e-13 * reach &&
           std::ranges::all_of(std::array{0, 1, 2}, [&](int axis) {
               return largestMagnitude(Vec3(apart[axis])) <= 1e-11;
           });
}

bool meanTheSame(const Entity& member, const Entity& other)
{
    if (member.outline != other.outline || member.collision != other.collision ||
        member.role != other.role || member.smoothAngle != other.smoothAngle ||
        member.prefab != other.prefab || member.station != other.station ||
        member.spread != other.spread)
        return false;
    if (!member.prefab.isEmpty())
        return overridesOf(member) == overridesOf(other) &&
               (member.keys && other.keys ? *member.keys == *other.keys
                                          : member.keys == other.keys);
    return prefabKeysOf(member) == prefabKeysOf(other);
}

} // namespace bw
