#include "core/sculpt/Warp.h"

#include "core/math/Box.h"
#include "core/math/Rounding.h"
#include "core/mesh/Topology.h"
#include "core/ops/editing/EdgeCuts.h"
#include "core/ops/editing/FaceCutter.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace bw {
namespace {

Vec3 tidiedStep(const Vec3& point, const Vec3& step, const Bar& bar)
{
    return tidy(point + step, largestMagnitude(point) + largestMagnitude(step) + bar.length);
}

/// Cuts the faces where `beyond`, which counts in segments, is zero. A mesh whose edges are short
/// enough there stays as it is.
Result<MeshEdit> slicedAt(const Mesh& mesh, const std::function<double(const Vec3&)>& beyond)
{
    // A cut that near to a vertex would only leave a sliver.
    constexpr double OnPlane = 1e-3;
    constexpr double LongEdge = 1.5;
    MeshEditor editor(mesh);
    std::vector<double> places;
    IdList onPlane;
    for (VertexId vertex = 0; vertex < mesh.vertexCount(); ++vertex)
        if (std::abs(places.emplace_back(beyond(mesh.position(vertex)))) < OnPlane)
            onPlane.add(vertex);

    EdgeCuts cuts(editor);
    bool needed = false;
    for (EdgeId edge = 0; edge < editor.topology().edgeCount(); ++edge) {
        const auto [from, to] = editor.topology().edge(edge);
        if (places[from] * places[to] > 0 || onPlane.contains(from) || onPlane.contains(to))
            continue;
        needed = needed || std::abs(places[to] - places[from]) > LongEdge;
        onPlane.add(cuts.cut(edge, places[from] / (places[from] - places[to])));
    }
    if (!needed)
        return MeshEdit{mesh};
    std::vector<EdgeEnds> made;
    for (const FaceId face : cuts.apply())
        connectCorners(editor, face, onPlane, made);
    return editor.finishWithFaces({});
}

} // namespace

Result<Bar> barRound(std::span<const MeshPoints> meshes, const Mat3& axes,
                     const std::optional<Vec3>& along, const std::optional<Vec3>& aside)
{
    Box box;
    for (const MeshPoints& mesh : meshes)
        for (const Vec3& point : mesh.points)
            box.add(point * axes);
    // Of sides that are equally long, the upright one counts.
    const Vec3 way = along.value_or(Mat3(1)[largestAxisOf(box.size() + Vec3(0, 1e-6, 0))]);
    const Vec3 side = aside.value_or(way.x != 0 ? Vec3(0, 0, 1) : Vec3(1, 0, 0));
    const double length = glm::dot(box.size(), glm::abs(way));
    if (glm::dot(way, side) != 0)
        return failure("\"towards\" lies along the \"axis\". Choose one that is across it.");
    if (length < 1e-6)
        return failure("The selection has no length along that axis. Choose another \"axis\".");
    return Bar{axes * (box.centre() - way * length / 2.0), axes * way, axes * side, length,
               glm::dot(box.size(), glm::abs(side)) / 2};
}

Vec3 sheared(const Bar& bar, const Vec3& point, double degrees)
{
    const Vec2 lean = unitAt(degrees);
    return tidiedStep(point, bar.aside * glm::dot(point - bar.start, bar.along) * lean.y / lean.x,
                      bar);
}

Vec3 tapered(const Bar& bar, const Vec3& point, double scale)
{
    const double along = glm::dot(point - bar.start, bar.along);
    const Vec3 outward = point - bar.start - bar.along * along;
    return tidiedStep(point, outward * (scale - 1) * along / bar.length, bar);
}

Vec3 bent(const Bar& bar, const Vec3& point, double degrees)
{
    if (std::abs(degrees) < 1e-6)
        return point;
    const double radius = bar.length / glm::radians(degrees);
    const double along = glm::dot(point - bar.start, bar.along);
    const double arm = radius - glm::dot(point - bar.start, bar.aside);
    const Vec2 turn = unitAt(degrees * along / bar.length);
    return tidiedStep(point, bar.along * (arm * turn.y - along) + bar.aside * arm * (1 - turn.x),
                      bar);
}

Status checkBend(const Bar& bar, double degrees)
{
    if (glm::radians(std::abs(degrees)) * bar.halfWidth < bar.length)
        return {};
    return failure("It is too wide to bend that far: its inner side would cross itself. Keep the "
                   "angle under %1°.",
                   std::floor(glm::degrees(bar.length / bar.halfWidth)));
}

Result<MeshEdit> segmented(const Mesh& mesh, const Mat4& toWorld, const Bar& bar, int segments)
{
    const auto placeOf = [&](const Vec3& position) {
        return glm::dot(transformPoint(toWorld, position) - bar.start, bar.along) * segments /
               bar.length;
    };
    Result<MeshEdit> edit = MeshEdit{mesh};
    for (int joint = 1; joint < segments && edit; ++joint)
        edit =
            slicedAt(edit->mesh, [&](const Vec3& position) { return placeOf(position) - joint; });
    return edit;
}

} // namespace bw
