#include "core/commands/DocumentCommands.h"

#include "core/commands/carving/CarvingCommands.h"
#include "core/commands/entities/ArrangeCommands.h"
#include "core/commands/entities/CopyCommands.h"
#include "core/commands/entities/EntityCommands.h"
#include "core/commands/entities/LayerCommands.h"
#include "core/commands/entities/ShapeCommands.h"
#include "core/commands/entities/StepCommands.h"
#include "core/commands/entities/TransformCommands.h"
#include "core/commands/entities/VisibilityCommands.h"
#include "core/commands/files/ExportCommands.h"
#include "core/commands/files/MergeCommands.h"
#include "core/commands/files/SaveCommands.h"
#include "core/commands/history/AdjustCommands.h"
#include "core/commands/history/HistoryCommands.h"
#include "core/commands/mesh/MeshCommands.h"
#include "core/commands/paths/PathCommands.h"
#include "core/commands/prefabs/PrefabCommands.h"
#include "core/commands/scene/GroupCommands.h"
#include "core/commands/scene/GuideCommands.h"
#include "core/commands/scene/LevelRuleCommands.h"
#include "core/commands/scene/PlayerCommands.h"
#include "core/commands/scene/SceneQueries.h"
#include "core/commands/scene/SelectCommands.h"
#include "core/commands/scene/SpreadCommands.h"
#include "core/commands/sculpt/SculptCommands.h"
#include "core/commands/surface/KeyCommands.h"
#include "core/commands/surface/LinkCommands.h"
#include "core/commands/surface/MarkerCommands.h"
#include "core/commands/surface/SurfaceCommands.h"

namespace bw {

void addDocumentCommands(CommandRegistry& registry, Document& document, const LongRunner& runLong)
{
    addHistoryCommands(registry, document);
    addSceneQueries(registry, document);
    addSelectCommands(registry, document);
    addSpreadCommands(registry, document);
    addEntityCommands(registry, document);
    addVisibilityCommands(registry, document);
    addLayerCommands(registry, document);
    addGuideCommands(registry, document);
    addLevelRuleCommands(registry, document);
    addLinkCommands(registry, document);
    addGroupCommands(registry, document);
    addPlayerCommands(registry, document);
    addShapeCommands(registry, document);
    addRailingCommand(registry, document);
    addDrapeCommand(registry, document);
    addRepeatAlongCommand(registry, document);
    addTransformCommands(registry, document);
    addArrangeCommands(registry, document);
    addCarvingCommands(registry, document);
    addStepCommands(registry, document);
    addCopyCommands(registry, document);
    addPrefabCommands(registry, document, runLong);
    addMarkerCommands(registry, document);
    addKeyCommands(registry, document);
    addSurfaceCommands(registry, document);
    addExportCommands(registry, document, runLong);
    addSaveCommands(registry, document, runLong);
    addMergeCommands(registry, document, runLong);
    addMeshCommands(registry, document);
    addDeformCommands(registry, document);
    addTraceCommand(registry, document);
    addStrokeCommand(registry, document);
    addTerrainCommands(registry, document, runLong);
    addAdjustCommands(registry, document);
}

} // namespace bw
