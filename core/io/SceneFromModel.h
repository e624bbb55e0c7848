#pragma once

#include "core/io/LoadScene.h"
#include "core/io/model/Model.h"

#include <QFileInfo>

namespace bw {

/// Checks a model against the scene's limits, cleans its meshes and makes an entity of each node.
/// Nodes with no name take that of `file`.
Result<LoadedScene> sceneFromModel(Model model, const QFileInfo& file, bool joinTriangles,
                                   Progress& progress);

} // namespace bw
