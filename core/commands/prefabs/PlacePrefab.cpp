#include "core/commands/prefabs/PlacePrefab.h"

#include "core/commands/prefabs/PrefabFiles.h"
#include "core/commands/targets/Targets.h"
#include "core/document/Document.h"
#include "core/document/EntityKeys.h"
#include "core/document/Hierarchy.h"
#include "core/document/Layers.h"
#include "core/document/Overrides.h"
#include "core/document/Parts.h"
#include "core/document/PrefabCopies.h"
#include "core/document/Prefabs.h"
#include "core/math/Rounding.h"
#include "core/recipe/Recipe.h"
#include "core/transform/Extent.h"
#include "core/transform/Foot.h"
#include "core/transform/Pose.h"

#include <QJsonArray>

namespace bw {
namespace {

/// Fewer placeholders are replaced before a progress bar could show.
constexpr std::size_t FewestForProgress = 1000;

Status checkCopyInRange(const Scene& scene, EntityId copy)
{
    for (const EntityId id : scene.withDescendants({&copy, 1}))
        if (Status placed = checkPlacement(scene.entity(id)); !placed)
            return placed;
    return {};
}

/// A shape that has a front, as stairs have, hands that on.
Mat3 axesOfPlaceholder(const Entity& placeholder)
{
    const PlacedShape shape = shapeBehind(placeholder.recipe.get());
    if (!shape || shape.recipe->up != Direction::PlusY)
        return rotationOf(placeholder.transform);
    return tidy(rotationOf(placeholder.transform * shape.placing) * shape.recipe->axes());
}

/// Where a prefab with the extent `own` goes, to stand where the placeholder does.
Mat4 frameInPlaceOf(const Scene& scene, const Entity& placeholder, const Box& own,
                    const Arguments& given)
{
    const Mat3 turn = rotationAbout({0, 1, 0}, given.number("turn"));
    // The pieces of a kit agree on their origins, whatever sticks out of them.
    if (!placeholder.prefab.isEmpty() && !given.flag("fit"))
        return placedIn(placeholder.transform, Mat4(turn));
    const Mat3 axes = tidy(axesOfPlaceholder(placeholder) * turn);
    const Box room = extentOfAll(scene, {&placeholder.id, 1}, axes);
    Vec3 scale(1);
    for (int axis = 0; axis < 3; ++axis)
        if (given.flag("fit") && own.size()[axis] > 1e-6 && room.size()[axis] > 1e-6)
            scale[axis] = room.size()[axis] / own.size()[axis];
    return placedIn(Mat4(axes), affine(scaling(scale), footOfBox(room) - scale * footOfBox(own)));
}

Status checkReplaceable(const Scene& scene, const Entity& placeholder)
{
    if (const Entity* owner = ownerOfAnyIn(scene, placeholder))
        return failure("\"%1\" is a part of \"%2\". Replace that, or release it first.",
                       placeholder.name, owner->name);
    for (const EntityId id : scene.withDescendants({&placeholder.id, 1}))
        if (scene.locked(scene.entity(id)))
            return failure("\"%1\" is locked. Unlock it first.", scene.entity(id).name);
    return checkInvertible(placeholder);
}

Status takePlaceOf(Scene& scene, EntityId id, const Scene& before, const Entity& placeholder)
{
    for (const EntityId gone : before.withDescendants({&placeholder.id, 1}))
        scene.remove(gone);
    for (const EntityId below : scene.withDescendants({&id, 1}))
        if (placeholder.layer != 0)
            setField(scene, below, &Entity::layer, placeholder.layer);
    Entity copy = scene.entity(id);
    copy.name = placeholder.name;
    copy.parent = placeholder.parent;
    copy.member = placeholder.member;
    copy.hidden = placeholder.hidden;
    if (const QJsonObject values = keysOf(before, placeholder).values; !values.isEmpty())
        if (Status kept = overrideKeys(scene, copy, values); !kept)
            return kept;
    scene.replace(std::move(copy));
    return checkCopyInRange(scene, id);
}

/// Returns the copies of `model` that have taken their places.
Result<std::vector<EntityId>> replaceAll(Scene& scene, const Scene& before,
                                         std::span<const EntityId> placeholders, EntityId model,
                                         const Arguments& given)
{
    const Box own = extentOfAll(scene, {&model, 1});
    std::vector<EntityId> copies;
    for (const EntityId id : placeholders) {
        const Entity& placeholder = before.entity(id);
        if (const Status free = checkReplaceable(before, placeholder); !free)
            return free.error();
        const auto copy =
            addCopyLike(scene, model, frameInPlaceOf(before, placeholder, own, given));
        if (const Status taken =
                copy ? takePlaceOf(scene, *copy, before, placeholder) : copy.error();
            !taken)
            return taken.error();
        copies.push_back(*copy);
    }
    return copies;
}

} // namespace

Reply placePrefab(Document& document, PrefabFiles& files, const Arguments& given)
{
    Scene scene = document.scene();
    if (const Status free = given.has("name") ? checkNewName(scene, given.text("name")) : Status();
        !free)
        return free.error();
    // Keeps a member from taking the name.
    const EntityId holder =
        given.has("name") ? scene.add({.name = given.text("name")}) : EntityId::None;
    QStringList warnings;
    const Mat3 axes = rotationAbout({0, 1, 0}, given.number("heading")) * given.number("scale");
    const auto copy =
        files.place(scene, given.text("prefab"), affine(axes, given.point("at")), warnings);
    if (!copy)
        return copy.error();
    const QString prefab = scene.entity(*copy).prefab;
    if (holder != EntityId::None) {
        scene.remove(holder);
        setField(scene, *copy, &Entity::name, given.text("name"));
    } else if (!scene.entity(*copy).name.startsWith(prefab)) {
        setField(scene, *copy, &Entity::name, scene.uniqueName(prefab));
    }
    std::vector<EntityId> copies{*copy};
    for (const Vec3& at : given.has("also_at") ? given.points("also_at") : std::vector<Vec3>()) {
        const auto further = addCopyLike(scene, *copy, affine(axes, at));
        if (!further)
            return further.error();
        copies.push_back(*further);
    }
    for (const EntityId id : copies)
        if (const Status placed = checkCopyInRange(scene, id); !placed)
            return placed.error();
    if (document.activeLayer() != DefaultLayer)
        for (const EntityId id : scene.withDescendants(copies))
            setField(scene, id, &Entity::layer, document.activeLayer());
    const QJsonObject reply{{"name", scene.entity(*copy).name},
                            {"prefab", prefab},
                            {"warnings", QJsonArray::fromStringList(warnings)}};
    document.commit(text("Place Prefab"), std::move(scene), Selection::ofEntities(copies));
    return reply;
}

Reply replaceWithPrefab(Document& document, PrefabFiles& files, const Arguments& given)
{
    const auto targets = targetsWithCopies(document, given);
    if (!targets)
        return targets.error();
    const Scene before = document.scene();
    Scene scene = before;
    // Every copy that the scene has may be among those that go, so the model is one more.
    QStringList warnings;
    const auto model = files.place(scene, given.text("with"), Mat4(1), warnings);
    if (!model)
        return model.error();
    const std::vector<EntityId> placeholders = topmostOf(before, *targets);
    const auto copies = runAside<std::vector<EntityId>>(
        placeholders.size() < FewestForProgress ? LongRunner() : files.longRunner(),
        text("Replacing %1 entities", placeholders.size()),
        [&] { return replaceAll(scene, before, placeholders, *model, given); });
    if (!copies)
        return copies.error();
    QJsonArray names;
    for (const EntityId id : placeholders)
        names.append(before.entity(id).name);
    for (const EntityId id : scene.withDescendants({&*model, 1}))
        scene.remove(id);
    document.commit(text("Replace with Prefab"), std::move(scene), Selection::ofEntities(*copies));
    return QJsonObject{{"names", names}, {"warnings", QJsonArray::fromStringList(warnings)}};
}

} // namespace bw
