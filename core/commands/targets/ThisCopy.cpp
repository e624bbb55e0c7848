#include "core/commands/targets/ThisCopy.h"

#include "core/document/Document.h"
#include "core/document/Hierarchy.h"
#include "core/document/Parts.h"
#include "core/document/PrefabCopies.h"
#include "core/document/SetForm.h"

namespace bw {

Argument thisCopyArgument()
{
    return arg::flag("this_copy").optional();
}

void setApartIfAsked(const Document& document, Scene& scene, std::span<const EntityId> ids,
                     const Arguments& given, bool repeatsToo)
{
    if (!given.flag("this_copy"))
        return;
    std::vector<FormChange> changes;
    for (const EntityId id : ids) {
        unpackCopiesAround(scene, id, document.enteredGroup());
        // A part is shared through the link of any boolean above it.
        for (const Entity* at = scene.find(id); at != nullptr;) {
            const Entity* owner = ownerOf(scene, *at);
            const EntityId next = owner != nullptr ? owner->id : EntityId::None;
            setField(scene, at->id, &Entity::link, Stamp::None);
            at = scene.find(next);
        }
        if (const Entity& entity = scene.entity(id);
            repeatsToo && entity.repeats() && entity.isBody())
            changes.push_back({id, {entity.mesh}});
    }
    setForms(scene, changes);
}

} // namespace bw
