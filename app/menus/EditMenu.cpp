#include "app/menus/MenuBuilder.h"
#include "app/menus/Menus.h"
#include "core/base/Text.h"

#include <QJsonArray>

namespace bw {
namespace {

void fillMacros(MenuBuilder& menu)
{
    menu.section({{"macro.record", {}, {}, "record"}, {"macro.repeat", {}, {}, "play"}});
    menu.section({{"macro.save"}, {"macro.run"}});
}

} // namespace

void fillEditMenu(MenuBuilder& menu)
{
    menu.section({{"edit.undo", {}, {}, "undo"}, {"edit.redo", {}, {}, "redo"}, {"edit.jump"}});
    menu.section({Entry{"edit.repeat"}});
    menu.section({{"edit.cut"},
                  {"edit.copy"},
                  {"edit.paste"},
                  {"edit.paste", {{"by", QJsonArray{0, 0, 0}}}, text("Paste in Place")},
                  {"edit.delete", {}, {}, "delete"}});
    menu.restOf("edit");
    menu.submenu(text("Macro"), fillMacros);
    menu.section({{"window.keymap", {}, {}, "keyboard"}, {"window.preferences"}});
}

} // namespace bw
