#pragma once

#include "viewport/tools/Tool.h"

namespace bw {

class Editor;

/// A click cuts a door or a window, a drag any rectangle; a drag of one slides or resizes it.
[[nodiscard]] std::unique_ptr<Tool> makeOpeningTool(Editor& editor);
/// Cuts the selection by a plane through two or three points.
[[nodiscard]] std::unique_ptr<Tool> makePlaneCutTool(Editor& editor);
/// Marks cells on any surface, and pushes or pulls them by whole cells.
[[nodiscard]] std::unique_ptr<Tool> makeCubeGridTool(Editor& editor);

} // namespace bw
