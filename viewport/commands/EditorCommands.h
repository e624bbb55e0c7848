#pragma once

namespace bw {

class Editor;

/// Registers every command that needs more than the document. Each family has a file of its own.
void addEditorCommands(Editor& editor);

void addBookmarkCommands(Editor& editor);
void addGizmoCommands(Editor& editor);
void addInputCommands(Editor& editor);
void addKeymapCommands(Editor& editor);
void addOpenCommands(Editor& editor);
void addPickCommands(Editor& editor);
void addRepeatCommands(Editor& editor);
void addSnapCommands(Editor& editor);
void addStateCommands(Editor& editor);
void addSwitchCommands(Editor& editor);
void addTakeCommands(Editor& editor);
void addViewCommands(Editor& editor);
void addWorkPlaneCommands(Editor& editor);

} // namespace bw
