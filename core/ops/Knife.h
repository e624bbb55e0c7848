#pragma once

#include "core/ops/MeshEdit.h"

namespace bw {

inline constexpr std::size_t MaxKnifePoints = 1024;

/// A path of points in the world. Between two points it cuts the faces that lie under the straight
/// line as it is seen from the eye, or along the direction, or else from in front of the faces.
struct KnifePath {
    std::vector<Vec3> points;
    /// The last point leads back to the first.
    bool closed = false;
    std::optional<Vec3> eye;
    std::optional<Vec3> direction;
};

/// Cuts faces along the path, and makes its edges; or the faces inside it, if it is closed and
/// flat. A stretch that ends in the middle of a face cuts nothing there.
Result<MeshEdit> knife(const Mesh& mesh, const Mat4& toWorld, const KnifePath& path);

} // namespace bw
