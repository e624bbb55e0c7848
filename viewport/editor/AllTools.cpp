#include "viewport/editor/AllTools.h"

#include "viewport/tools/compare/Comparison.h"
#include "viewport/tools/cube_grid/CubeGridTool.h"
#include "viewport/tools/draw/DrawTool.h"
#include "viewport/tools/guide/GuideTool.h"
#include "viewport/tools/knife/KnifeTool.h"
#include "viewport/tools/loop_cut/LoopCutTool.h"
#include "viewport/tools/marker/MarkerTool.h"
#include "viewport/tools/measure/MeasureCommands.h"
#include "viewport/tools/modelling/ModellingCommands.h"
#include "viewport/tools/opening/OpeningTool.h"
#include "viewport/tools/paint/PaintTool.h"
#include "viewport/tools/picture/PictureCommands.h"
#include "viewport/tools/plane_cut/PlaneCutTool.h"
#include "viewport/tools/push_pull/PushPullTool.h"
#include "viewport/tools/ruler/RulerTool.h"
#include "viewport/tools/select/SelectTool.h"
#include "viewport/tools/space/SpaceTool.h"
#include "viewport/tools/stamp/StampTool.h"
#include "viewport/tools/storeys/Storeys.h"
#include "viewport/tools/stretch/StretchTool.h"
#include "viewport/tools/terrain/TerrainTool.h"
#include "viewport/tools/transform/TransformTool.h"

namespace bw {

// The first tool is chosen at the start.
void addAllTools(const ToolContext& context)
{
    addStoreys(context);
    addMeasuring(context);
    addSelectTools(context);
    addTransformTools(context);
    addStretchTool(context);
    addSpaceTool(context);
    addDrawTool(context);
    addOpeningTool(context);
    addPlaneCutTool(context);
    addCubeGridTool(context);
    addRulerTool(context);
    addGuideTool(context);
    addPushPullTool(context);
    addLoopCutTool(context);
    addKnifeTool(context);
    addTerrainTool(context);
    addPaintTool(context);
    addMarkerTool(context);
    addStampTool(context);
    addModellingCommands(context);
    addPictureCommands(context);
    addComparing(context);
}

} // namespace bw
