#pragma once

#include "core/base/Result.h"
#include "core/document/Scene.h"
#include "core/document/Selection.h"

#include <QStringList>

namespace bw {

/// A solid stays a solid, whatever has moved its vertices since `before`; see `keptSolid`. Every
/// commit runs it, so no command has to. The selection follows faces that are cut. Returns a
/// sentence for each mesh that was, or fails with the scene unchanged.
Result<QStringList> keepSolids(Scene& scene, const Scene& before, Selection& selection);

/// The words for a mesh whose crossings an edit has resolved.
[[nodiscard]] QString resolvedNotice(const QString& name);

} // namespace bw
