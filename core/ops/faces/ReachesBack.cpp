#include "core/math/Box.h"
#include "core/mesh/Triangulation.h"
#include "core/ops/FaceOps.h"
#include "core/ops/editing/MeshEditor.h"

namespace bw {
namespace {

/// Of a large region only so many faces are sounded, evenly spread.
constexpr std::size_t MostSoundings = 16;

/// A way into the solid from a point of a face.
struct Sounding {
    Vec3 from;
    Vec3 direction;
};

Sounding soundingFrom(const MeshEditor& editor, FaceId face)
{
    std::vector<CornerTriangle> triangles;
    triangulateFace(editor.mesh(), face, triangles);
    Vec3 within(0);
    for (const Index corner : triangles[0])
        within += editor.point(editor.mesh().loop(face)[corner]) / 3.0;
    return {within, -editor.normal(face)};
}

bool leavesThrough(const MeshEditor& editor, FaceId face, const Sounding& sounding, double depth)
{
    const auto corners = editor.points(editor.loop(face));
    const PlaneFrame plane(corners);
    const double closing = glm::dot(plane.normal(), sounding.direction);
    if (closing < 1e-6)
        return false;
    const double reach = -plane.heightOf(sounding.from) / closing;
    const Vec2 exit = plane.flat(sounding.from + sounding.direction * reach);
    const auto outline = plane.flat(corners);
    return reach > Coincident && reach <= depth + Coincident &&
           (encloses(outline, exit) || distanceToOutline(outline, exit) <= Coincident);
}

} // namespace

bool reachesBack(const Mesh& mesh, const Mat4& toWorld, Ids faces, double depth)
{
    const MeshEditor editor(mesh, toWorld);
    std::vector<Sounding> soundings;
    Box swept;
    for (std::size_t at = 0; at < faces.size(); at += faces.size() / MostSoundings + 1) {
        const Sounding& added = soundings.emplace_back(soundingFrom(editor, faces[at]));
        swept.add(added.from);
        swept.add(added.from + added.direction * depth);
    }
    for (FaceId face = 0; face < mesh.faceCount(); ++face) {
        Box bounds;
        for (const VertexId vertex : mesh.loop(face))
            bounds.add(editor.point(vertex));
        if (glm::all(glm::lessThanEqual(bounds.min - Coincident, swept.max)) &&
            glm::all(glm::lessThanEqual(swept.min, bounds.max + Coincident)) &&
            std::ranges::any_of(soundings, [&](const Sounding& sounding) {
                return leavesThrough(editor, face, sounding, depth);
            }))
            return true;
    }
    return false;
}

} // namespace bw
