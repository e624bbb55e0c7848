#include "viewport/commands/EditorCommands.h"

namespace bw {

void addEditorCommands(Editor& editor)
{
    addOpenCommands(editor);
    addStateCommands(editor);
    addViewCommands(editor);
    addBookmarkCommands(editor);
    addSwitchCommands(editor);
    addPickCommands(editor);
    addTakeCommands(editor);
    addInputCommands(editor);
    addKeymapCommands(editor);
}

} // namespace bw
