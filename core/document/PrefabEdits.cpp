#include "core/document/PrefabEdits.h"

#include "core/document/ConformCopies.h"
#include "core/document/EntityKeys.h"
#include "core/document/Hierarchy.h"
#include "core/document/Overrides.h"
#include "core/document/Parts.h"
#include "core/document/PrefabCopies.h"
#include "core/document/Prefabs.h"
#include "core/document/SceneSettings.h"
#include "core/document/SetForm.h"
#include "core/recipe/Evaluate.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

namespace bw {
namespace {

/// Links carry a form to every copy, so a change of that alone does not tell where the edit was.
enum class MemberChange : std::uint8_t { None, Form, More };

class CopyKeeper {
public:
    CopyKeeper(Scene& scene, const Scene& before, EntityId entered)
        : m_scene(scene), m_before(before), m_entered(entered)
    {}

    Status run()
    {
        findTouchedCopies();
        if (m_touched.empty())
            return {};
        for (const EntityId copy : m_touched)
            seeOffLeavers(copy);
        for (const EntityId copy : std::set(m_touched))
            followMembers(copy);
        for (const EntityId copy : m_touched)
            if (Status sound = isCopy(copy) ? welcomeNewcomers(copy) : Status(); !sound)
                return sound;
        for (const EntityId copy : m_touched)
            if (isOldCopy(copy))
                noteChanges(copy);
        if (Status spread = spreadChanges(); !spread)
            return spread;
        if (Status joined = conformNewCopies(); !joined)
            return joined;
        keepUnplacedPrefabs();
        return {};
    }

private:
    struct Lead {
        MemberChange change = MemberChange::None;
        EntityId copy = EntityId::None;
    };

    bool isCopy(EntityId id) const
    {
        return m_scene.find(id) != nullptr && !m_scene.entity(id).prefab.isEmpty();
    }

    bool wasCopy(EntityId id) const
    {
        return m_before.find(id) != nullptr && !m_before.entity(id).prefab.isEmpty();
    }

    bool isOldCopy(EntityId id) const
    {
        return isCopy(id) && wasCopy(id) && m_scene.entity(id).prefab == m_before.entity(id).prefab;
    }

    void touch(const Scene& scene, const Entity* entity)
    {
        if (entity == nullptr)
            return;
        if (!entity->prefab.isEmpty())
            m_touched.insert(entity->id);
        if (const Entity* copy = copyAbove(scene, *entity))
            m_touched.insert(copy->id);
    }

    /// Whether all that has happened to a member, or to the member that it is a part of, is that
    /// its link gave it a form which an older copy has got too. That copy then speaks for it.
    bool onlyEchoes(const Entity* old, const Entity* now)
    {
        if (old != nullptr && now != nullptr && old->part != now->part)
            return false;
        const EntityId id = (now != nullptr ? wholeOf(m_scene, *now) : wholeOf(m_before, *old)).id;
        const Entity* was = m_before.find(id);
        const Entity* is = m_scene.find(id);
        if (was == nullptr || is == nullptr || is->link == Stamp::None ||
            (old != nullptr && wholeOf(m_before, *old).id != id))
            return false;
        const auto rest = [](const Entity& one) {
            return std::tie(one.parent, one.transform, one.link, one.member, one.part, one.keys,
                            one.overrides, one.outline, one.collision, one.role, one.smoothAngle);
        };
        const Entity* copy = copyAbove(m_scene, *is);
        if (copy == nullptr || was->mesh.stamp() == is->mesh.stamp() || rest(*was) != rest(*is))
            return false;
        const auto key = std::tuple(copy->prefab, is->member, is->mesh.stamp(), is->recipe.get());
        return m_reformed.try_emplace(key, id).first->second != id;
    }

    void findTouchedCopies()
    {
        for (const EntityId id : m_scene.changedSince(m_before)) {
            const Entity* old = m_before.find(id);
            const Entity* now = m_scene.find(id);
            // A renamed prefab changes only those that hold it.
            const bool renamed = wasCopy(id) && isCopy(id) && !isOldCopy(id);
            if (onlyEchoes(old, now) || (renamed && copyAbove(m_scene, *now) == nullptr))
                continue;
            touch(m_before, old);
            touch(m_scene, now);
            // A member that was pasted on its own.
            if (old == nullptr && now->member != MemberKey::None &&
                copyAbove(m_scene, *now) == nullptr)
                releaseMembers(m_scene, {&id, 1});
        }
    }

