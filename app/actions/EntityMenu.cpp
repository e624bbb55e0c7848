#include "app/actions/MenuBuilder.h"
#include "app/actions/Menus.h"
#include "core/base/Text.h"

namespace bw {

void fillEntityMenu(MenuBuilder& menu)
{
    menu.section({{"entity.duplicate"},
                  {"entity.duplicate", {{"linked", true}}, text("Duplicate Linked")},
                  {"entity.make_unique"}});
    menu.section({{"entity.group", {}, {}, "group"}, {"entity.ungroup"}});
    menu.section(
        {{"entity.hide", {}, {}, "eye-off"}, {"entity.isolate"}, {"entity.unhide", {}, {}, "eye"}});
    menu.section({{"entity.lock", {}, {}, "lock"}, {"entity.unlock", {}, {}, "unlock"}});
    menu.section({{"layer.assign", {}, {}, "layers"}});
    menu.restOf("entity", {"entity.set"});
}

} // namespace bw
