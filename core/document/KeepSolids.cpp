#include "core/document/KeepSolids.h"

#include "core/csg/trim/StaysSolid.h"
#include "core/document/Defects.h"
#include "core/document/Parts.h"
#include "core/document/SetForm.h"
#include "core/recipe/Descend.h"
#include "core/recipe/Provenance.h"
#include "core/recipe/Recipe.h"

#include <unordered_set>

namespace bw {
namespace {

const Mesh& unrepeatedMesh(const Entity& entity)
{
    return entity.recipe ? entity.recipe->mesh : entity.mesh;
}

/// Shapes and booleans are sound by their making. An operation that changes the faces has been
/// judged where it ran, and merging entities is meant to keep them as they are.
bool hasMovedVertices(const Entity& old, const Entity& now)
{
    if (!old.isBody() || !now.isBody() || old.transform != now.transform ||
        (now.recipe && now.recipe->as<PlainMesh>() == nullptr))
        return false;
    const Mesh& was = unrepeatedMesh(old);
    const Mesh& is = unrepeatedMesh(now);
    return was.stamp() != is.stamp() && was.vertexCount() == is.vertexCount() &&
           was.data().faceStarts == is.data().faceStarts &&
           was.data().positions != is.data().positions;
}

bool followsItsHollow(const Scene& scene, const Scene& before, const Entity& entity)
{
    const Step* step = stepOf(scene, entity);
    if (step == nullptr || step->as<Hollow>() == nullptr)
        return false;
    const Entity* owner = ownerOf(scene, entity);
    return before.find(owner->id) != owner;
}

/// With the halves of a mirror as one surface.
Descent toSurfaceOf(const Entity& entity)
{
    return descend(entity.form(), ElementKind::Entity, {}, entity.transform,
                   {.freezeCarving = true});
}

Selection foundAgain(const Selection& selection, const Scene& crossed, const Scene& resolved)
{
    if (selection.kind() == ElementKind::Entity)
        return selection;
    std::vector<Selection::Item> items(selection.items().begin(), selection.items().end());
    for (auto& [id, ids] : items)
        if (const Entity* old = crossed.find(id), *now = resolved.find(id);
            old != nullptr && now != nullptr && old->mesh.stamp() != now->mesh.stamp())
            ids = ElementFinder(old->mesh, selection.kind(), ids).foundIn(now->mesh);
    return {selection.kind(), std::move(items)};
}

} // namespace

Result<QStringList> keepSolids(Scene& scene, const Scene& before, Selection& selection)
{
    std::vector<FormChange> changes;
    QStringList notices;
    std::unordered_set<Stamp> judged;
    for (const EntityId id : scene.changedSince(before)) {
        const Entity* old = before.find(id);
        const Entity* now = scene.find(id);
        if (old == nullptr || now == nullptr || !hasMovedVertices(*old, *now) ||
            followsItsHollow(scene, before, *now) ||
            (now->link != Stamp::None && !judged.insert(now->link).second))
            continue;
        const Descent surface = toSurfaceOf(*now);
        const auto solid = keptSolid(toSurfaceOf(*old).mesh, surface.mesh);
        if (solid && solid->stamp() == surface.mesh.stamp())
            continue;
        const auto edited = solid ? surface.ascend({*solid}) : solid.error();
        if (!edited)
            return failure("\"%1\": %2", givenName(scene, *now), edited.error().message);
        changes.push_back({id, edited->form});
        notices << resolvedNotice(givenName(scene, *now));
    }
    if (changes.empty())
        return notices;
    const Scene crossed = scene;
    setForms(scene, changes);
    selection = foundAgain(selection.limitedTo(crossed), crossed, scene);
    notices.removeDuplicates();
    return notices;
}

QString resolvedNotice(const QString& name)
{
    return text("Faces of \"%1\" ran into each other, and were cut where they meet.", name);
}

} // namespace bw
