#include "core/commands/prefabs/OverrideCommands.h"

#include "core/commands/registry/CommandRegistry.h"
#include "core/commands/targets/Targets.h"
#include "core/document/Document.h"
#include "core/document/Greybox.h"
#include "core/document/Overrides.h"
#include "core/document/Parts.h"
#include "core/document/Prefabs.h"
#include "core/document/SceneSettings.h"

#include <algorithm>

namespace bw {
namespace {

Status provideMaterial(Scene& scene, const Arguments& given)
{
    if (given.has("instead_of") && !scene.findMaterial(given.text("instead_of")))
        return failure("There is no material \"%1\". material.list names them all.",
                       given.text("instead_of"));
    const QString name = given.text("material");
    if (scene.findMaterial(name))
        return {};
    if (scene.materials().size() >= MaxMaterials)
        return failure("A scene holds at most %1 materials. Use one that it has.", MaxMaterials);
    scene.setMaterial(materialNamed(scene, name));
    return checkName(name);
}

Status overrideIn(Scene& scene, Entity entity, const Arguments& given)
{
    if (copyAround(scene, entity) == nullptr)
        return failure("\"%1\" is in no copy of a prefab, so it has nothing to override. Change it "
                       "directly.",
                       entity.name);
    if (scene.locked(entity))
        return failure("\"%1\" is locked. Unlock it first.", entity.name);
    if (given.has("material"))
        if (Status set = overrideMaterial(entity, given.text("instead_of"), given.text("material"));
            !set)
            return set;
    if (given.has("properties"))
        if (Status set = overrideKeys(scene, entity, given.object("properties")); !set)
            return set;
    scene.replace(std::move(entity));
    return {};
}

Reply overrideTargets(Document& document, const Arguments& given)
{
    const auto targets = targetEntities(document, given);
    if (!targets)
        return targets.error();
    if (!given.has("material") && !given.has("properties"))
        return failure("Give a \"material\" or some \"properties\" to override.");
    Scene scene = document.scene();
    if (const Status known = given.has("material") ? provideMaterial(scene, given) : Status();
        !known)
        return known.error();
    for (const EntityId id : *targets)
        if (const Status set = overrideIn(scene, wholeOf(scene, scene.entity(id)), given); !set)
            return set.error();
    document.commit(text("Override"), std::move(scene), document.selection());
    return done();
}

Reply revertTargets(Document& document, const Arguments& given)
{
    const auto targets = targetEntities(document, given);
    if (!targets)
        return targets.error();
    Scene scene = document.scene();
    for (const EntityId id : scene.withDescendants(*targets)) {
        Entity entity = scene.entity(id);
        // Those of a copy further in belong to the prefab that holds it.
        const bool own = entity.prefab.isEmpty() || copyAbove(scene, entity) == nullptr ||
                         std::ranges::binary_search(*targets, id);
        if (!entity.overrides || !own || scene.locked(entity))
            continue;
        revertOverrides(entity);
        scene.replace(std::move(entity));
    }
    if (scene.stamp() == document.scene().stamp())
        return failure("None of this overrides anything, or it is locked.");
    document.commit(text("Revert Overrides"), std::move(scene), document.selection());
    return done();
}

} // namespace

void addOverrideCommands(CommandRegistry& registry, Document& document)
{
    registry.add(onTargets(document, "prefab.override", text("Override"), overrideTargets,
                           {arg::text("material").optional(), arg::text("instead_of").optional(),
                            arg::object("properties").optional()}));
    registry.add(onTargets(document, "prefab.revert", text("Revert Overrides"), revertTargets));
}

} // namespace bw
