#pragma once

#include "viewport/tools/Tool.h"
#include "viewport/tools/ToolContext.h"
#include "viewport/tools/stamp/Ghost.h"

#include <QJsonObject>

#include <memory>

namespace bw {

/// A click places one copy, and a drag a row or a field of them, side by side. `frame` is that of
/// the first, and `arguments` are those of `prefab.place` for it.
[[nodiscard]] std::unique_ptr<Gesture> dragStamp(const ToolContext& context, const Ghost& ghost,
                                                 const Mat4& frame, const QJsonObject& arguments);

} // namespace bw
