#include "core/edits/HistoryCommands.h"

#include "core/command/CommandRegistry.h"
#include "core/document/Document.h"

namespace bw {

void addHistoryCommands(CommandRegistry& registry, Document& document)
{
    registry.add({.name = "edit.undo",
                  .title = text("Undo"),
                  .run =
                      [&document](const Arguments&) {
                          return document.undo() ? done() : failure("There is nothing to undo.");
                      },
                  .enabled = [&document] { return document.canUndo(); }});
    registry.add({.name = "edit.redo",
                  .title = text("Redo"),
                  .run =
                      [&document](const Arguments&) {
                          return document.redo() ? done() : failure("There is nothing to redo.");
                      },
                  .enabled = [&document] { return document.canRedo(); }});
}

} // namespace bw
