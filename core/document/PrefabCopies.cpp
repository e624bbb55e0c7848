#include "core/document/PrefabCopies.h"

#include "core/document/Conflict.h"
#include "core/document/Copies.h"
#include "core/document/Evaluator.h"
#include "core/document/Hierarchy.h"
#include "core/document/Overrides.h"
#include "core/document/Parts.h"
#include "core/document/Prefabs.h"
#include "core/document/Rows.h"
#include "core/document/SetForm.h"
#include "core/math/Rounding.h"

#include <algorithm>
#include <unordered_map>

namespace bw {
namespace {

/// `ids` are a copy, at `root`, and all below it. The overrides of a copy inside another are part
/// of the outer prefab, and so stay.
void makeFresh(Scene& scene, EntityId root, std::span<const EntityId> ids, const Mat4& transform)
{
    const Entity old = scene.entity(root);
    for (const EntityId id : ids) {
        Entity entity = scene.entity(id);
        if (id == root || entity.prefab.isEmpty())
            revertOverrides(entity);
        entity.transform = id == root ? transform : placedIn(transform, placingIn(old, entity));
        entity.hidden = entity.hidden && entity.part != Stamp::None;
        entity.locked = false;
        if (const qsizetype suffix = entity.name.indexOf(TheirSuffix); suffix > 0)
            entity.name = scene.uniqueName(entity.name.left(suffix));
        if (id == root) {
            entity.parent = EntityId::None;
            entity.member = MemberKey::None;
            releaseFromPath(entity);
        }
        scene.replace(std::move(entity));
    }
}

/// `added` are the copies of `ids`.
Result<EntityId> freshCopy(Scene& scene, EntityId model, std::span<const EntityId> ids,
                           const Result<std::vector<EntityId>>& added, const Mat4& transform)
{
    if (!added)
        return added.error();
    const EntityId root = (*added)[std::ranges::lower_bound(ids, model) - ids.begin()];
    makeFresh(scene, root, *added, transform);
    return root;
}

/// What an override showed becomes paint. A copy inside takes the override over.
void bakeOverrides(Scene& scene, EntityId group, std::span<const EntityId> members)
{
    std::vector<MeshChange> painted;
    std::vector<Entity> changed{scene.entity(group)};
    changed.front().overrides = nullptr;
    for (const EntityId id : members) {
        Entity entity = scene.entity(id);
        if (!overridesMaterials(scene, entity))
            continue;
        if (entity.isBody()) {
            painted.push_back({id, withOverriddenMaterials(scene, entity).mesh});
            entity.link = Stamp::None;
        }
        Overrides kept = overridesOf(entity);
        kept.materials.merge(overridesOf(scene.entity(group)).materials);
        setOverrides(entity, entity.prefab.isEmpty() ? Overrides() : kept);
        changed.push_back(std::move(entity));
    }
    for (Entity& entity : changed)
        scene.replace(std::move(entity));
    replaceMeshes(scene, painted);
}

} // namespace

Mat4 placedIn(const Mat4& frame, const Mat4& placing)
{
    if (placing == Mat4(1))
        return frame;
    const Mat4 exact = frame * placing;
    const double magnitude =
        largestMagnitude(Vec3(frame[3])) + largestMagnitude(Vec3(placing[3])) + 1;
    return affine(tidy(Mat3(exact)), tidy(Vec3(exact[3]), magnitude));
}

void moveCopy(Scene& scene, EntityId copy, const Mat4& transform)
{
    const Entity old = scene.entity(copy);
    for (const EntityId id : scene.withDescendants({&copy, 1}))
        setField(scene, id, &Entity::transform,
                 placedIn(transform, placingIn(old, scene.entity(id))));
}

Result<EntityId> addCopyLike(Scene& scene, EntityId model, const Mat4& transform)
{
    const std::vector<EntityId> ids = scene.withDescendants({&model, 1});
    return freshCopy(scene, model, ids, duplicateEntities(scene, ids, true), transform);
}

Result<EntityId> addCopyFrom(Scene& scene, const Scene& contents, const Mat4& transform)
{
    const EntityId model = contents.entities().front()->id;
    const std::vector<EntityId> ids = contents.withDescendants({&model, 1});
    return freshCopy(scene, model, ids, transplantEntities(scene, contents, ids), transform);
}

Result<EntityId> addCopyOf(Scene& scene, const QString& prefab, const Mat4& transform)
{
    if (const auto copies = scene.copiesOfPrefab(prefab); !copies.empty())
        return addCopyLike(scene, copies.front(), transform);
    return addCopyFrom(scene, contentsOfPrefab(scene, prefab), transform);
}

Scene contentsOfCopy(const Scene& scene, EntityId copy)
{
    std::vector<EntityId> ids = scene.withDescendants({&copy, 1});
    std::ranges::stable_partition(ids, [copy](EntityId id) { return id == copy; });
    Scene contents;
    // What fits in one scene fits in an empty one.
    const std::vector<EntityId> added = *transplantEntities(contents, scene, ids);
    const Scene inPlace = contents;
    makeFresh(contents, added.front(), added, Mat4(1));
    // A mirror that is fixed in the world gives another mesh there. Nobody can cancel this.
    std::ignore = Evaluator().settle(contents, inPlace);
    return contents;
}

Scene contentsOfPrefab(const Scene& scene, const QString& prefab)
{
    const auto copies = scene.copiesOfPrefab(prefab);
    return copies.empty() ? *prefabRecordOf(scene, prefab).unplaced
                          : contentsOfCopy(scene, copies.front());
}

void releaseMembers(Scene& scene, std::span<const EntityId> members)
{
    struct Sharing {
        Index count = 0;
        Stamp link = newStamp();
    };
    std::unordered_map<Stamp, Sharing> byLink;
    for (const EntityId id : members)
        ++byLink[scene.entity(id).link].count;
    for (const EntityId id : members) {
        Entity entity = scene.entity(id);
        const Sharing& sharing = byLink[entity.link];
        entity.link = entity.link != Stamp::None && sharing.count > 1 ? sharing.link : Stamp::None;
        entity.member = MemberKey::None;
        if (entity.prefab.isEmpty())
            setOverrides(entity, {overridesOf(entity).materials});
        scene.replace(std::move(entity));
    }
}

void unpackCopy(Scene& scene, EntityId copy)
{
    Entity group = scene.entity(copy);
    if (group.prefab.isEmpty())
        return;
    std::vector<EntityId> members;
    std::ranges::transform(membersOfCopy(scene, copy), std::back_inserter(members), &Member::id);
    releaseMembers(scene, members);
    group.prefab.clear();
    setOverrides(group, {overridesOf(group).materials});
    scene.replace(group);
    // Inside another copy, the paint would take that one's overrides into its prefab.
    if (const Entity* above = scene.find(group.parent);
        above == nullptr || !overridesMaterials(scene, *above))
        bakeOverrides(scene, copy, members);
}

void unpackCopiesAround(Scene& scene, EntityId id, EntityId entered)
{
    const Entity* copy = copyAround(scene, scene.entity(id));
    if (copy == nullptr)
        return;
    const EntityId innermost = copy->id;
    if (const Entity* outer = copyAbove(scene, *copy);
        outer != nullptr &&
        (!liesWithin(scene, entered, outer->id) || liesWithin(scene, entered, innermost)))
        unpackCopiesAround(scene, outer->id, entered);
    unpackCopy(scene, innermost);
}

} // namespace bw
