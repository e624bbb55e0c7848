#include "core/edits/DocumentCommands.h"

#include "core/edits/ArrangeCommands.h"
#include "core/edits/CopyCommands.h"
#include "core/edits/EdgeCommands.h"
#include "core/edits/EntityCommands.h"
#include "core/edits/FaceCommands.h"
#include "core/edits/HistoryCommands.h"
#include "core/edits/LayerCommands.h"
#include "core/edits/ModifierCommands.h"
#include "core/edits/PieceCommands.h"
#include "core/edits/RepairCommands.h"
#include "core/edits/SaveCommands.h"
#include "core/edits/SceneQueries.h"
#include "core/edits/SelectCommands.h"
#include "core/edits/ShapeCommands.h"
#include "core/edits/SpreadCommands.h"
#include "core/edits/TransformCommands.h"
#include "core/edits/VertexCommands.h"
#include "core/edits/VisibilityCommands.h"

namespace bw {

void addDocumentCommands(CommandRegistry& registry, Document& document)
{
    addHistoryCommands(registry, document);
    addSceneQueries(registry, document);
    addSelectCommands(registry, document);
    addSpreadCommands(registry, document);
    addEntityCommands(registry, document);
    addVisibilityCommands(registry, document);
    addLayerCommands(registry, document);
    addShapeCommands(registry, document);
    addTransformCommands(registry, document);
    addArrangeCommands(registry, document);
    addCopyCommands(registry, document);
    addSaveCommands(registry, document);
    addFaceCommands(registry, document);
    addEdgeCommands(registry, document);
    addVertexCommands(registry, document);
    addPieceCommands(registry, document);
    addModifierCommands(registry, document);
    addRepairCommands(registry, document);
}

} // namespace bw