    void seeOffLeavers(EntityId copy)
    {
        if (!wasCopy(copy))
            return;
        std::vector<EntityId> leavers;
        bool robbed = false;
        for (const Member& member : membersOfCopy(m_before, copy)) {
            const Entity* now = m_scene.find(member.id);
            if (now == nullptr || now->member != m_before.entity(member.id).member)
                continue;
            if (const Entity* above = copyAbove(m_scene, *now);
                above == nullptr || above->id != copy) {
                leavers.push_back(member.id);
                robbed = robbed || !liesWithin(m_scene, member.id, copy);
            }
        }
        releaseMembers(m_scene, leavers);
        if (isCopy(copy) && ((robbed && !liesWithin(m_scene, m_entered, copy)) ||
                             ownerOfAnyIn(m_scene, m_scene.entity(copy)) != nullptr))
            unpackRobbed(copy, leavers);
    }

    /// A copy round it has lost the same members, and goes the same way; or else it has changed.
    void unpackRobbed(EntityId copy, std::span<const EntityId> leavers)
    {
        if (const Entity* above = copyAbove(m_scene, m_scene.entity(copy))) {
            const EntityId outer = *m_touched.insert(above->id).first;
            const auto stays = [&](EntityId id) { return liesWithin(m_scene, id, outer); };
            if (!stays(m_entered) && !std::ranges::all_of(leavers, stays))
                unpackRobbed(outer, leavers);
        }
        unpackCopy(m_scene, copy);
    }

    /// Moving all of something is moving it.
    void followMembers(EntityId id)
    {
        if (!isOldCopy(id) || liesWithin(m_scene, m_entered, id))
            return;
        const Entity& old = m_before.entity(id);
        Entity copy = m_scene.entity(id);
        const std::vector<Member> members = membersOfCopy(m_before, id);
        const auto lasts = [&](const Member& member) {
            const Entity* now = m_scene.find(member.id);
            return now != nullptr && now->mesh.stamp() == m_before.entity(member.id).mesh.stamp();
        };
        if (copy.transform != old.transform || !std::ranges::all_of(members, lasts))
            return;
        std::vector<EntityId> things;
        std::vector<EntityId> groups;
        for (const Member& member : members) {
            const Entity& entity = m_before.entity(member.id);
            (isGroup(entity) && entity.prefab.isEmpty() ? groups : things).push_back(member.id);
        }
        if (things.empty() ||
            m_scene.entity(things[0]).transform == m_before.entity(things[0]).transform)
            return;
        copy.transform = placedIn(m_scene.entity(things[0]).transform,
                                  placingIn(m_before.entity(things[0]), old));
        if (!std::ranges::all_of(things, [&](EntityId thing) {
                return standAlike(old, m_before.entity(thing), copy, m_scene.entity(thing));
            }))
            return;
        m_scene.replace(copy);
        for (const EntityId group : groups)
            setField(m_scene, group, &Entity::transform,
                     placedIn(copy.transform, placingIn(old, m_before.entity(group))));
        if (const Entity* outer = copyAbove(m_scene, copy))
            followMembers(*m_touched.insert(outer->id).first);
    }

    Status welcomeNewcomers(EntityId copy)
    {
        giveMemberKeys(m_scene, copy);
        bool rearranged = !wasCopy(copy);
        std::vector<FormChange> freed;
        for (const Member& member : membersOfCopy(m_scene, copy)) {
            const Entity& entity = m_scene.entity(member.id);
            const Entity* old = m_before.find(member.id);
            rearranged = rearranged || old == nullptr || old->parent != entity.parent;
            // A mirror that stays in the world would give each copy another shape.
            if (Form form = unfixed(entity.form()); form.recipe != entity.recipe)
                freed.push_back({member.id, std::move(form)});
        }
        setForms(m_scene, freed);
        if (isOldCopy(copy))
            overrideOwnKeys(copy);
        return rearranged ? checkPrefabNesting(m_scene, copy) : Status();
    }

    /// Keys that are set on a copy itself are its own.
    void overrideOwnKeys(EntityId id)
    {
        const Entity& old = m_before.entity(id);
        Entity copy = m_scene.entity(id);
        if (copy.keys == old.keys || copy.overrides != old.overrides)
            return;
        Entity unchanged = copy;
        unchanged.keys = old.keys;
        const QJsonObject was = keysOf(m_scene, unchanged).values;
        const QJsonObject is = keysOf(m_scene, copy).values;
        QJsonObject changes;
        for (const QString& key : was.keys() + is.keys())
            if (was[key] != is[key])
                changes[key] = is.contains(key) ? is[key] : QJsonValue();
        if (!changes.isEmpty() && overrideKeys(m_scene, unchanged, changes)) {
            copy.overrides = unchanged.overrides;
            m_scene.replace(std::move(copy));
        }
    }

    MemberChange changeOf(EntityId copy, const Member& was, const Member& is) const
    {
        const Entity& old = m_before.entity(was.id);
        const Entity& now = m_scene.entity(is.id);
        const bool relinked = old.link != now.link && old.link != Stamp::None;
        if (was.id != is.id || was.parent != is.parent || relinked ||
            !standAlike(m_before.entity(copy), old, m_scene.entity(copy), now) ||
            (&old != &now && !meanTheSame(old, now)))
            return MemberChange::More;
        if (old.mesh.stamp() == now.mesh.stamp() && old.pivot != now.pivot)
            return MemberChange::More;
        // A marker gets a new recipe with each override.
        const bool reformed = old.mesh.stamp() != now.mesh.stamp() ||
                              (old.recipe != now.recipe && now.marker() == nullptr);
        return reformed ? MemberChange::Form : MemberChange::None;
    }

