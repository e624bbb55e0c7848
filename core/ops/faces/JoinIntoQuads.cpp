#include "core/ops/FaceOps.h"
#include "core/ops/editing/FaceAttributes.h"
#include "core/ops/editing/MeshEditor.h"

namespace bw {
namespace {

struct TrianglePair {
    double flaw;
    EdgeId edge;
};

/// It starts on the shared edge, so that it is drawn as the same two triangles.
Loop quadAcross(const MeshEditor& editor, EdgeId edge)
{
    Loop quad;
    for (const FaceId face : editor.topology().facesOfEdge(edge))
        for (const Index step : {1U, 2U})
            quad.push_back(editor.mesh().loop(face)[(editor.sideOf(face, edge) + step) % 3]);
    return quad;
}

/// How far the corners are from right angles; infinite for a quad that is not strictly convex.
double skewOf(const std::vector<Vec3>& quad)
{
    const Vec3 normal = unit(areaVectorOf(quad));
    double skew = 0;
    for (std::size_t at = 0; at < 4; ++at) {
        const Vec3 arriving = unit(quad[at] - quad[before(at, 4)]);
        const Vec3 leaving = unit(quad[after(at, 4)] - quad[at]);
        if (glm::dot(glm::cross(arriving, leaving), normal) < 1e-6)
            return Infinity;
        skew += std::abs(glm::dot(arriving, leaving));
    }
    return skew;
}

std::vector<TrianglePair> pairsAmong(const MeshEditor& editor, Ids faces, double maxBend)
{
    const Mesh& mesh = editor.mesh();
    IdList triangles;
    for (const FaceId face : faces)
        if (mesh.loop(face).size() == 3)
            triangles.add(face);
    std::vector<TrianglePair> pairs;
    for (const FaceId face : triangles.ids())
        for (const EdgeId edge : editor.topology().edgesOfFace(face)) {
            const FaceId other = editor.faceAcross(face, edge);
            if (other < face || !triangles.contains(other) ||
                !sameAttributes(mesh, face, mesh, other))
                continue;
            const double bend = angleBetween(editor.normal(face), editor.normal(other));
            const double skew = skewOf(editor.points(quadAcross(editor, edge)));
            if (bend <= maxBend + 1e-9 && skew < Infinity)
                pairs.push_back({skew + bend, edge});
        }
    std::ranges::sort(pairs, {},
                      [](const TrianglePair& one) { return std::pair(one.flaw, one.edge); });
    return pairs;
}

} // namespace

Result<MeshEdit> joinIntoQuads(const Mesh& mesh, const Mat4& toWorld, Ids faces, double maxDegrees)
{
    MeshEditor editor(mesh, toWorld);
    IdList taken;
    for (const TrianglePair& pair : pairsAmong(editor, faces, glm::radians(maxDegrees))) {
        const auto both = editor.topology().facesOfEdge(pair.edge);
        if (taken.contains(both[0]) || taken.contains(both[1]))
            continue;
        taken.add(both[0]);
        taken.add(both[1]);
        editor.setFace(both[0], quadAcross(editor, pair.edge));
        editor.removeFace(both[1]);
    }
    if (taken.empty())
        return failure("No two selected triangles make a convex quad that bends by %1 degrees or "
                       "less. Select more, or allow a larger angle.",
                       maxDegrees);
    return editor.finishWithFaces(faces);
}

} // namespace bw
