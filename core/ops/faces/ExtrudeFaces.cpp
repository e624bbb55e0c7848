#include "core/ops/FaceOps.h"
#include "core/ops/editing/Lift.h"

namespace bw {

Result<MeshEdit> extrudeFaces(const Mesh& mesh, const Mat4& toWorld, Ids faces, double distance,
                              Extrusion how)
{
    MeshEditor editor(mesh, toWorld);
    const FaceRegion region(editor, faces, how == Extrusion::Individual);
    if (auto liftable = checkLiftable(editor, region); !liftable)
        return liftable.error();
    const auto directions = liftDirections(editor, region, how == Extrusion::AlongNormals);
    liftRegion(editor, region, liftedVertices(editor, region, directions, distance), distance < 0);
    return editor.finishWithFaces(faces);
}

Result<MeshEdit> extrudeFacesBy(const Mesh& mesh, const Mat4& toWorld, Ids faces,
                                const Vec3& offset)
{
    MeshEditor editor(mesh, toWorld);
    const FaceRegion region(editor, faces);
    if (auto liftable = checkLiftable(editor, region); !liftable)
        return liftable.error();
    const std::vector<Vec3> offsets(region.fans().size(), editor.vectorFromWorld(offset));
    liftRegion(editor, region, liftedVertices(editor, region, offsets, 1),
               glm::dot(offsets[0], editor.normal(faces[0])) < 0);
    return editor.finishWithFaces(faces);
}

} // namespace bw
