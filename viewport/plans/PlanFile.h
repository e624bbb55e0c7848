#pragma once

#include "core/base/Result.h"
#include "viewport/plans/PaintPlan.h"

namespace bw {

/// Those that this build writes.
[[nodiscard]] QStringList planExtensions();

/// Fails unless it ends in .svg, .pdf or .png.
Status checkPlanPath(const QString& path);
/// It needs the fonts of a `QGuiApplication`, but no display, and may run on any thread.
Status writePlan(const Storey& storey, const PlanCaption& caption, const QString& path);

} // namespace bw
