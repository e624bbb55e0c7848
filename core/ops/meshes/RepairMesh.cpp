#include "core/math/Box.h"
#include "core/ops/FaceOps.h"
#include "core/ops/MeshOps.h"
#include "core/ops/VertexOps.h"
#include "core/ops/editing/EdgeCuts.h"
#include "core/ops/editing/VertexMerge.h"

#include <set>

namespace bw {
namespace {

/// Whether all corners lie on one line.
bool isSliver(const std::vector<Vec3>& points)
{
    const Vec3 far = std::ranges::max(
        points, {}, [&](const Vec3& point) { return glm::distance(point, points[0]); });
    return std::ranges::all_of(points, [&](const Vec3& point) {
        return glm::length(glm::cross(point - points[0], unit(far - points[0]))) < Coincident;
    });
}

/// Puts a sliver's corners on those of its sides that pass them, so that its neighbours meet.
void zipAcross(MeshEditor& editor, EdgeCuts& cuts, FaceId sliver)
{
    for (const EdgeId edge : editor.topology().edgesOfFace(sliver)) {
        const auto [from, to] = editor.topology().edge(edge);
        for (const VertexId corner : editor.mesh().loop(sliver))
            if (const double along =
                    nearestOnSegment(editor.point(corner), editor.point(from), editor.point(to));
                along > 0 && along < 1 && corner != from && corner != to)
                cuts.insert(edge, corner);
    }
}

/// Of slivers that share an edge, it takes only one.
Result<MeshEdit> removeSlivers(const Mesh& mesh, const Mat4& toWorld)
{
    MeshEditor editor(mesh, toWorld);
    EdgeCuts cuts(editor);
    IdList sides;
    std::vector<FaceId> slivers;
    for (FaceId face = 0; face < mesh.faceCount(); ++face) {
        const auto edges = editor.topology().edgesOfFace(face);
        if (!isSliver(editor.points(editor.loop(face))) ||
            std::ranges::any_of(edges, [&](EdgeId edge) { return sides.contains(edge); }))
            continue;
        for (const EdgeId edge : edges)
            sides.add(edge);
        zipAcross(editor, cuts, face);
        slivers.push_back(face);
    }
    cuts.apply();
    for (const FaceId face : slivers)
        editor.removeFace(face);
    return editor.finishWithFaces({});
}

Result<MeshEdit> removeDoubledFaces(const Mesh& mesh)
{
    MeshEditor editor(mesh);
    std::set<Loop> seen;
    for (FaceId face = 0; face < mesh.faceCount(); ++face)
        if (editor.faceAcross(face, editor.topology().edgesOfFace(face)[0]) == NoIndex &&
            !seen.insert(fromLowestVertex(editor.loop(face))).second)
            editor.removeFace(face);
    return editor.finishWithFaces({});
}

/// Connected faces, sorted by whether they agree with the first of them.
struct Shell {
    std::array<std::vector<FaceId>, 2> faces;
    bool closed = true;
    /// Three times the volume, as it would be if all agreed with the first.
    double volume = 0;
    Box bounds;
};

Shell shellFrom(const MeshEditor& editor, FaceId seed, std::vector<bool>& seen)
{
    Shell shell;
    const Vec3 apex = editor.point(editor.mesh().loop(seed)[0]);
    seen[seed] = true;
    for (std::vector<std::pair<FaceId, bool>> open{{seed, false}}; !open.empty();) {
        const auto [face, against] = open.back();
        open.pop_back();
        shell.faces[against ? 1 : 0].push_back(face);
        const Vec3 corner = editor.point(editor.mesh().loop(face)[0]);
        shell.volume += glm::dot(editor.areaVector(face), corner - apex) * (against ? -1 : 1);
        for (const EdgeId edge : editor.topology().edgesOfFace(face)) {
            shell.bounds.add(editor.point(editor.endsIn(face, edge)[0]));
            const auto faces = editor.topology().facesOfEdge(edge);
            shell.closed = shell.closed && faces.size() == 2;
            if (const FaceId other = faces[faces[0] == face ? faces.size() - 1 : 0];
                faces.size() == 2 && !seen[other]) {
                seen[other] = true;
                open.emplace_back(other, against != (editor.faceAcross(face, edge) == NoIndex));
            }
        }
    }
    return shell;
}

/// Whether a shell lies within one of the largest, as the inside of a hollow solid does.
bool mayBeCavity(const std::vector<Shell>& largestFirst, std::size_t at)
{
    const auto around = [&](const Shell& outer) {
        Box both = outer.bounds;
        both.add(largestFirst[at].bounds);
        return outer.closed && both == outer.bounds;
    };
    return std::ranges::any_of(std::span(largestFirst).first(std::min<std::size_t>(at, 256)),
                               around);
}

std::vector<FaceId> facesToFlip(const Mesh& mesh)
{
    const MeshEditor editor(mesh);
    std::vector<Shell> shells;
    std::vector<bool> seen(mesh.faceCount());
    for (FaceId face = 0; face < mesh.faceCount(); ++face)
        if (!seen[face])
            shells.push_back(shellFrom(editor, face, seen));
    std::ranges::stable_sort(shells, {},
                             [](const Shell& shell) { return -std::abs(shell.volume); });

    std::vector<FaceId> flipped;
    for (std::size_t at = 0; at < shells.size(); ++at) {
        const Shell& shell = shells[at];
        const bool byVolume = shell.closed && !mayBeCavity(shells, at);
        const bool firstIsRight =
            byVolume ? shell.volume >= 0 : shell.faces[0].size() >= shell.faces[1].size();
        const auto& wrong = shell.faces[firstIsRight ? 1 : 0];
        flipped.insert(flipped.end(), wrong.begin(), wrong.end());
    }
    sortIds(flipped);
    return flipped;
}

} // namespace

Result<Repair> repairMesh(const Mesh& mesh, const Mat4& toWorld, double distance)
{
    auto edit = weldByDistance(mesh, toWorld, idsUpTo(mesh.vertexCount()), distance);
    if (!edit)
        return edit.error();
    Repair repair{edit->mesh, mesh.vertexCount() - edit->mesh.vertexCount()};
    // Steps that move no vertex cannot fail.
    repair.mesh = removeDoubledFaces(repair.mesh)->mesh;
    for (int round = 0; round < 16; ++round) {
        const Stamp old = repair.mesh.stamp();
        repair.mesh = removeSlivers(repair.mesh, toWorld)->mesh;
        if (repair.mesh.stamp() == old)
            break;
    }
    repair.removedFaces = mesh.faceCount() - std::min(mesh.faceCount(), repair.mesh.faceCount());
    const auto wrong = facesToFlip(repair.mesh);
    repair.flippedFaces = static_cast<Index>(wrong.size());
    repair.mesh = flipFaces(repair.mesh, wrong)->mesh;
    return repair;
}

} // namespace bw
