#pragma once

#include "core/io/model/Model.h"

class QIODevice;

namespace bw {

// How a model passes from `blockwright-import` to the program that started it. Both are built
// together, so arrays travel as they lie in memory.

void writeModel(const Model& model, QIODevice& device);
/// None when the bytes are not a whole model with every index in range.
[[nodiscard]] std::optional<Model> readModel(QIODevice& device);

} // namespace bw