    void noteChanges(EntityId copy)
    {
        const auto note = [&](MemberKey key, MemberChange change) {
            if (change == MemberChange::None)
                return;
            if (Lead& lead = m_leads[m_scene.entity(copy).prefab][key]; change > lead.change)
                lead = {change, copy};
        };
        std::unordered_map<MemberKey, Member> old;
        for (const Member& member : membersOfCopy(m_before, copy))
            old.try_emplace(m_before.entity(member.id).member, member);
        for (const Member& member : membersOfCopy(m_scene, copy)) {
            const MemberKey key = m_scene.entity(member.id).member;
            const auto was = old.extract(key);
            note(key, was ? changeOf(copy, was.mapped(), member) : MemberChange::More);
        }
        for (const auto& entry : old)
            note(entry.first, MemberChange::More);
    }

    Status spreadChanges()
    {
        for (const auto& [prefab, leads] : m_leads) {
            std::map<EntityId, std::vector<MemberKey>> keysOfCopy;
            for (const auto& [key, lead] : leads)
                keysOfCopy[lead.copy].push_back(key);
            for (const auto& [copy, keys] : keysOfCopy)
                if (Status done =
                        conformMembers(m_scene, copy, m_scene.copiesOfPrefab(prefab), keys);
                    !done)
                    return done;
            markEdited(prefab);
        }
        return {};
    }

    /// A prefab with no file of its own is kept in the files of those that hold it.
    void markEdited(const QString& prefab)
    {
        if (m_scene.settings().prefabs.empty() || !m_marked.insert(prefab).second)
            return;
        if (PrefabRecord record = prefabRecordOf(m_scene, prefab); !record.file.isEmpty()) {
            // With a new digest, the change has come from the file.
            record.edited =
                record.edited || record.digest == prefabRecordOf(m_before, prefab).digest;
            setPrefabRecord(m_scene, prefab, record);
            return;
        }
        for (const EntityId copy : m_scene.copiesOfPrefab(prefab))
            if (const Entity* outer = copyAbove(m_scene, m_scene.entity(copy)))
                markEdited(QString(outer->prefab));
    }

    Status conformNewCopies()
    {
        std::map<QString, std::vector<EntityId>> fresh;
        // Also those that were spread from a copy that was pasted as it used to be.
        for (const EntityId copy : m_scene.changedSince(m_before))
            if (isCopy(copy) && !wasCopy(copy))
                fresh[m_scene.entity(copy).prefab].push_back(copy);
        for (const auto& [prefab, copies] : fresh) {
            const auto all = m_scene.copiesOfPrefab(prefab);
            const auto old = std::ranges::find_if(all, [&](EntityId id) { return isOldCopy(id); });
            if (Status done = conformCopies(m_scene, old != all.end() ? *old : copies[0], copies);
                !done)
                return done;
        }
        return {};
    }

    /// A prefab outlasts its last copy.
    void keepUnplacedPrefabs()
    {
        std::map<QString, EntityId> prefabs;
        for (const EntityId id : m_scene.changedSince(m_before)) {
            // One that is still a copy has had its prefab renamed.
            if (wasCopy(id) && !isCopy(id))
                prefabs.try_emplace(m_before.entity(id).prefab, id);
            if (isCopy(id) && !isOldCopy(id))
                prefabs.try_emplace(m_scene.entity(id).prefab, id);
        }
        for (const auto& [prefab, copy] : prefabs) {
            PrefabRecord record = prefabRecordOf(m_scene, prefab);
            if (!m_scene.copiesOfPrefab(prefab).empty())
                record.unplaced = nullptr;
            else if (!record.unplaced)
                record.unplaced = std::make_shared<const Scene>(contentsOfCopy(m_before, copy));
            setPrefabRecord(m_scene, prefab, record);
        }
    }

    Scene& m_scene;
    const Scene& m_before;
    EntityId m_entered;
    /// The copies in which anything has changed, and those that have come or gone.
    std::set<EntityId> m_touched;
    /// By prefab and member: the copy that the others follow.
    std::map<QString, std::map<MemberKey, Lead>> m_leads;
    std::set<QString> m_marked;
    /// By prefab, member and form: the first entity that was seen to get it.
    std::map<std::tuple<QString, MemberKey, Stamp, const Recipe*>, EntityId> m_reformed;
};

} // namespace

Status keepCopiesAlike(Scene& scene, const Scene& before, EntityId entered)
{
    return CopyKeeper(scene, before, entered).run();
}

} // namespace bw
