#include "core/ops/editing/CornerUvs.h"

#include "core/mesh/Measures.h"
#include "core/mesh/Triangulation.h"
#include "core/ops/editing/MeshEditor.h"
#include "core/ops/editing/Polygons.h"

namespace bw {
namespace {

/// The weights of a triangle's corners for the nearest point in its plane. NaN if it has no area.
Vec3 weightsIn(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& point)
{
    const Vec3 normal = glm::cross(b - a, c - a);
    const Vec3 across = normal / glm::dot(normal, normal);
    const double ofB = glm::dot(glm::cross(point - a, c - a), across);
    const double ofC = glm::dot(glm::cross(b - a, point - a), across);
    return {1 - ofB - ofC, ofB, ofC};
}

/// From the triangle that holds the point, or misses it by least.
Uv blendedUv(const Mesh& mesh, FaceId face, std::span<const CornerTriangle> triangles,
             const Vec3& point)
{
    const FaceLoop loop = mesh.loop(face);
    const auto uvOf = [&](Index corner) { return Vec2(mesh.cornerUv(face, corner)); };
    Vec2 best = uvOf(0);
    double bestInside = -1e6;
    for (const auto& [a, b, c] : triangles) {
        const Vec3 weights = weightsIn(mesh.position(loop[a]), mesh.position(loop[b]),
                                       mesh.position(loop[c]), point);
        const double inside = std::min({weights.x, weights.y, weights.z});
        if (inside > bestInside) {
            bestInside = inside;
            best = weights.x * uvOf(a) + weights.y * uvOf(b) + weights.z * uvOf(c);
        }
    }
    return glm::clamp(best, -MaxCoordinate, MaxCoordinate);
}

/// Looks outwards from `near`, since corners that stay mostly follow each other.
Index cornerAt(const Mesh& mesh, const FaceLoop& loop, const Vec3& point, Index near)
{
    const double slack = 1e-12 * (1 + largestMagnitude(point));
    const Index size = loop.size();
    for (Index step = 0; step <= size / 2; ++step)
        for (const Index corner : {(near + step) % size, (near + size - step) % size})
            if (largestMagnitude(mesh.position(loop[corner]) - point) <= slack)
                return corner;
    return NoIndex;
}

bool standsAcross(std::span<const Vec3> corners, const Vec3& normal)
{
    Vec3 area(0);
    for (std::size_t at = 2; at < corners.size(); ++at)
        area += glm::cross(corners[at - 1] - corners[0], corners[at] - corners[0]);
    return std::abs(glm::dot(area, normal)) < 0.1 * glm::length(area);
}

/// How far a point lies from a face, in its plane and out of it.
double distanceToFace(const MeshEditor& editor, FaceId face, const Vec3& point)
{
    const std::vector<Vec3> corners = editor.points(editor.loop(face));
    const PlaneFrame plane(corners);
    const std::vector<Vec2> outline = plane.flat(corners);
    const Vec2 place = plane.flat(point);
    return std::abs(plane.heightOf(point)) +
           (encloses(outline, place) ? 0 : distanceToOutline(outline, place));
}

} // namespace

std::vector<Uv> inheritedUvs(std::span<const Vec3> corners, const Mesh& source, FaceId like)
{
    std::vector<Uv> uvs;
    std::vector<CornerTriangle> triangles;
    Index last = 0;
    for (const Vec3& point : corners) {
        if (const Index same = cornerAt(source, source.loop(like), point, last); same != NoIndex) {
            uvs.push_back(source.cornerUv(like, same));
            last = same;
            continue;
        }
        if (triangles.empty()) {
            if (standsAcross(corners, faceNormal(source, like)))
                return {};
            triangulateFace(source, like, triangles);
        }
        uvs.push_back(blendedUv(source, like, triangles, point));
    }
    return uvs;
}

Mesh withPictureInPlace(const Mesh& before, const Mesh& slid, std::span<const VertexId> vertices)
{
    if (before.data().cornerUvs.empty() || before.stamp() == slid.stamp())
        return slid;
    const MeshEditor editor(before);
    MeshData data = slid.data();
    for (const VertexId vertex : vertices) {
        const Vec3& point = slid.position(vertex);
        std::vector<FaceId> faces = editor.facesAt({&vertex, 1});
        std::erase_if(faces, [&](FaceId face) { return !before.hasCornerUvs(face); });
        std::ranges::stable_sort(faces, {},
                                 [&](FaceId face) { return distanceToFace(editor, face, point); });
        const auto cornerIn = [&](FaceId face) {
            return cornerAt(before, before.loop(face), before.position(vertex), 0);
        };
        for (const FaceId face : faces) {
            // The face that it has slid on to, unless a seam parts their pictures.
            const FaceId under = *std::ranges::find_if(faces, [&](FaceId other) {
                return before.cornerUv(other, cornerIn(other)) ==
                       before.cornerUv(face, cornerIn(face));
            });
            data.cornerUvs.set(before.firstCorner(face) + cornerIn(face),
                               inheritedUvs({&point, 1}, before, under)[0]);
        }
    }
    return slid.withSameTopology(std::move(data));
}

} // namespace bw
