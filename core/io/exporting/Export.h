#pragma once

#include "core/base/Result.h"
#include "core/document/ExportSettings.h"
#include "core/document/Scene.h"

#include <QStringList>

namespace bw {

/// The formats that `exportScene` writes, in lower case with no dot.
[[nodiscard]] QStringList exportExtensions();
/// Fails unless the path ends in one of them.
Status checkExportPath(const QString& path);

/// Writes the shown entities, or only those of `only` and what lies below them, and returns
/// warnings. Each file is replaced in one step, and the same scene always gives the same bytes.
Result<QStringList> exportScene(const Scene& scene, const ExportSettings& settings,
                                std::span<const EntityId> only = {});

} // namespace bw
