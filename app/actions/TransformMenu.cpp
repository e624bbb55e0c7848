#include "app/actions/MenuBuilder.h"
#include "app/actions/Menus.h"

namespace bw {

void fillTransformMenu(MenuBuilder& menu)
{
    const auto asking = [](const QString& verb, const QStringList& asks, const QString& icon = {}) {
        return Entry{.command = "transform." + verb, .icon = icon, .asks = asks};
    };
    menu.section({asking("move", {"by", "space"}, "move"),
                  asking("rotate", {"axis", "angle", "space", "individual"}, "rotate"),
                  asking("scale", {"by", "space", "individual"}, "scale"),
                  asking("flip", {"axis", "space", "individual"}),
                  asking("set", {"position", "rotation", "scale", "size"})});
    menu.section({asking("align", {"axis", "side", "to"}), asking("distribute", {"axis", "gap"})});
    menu.restOf("transform");
}

} // namespace bw
