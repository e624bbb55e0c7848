#include "core/ops/editing/FaceAttributes.h"

namespace bw {
namespace {

/// Writes only what differs, so that the array keeps sharing its chunks and may end early.
template <class T>
void copyValue(SharedArray<T>& values, FaceId face, const SharedArray<T>& source, FaceId like)
{
    const T value = like < source.size() ? source[like] : T{};
    if (value == (face < values.size() ? values[face] : T{}))
        return;
    values.growTo(face + 1, T{});
    values.set(face, value);
}

} // namespace

void copyAttributes(MeshData& data, FaceId face, const Mesh& source, FaceId like)
{
    copyValue(data.materials, face, source.data().materials, like);
    copyValue(data.hiddenFaces, face, source.data().hiddenFaces, like);
}

FaceId addFaceLike(MeshData& data, std::span<const VertexId> loop, const Mesh& source, FaceId like)
{
    const FaceId face = data.addFace(loop);
    copyAttributes(data, face, source, like);
    return face;
}

void truncateFaces(MeshData& data, Index count)
{
    data.corners.truncate(data.faceStarts[count]);
    data.faceStarts.truncate(count + 1);
    data.materials.truncate(count);
    data.hiddenFaces.truncate(count);
}

bool sameAttributes(const Mesh& mesh, FaceId face, const Mesh& other, FaceId like)
{
    return mesh.material(face) == other.material(like) &&
           mesh.faceHidden(face) == other.faceHidden(like);
}

} // namespace bw
