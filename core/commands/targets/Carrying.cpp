#include "core/commands/targets/Carrying.h"

#include "core/document/Evaluator.h"
#include "core/transform/Contents.h"

namespace bw {

Argument contentsArgument()
{
    return arg::flag(ContentsFlag).optional();
}

Status carryIfAsked(Document& document, Scene& scene, const Arguments& given)
{
    if (!given.flag(ContentsFlag) || !anySpaceMoved(scene, document.scene()))
        return {};
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): it must outlast the settling
    const std::shared_ptr<const SceneIndex> before = document.sharedIndex();
    const EntityId entered = document.enteredGroup();
    Status fine = carryContents(scene, *before, Carried::Spaces, entered);
    // A corridor between two rooms that move alike goes too, with what stands in it.
    fine = fine ? document.evaluator().settle(scene, Scene(document.scene()), document.previewing())
                : fine;
    return fine ? carryContents(scene, *before, Carried::Things, entered) : fine;
}

std::vector<EntityId> withContentsIfAsked(const Document& document, std::vector<EntityId> ids,
                                          const Arguments& given)
{
    if (!given.flag(ContentsFlag))
        return ids;
    std::ranges::copy(contentsOf(document.index(), ids, document.enteredGroup()),
                      std::back_inserter(ids));
    return Selection::ofEntities(ids).entities();
}

} // namespace bw
