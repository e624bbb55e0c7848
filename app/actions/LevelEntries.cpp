#include "app/actions/LevelEntries.h"

#include "core/base/Text.h"

namespace bw {

std::vector<Entry> levelRuleEntries()
{
    const auto rule = [](const char* name, const QString& title) {
        return Entry{"level.rules", {{"toggle", name}}, title};
    };
    return {rule("jump", text("The Player Jumps")),
            rule("crouch", text("The Player Crouches")),
            rule("climb", text("The Player Climbs Ladders")),
            rule("link", text("Doors, Lifts, Teleports and Pads Work")),
            rule("leak", text("Check for Leaks")),
            rule("trap", text("Check for Traps")),
            rule("sealed", text("Check for Sealed Rooms"))};
}

} // namespace bw
