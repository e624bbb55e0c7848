#pragma once

#include "core/math/Vectors.h"

struct aiNode;
struct aiScene;

namespace bw {

/// From a node to its parent, without the noise of single precision: a quarter turn is exact, and
/// 0.1 is the double nearest to 0.1.
[[nodiscard]] Mat4 localTransform(const aiNode& node);

/// From the units and axes that an FBX file declares to ours. Assimp sees to that for COLLADA.
[[nodiscard]] Mat4 fbxToWorld(const aiScene& scene);

} // namespace bw
