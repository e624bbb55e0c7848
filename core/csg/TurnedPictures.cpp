#include "core/csg/TurnedPictures.h"

#include "core/mesh/Measures.h"
#include "core/mesh/Uvs.h"
#include "core/ops/editing/FaceAttributes.h"

#include <algorithm>

namespace bw::csg {
namespace {

bool isFittedAlong(const Mesh& mesh, FaceId face, int axis)
{
    std::vector<Vec2> uvs;
    faceUvs(mesh, face, Mat4(1), uvs);
    const auto [low, high] = std::ranges::minmax(uvs, {}, [&](const Vec2& uv) { return uv[axis]; });
    return std::abs(low[axis]) < 1e-6 && std::abs(high[axis] - 1) < 1e-6;
}

} // namespace

Mesh withPicturesTurned(const Mesh& cutter)
{
    MeshData data = cutter.data();
    for (FaceId face = 0; face < data.mappings.size(); ++face) {
        FaceMapping mapping = cutter.mapping(face);
        const Vec3 normal = faceNormal(cutter, face);
        const Vec3 front = glm::cross(Vec3(mapping.axes[0]), Vec3(mapping.axes[1]));
        if (cutter.hasCornerUvs(face) || glm::dot(front, normal) <= 0)
            continue;
        // As with the world's axes: V goes on running up a wall, and U along X on a floor.
        const int axis = std::abs(normal.y) > 0.72 ? 1 : 0;
        mapping.axes[axis] = Vec4(0) - mapping.axes[axis];
        if (isFittedAlong(cutter, face, axis)) {
            mapping.offset[axis] = 1 - mapping.offset[axis];
            mapping.rotation = 0 - mapping.rotation;
        }
        setMapping(data, face, mapping);
    }
    return data.mappings == cutter.data().mappings ? cutter
                                                   : cutter.withSameTopology(std::move(data));
}

} // namespace bw::csg
