#pragma once

#include "core/io/model/Model.h"

namespace bw {

/// Makes names fit on one line, fills in `fallback` for an empty one, and numbers repeats from
/// .001, skipping any number that the list itself uses.
[[nodiscard]] QStringList distinctNames(QStringList names, const QString& fallback);

/// Gives nodes distinct names. Where a name repeats, a node with a mesh keeps it.
void nameNodes(std::vector<ModelNode>& nodes, const QString& fallback);

} // namespace bw
