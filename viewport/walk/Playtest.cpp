#include "viewport/walk/Playtest.h"

namespace bw {

Playtest::Playtest(const ToolContext& context, PickSource& walls, LevelRules& rules)
    : newSceneRules(rules), walk(context), watch(context.shell), marks(context.shell, watch),
      links(context.document), jump(context, watch), signs(context, walls)
{
    const auto draw = [this](Overlay& overlay, const View& view) {
        marks.draw(overlay, view);
        links.draw(overlay);
        if (marks.shown().jump)
            jump.draw(overlay);
        walk.draw(overlay);
    };
    connections = {context.controls.add(signs), context.controls.drawingMarks.connect(draw)};
    addWalkCommands(context, walk);
    addProblemCommands(context, walk, watch);
    addLevelCommands(context, *this);
    addSignCommands(context, walk);
}

} // namespace bw
