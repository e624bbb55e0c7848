#pragma once

namespace bw {

class Editor;

/// `mesh.drag`, which starts the drag of an operation, and `mesh.show_check`.
void addModellingCommands(Editor& editor);

} // namespace bw
