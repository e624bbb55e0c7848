#include "core/edits/DocumentCommands.h"

#include "core/edits/HistoryCommands.h"
#include "core/edits/SceneQueries.h"

namespace bw {

void addDocumentCommands(CommandRegistry& registry, Document& document)
{
    addHistoryCommands(registry, document);
    addSceneQueries(registry, document);
}

} // namespace bw
