#pragma once

#include "core/io/model/Model.h"

struct aiScene;

namespace bw {

enum class ExchangeFormat { Gltf, Fbx, Collada };

/// Gives one node for each of the file's own, with all its primitives in one mesh. Indices that
/// are out of range throw.
[[nodiscard]] Model modelFrom(const aiScene& scene, ExchangeFormat format);

} // namespace bw
