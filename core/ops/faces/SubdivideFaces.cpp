#include "core/mesh/Triangulation.h"
#include "core/ops/FaceOps.h"
#include "core/ops/editing/EdgeCuts.h"

namespace bw {
namespace {

/// Whether all of the polygon can be seen from the mean of its corners.
bool isStarShaped(const std::vector<Vec3>& points)
{
    const Vec3 centre = meanOf(points);
    const Vec3 normal = areaVectorOf(points);
    for (std::size_t at = 0; at < points.size(); ++at)
        if (glm::dot(glm::cross(points[at] - centre, points[after(at, points.size())] - centre),
                     normal) <= 0)
            return false;
    return true;
}

/// For a face whose every second vertex is the middle of a side.
std::vector<Loop> quadsRoundCentre(MeshEditor& editor, const Loop& loop)
{
    const VertexId centre = editor.addVertex(meanOf(editor.points(loop)));
    std::vector<Loop> quads;
    for (std::size_t at = 0; at < loop.size(); at += 2)
        quads.push_back({loop[before(at, loop.size())], loop[at], loop[at + 1], centre});
    return quads;
}

Loop evenRun(MeshEditor& editor, VertexId from, VertexId to, std::size_t steps)
{
    Loop run{from};
    for (std::size_t step = 1; step < steps; ++step)
        run.push_back(editor.addVertexBetween(
            from, to, static_cast<double>(step) / static_cast<double>(steps)));
    run.push_back(to);
    return run;
}

void addTriangleGrid(MeshEditor& editor, const std::array<Loop, 3>& sides, std::vector<Loop>& out)
{
    const std::size_t steps = sides[0].size() - 1;
    Loop below = sides[0];
    for (std::size_t row = 1; row <= steps; ++row) {
        Loop above = evenRun(editor, sides[2][steps - row], sides[1][row], steps - row);
        for (std::size_t at = 0; at + 1 < below.size(); ++at) {
            out.push_back({below[at], below[at + 1], above[at]});
            if (at > 0)
                out.push_back({below[at], above[at], above[at - 1]});
        }
        below = std::move(above);
    }
}

std::vector<Loop> triangleGrids(MeshEditor& editor, const EdgeCuts& cuts, FaceId face, Index steps)
{
    const FaceLoop loop = editor.mesh().loop(face);
    std::unordered_map<std::uint64_t, Loop> diagonals;
    const auto runBetween = [&](Index from, Index to) {
        if (to == after(from, loop.size()))
            return cuts.sideRun(face, from);
        if (const auto found = diagonals.find(pairKey(to, from)); found != diagonals.end())
            return reversed(found->second);
        return diagonals[pairKey(from, to)] = evenRun(editor, loop[from], loop[to], steps);
    };
    std::vector<CornerTriangle> triangles;
    triangulateFace(editor.mesh(), face, triangles);
    std::vector<Loop> pieces;
    for (const auto& [a, b, c] : triangles)
        addTriangleGrid(editor, {runBetween(a, b), runBetween(b, c), runBetween(c, a)}, pieces);
    return pieces;
}

std::vector<Loop> subdivided(MeshEditor& editor, const EdgeCuts& cuts, FaceId face, Index count)
{
    const FaceLoop loop = editor.mesh().loop(face);
    const auto points = editor.points(Loop(loop.begin(), loop.end()));
    if (loop.size() == 4 && isConvex(points))
        return quadGrid(editor, {cuts.sideRun(face, 0), cuts.sideRun(face, 1),
                                 cuts.sideRun(face, 2), cuts.sideRun(face, 3)});
    if (loop.size() > 3 && count == 1 && isStarShaped(points))
        return quadsRoundCentre(editor, editor.loop(face));
    return triangleGrids(editor, cuts, face, count + 1);
}

} // namespace

Result<MeshEdit> subdivideFaces(const Mesh& mesh, Ids faces, Index cuts)
{
    double added = 0;
    for (const FaceId face : faces) {
        const Index corners = mesh.loop(face).size();
        added += (corners == 4 ? 1 : corners - 2) * (cuts + 1.0) * (cuts + 1.0) - 1;
    }
    if (auto room = checkRoomFor(mesh, added); !room)
        return room.error();

    MeshEditor editor(mesh);
    EdgeCuts edgeCuts(editor);
    for (const FaceId face : faces)
        for (const EdgeId edge : editor.topology().edgesOfFace(face))
            edgeCuts.cutEvenly(edge, cuts);
    edgeCuts.apply();
    std::vector<FaceId> made;
    for (const FaceId face : faces)
        editor.splitFace(face, subdivided(editor, edgeCuts, face, cuts), made);
    return editor.finishWithFaces(made);
}

} // namespace bw
