#include "core/math/EarClipping.h"
#include "core/math/Segment.h"
#include "core/ops/editing/EdgeCuts.h"
#include "core/ops/editing/FaceCutter.h"
#include "core/ops/knife/KnifeTracer.h"

namespace bw {
namespace {

/// Turns the scratches on one face into edges between vertices.
class ScratchedFace {
public:
    ScratchedFace(MeshEditor& editor, EdgeCuts& cuts, FaceId face)
        : m_editor(editor), m_cuts(cuts), m_face(face), m_loop(editor.loop(face)),
          m_plane(editor.points(m_loop))
    {}

    std::vector<EdgeEnds> edgesFor(const std::vector<Scratch>& scratches)
    {
        std::vector<EdgeEnds> edges;
        for (const Scratch& scratch : scratches) {
            Loop run;
            for (const Vec3& stop : stopsOn(scratch, scratches))
                run.push_back(vertexAt(stop));
            for (std::size_t at = 1; at < run.size(); ++at)
                edges.push_back({run[at - 1], run[at]});
        }
        return edges;
    }

private:
    /// Its ends, and the points between at which the others cross it or end on it.
    std::vector<Vec3> stopsOn(const Scratch& scratch, const std::vector<Scratch>& others) const
    {
        const Vec2 a = m_plane.flat(scratch[0]);
        const Vec2 b = m_plane.flat(scratch[1]);
        std::vector<Vec3> stops;
        for (const Scratch& other : others) {
            const Vec2 c = m_plane.flat(other[0]);
            const Vec2 d = m_plane.flat(other[1]);
            if (segmentsCross(a, b, c, d))
                stops.push_back(
                    glm::mix(scratch[0], scratch[1], cross2(c - a, d - c) / cross2(b - a, d - c)));
            for (const Vec3& end : other)
                if (distanceToSegment(m_plane.flat(end), a, b) <= Coincident)
                    stops.push_back(end);
        }
        std::ranges::sort(stops, {},
                          [&](const Vec3& at) { return glm::distance(m_plane.flat(at), a); });
        return stops;
    }

    VertexId vertexAt(const Vec3& point)
    {
        const auto isThere = [&](VertexId vertex) {
            return glm::distance(m_plane.flat(m_editor.point(vertex)), m_plane.flat(point)) <= Snap;
        };
        for (const Loop* known : {&m_loop, &m_inner})
            if (const auto found = std::ranges::find_if(*known, isThere); found != known->end())
                return *found;
        for (const EdgeId edge : m_editor.topology().edgesOfFace(m_face)) {
            const Vec2 from = m_plane.flat(m_editor.point(m_editor.topology().edge(edge)[0]));
            const Vec2 to = m_plane.flat(m_editor.point(m_editor.topology().edge(edge)[1]));
            if (distanceToSegment(m_plane.flat(point), from, to) <= Snap)
                return m_cuts.cut(edge, nearestOnSegment(m_plane.flat(point), from, to));
        }
        return m_inner.emplace_back(m_editor.addVertex(point));
    }

    /// A point this near to a vertex or an edge goes onto it, where it would make a sliver.
    static constexpr double Snap = 1e-5;

    MeshEditor& m_editor;
    EdgeCuts& m_cuts;
    FaceId m_face;
    Loop m_loop;
    PlaneFrame m_plane;
    Loop m_inner;
};

/// Those of `faces` that lie in a flat outline.
std::vector<FaceId> facesInside(const MeshEditor& editor, std::vector<FaceId> faces,
                                const std::vector<Vec3>& outline)
{
    const PlaneFrame plane(outline);
    const auto fence = plane.flat(outline);
    const auto offPlane = [&](const Vec3& at) { return std::abs(plane.heightOf(at)) > KnifeReach; };
    std::vector<std::array<Index, 3>> ears;
    std::erase_if(faces, [&](FaceId face) {
        const auto corners = editor.points(editor.loop(face));
        if (corners.empty() || std::ranges::any_of(corners, offPlane))
            return true;
        clipEars(PlaneFrame(corners).flat(corners), ears);
        const Vec3 within = (corners[ears[0][0]] + corners[ears[0][1]] + corners[ears[0][2]]) / 3.0;
        return !encloses(fence, plane.flat(within));
    });
    return faces;
}

} // namespace

Result<MeshEdit> knife(const Mesh& mesh, const Mat4& toWorld, const KnifePath& path)
{
    if (path.points.size() < 2 || path.points.size() > MaxKnifePoints)
        return failure("The knife takes from 2 to %1 points, and was given %2.", MaxKnifePoints,
                       path.points.size());
    MeshEditor editor(mesh, toWorld);
    const KnifeTracer tracer(editor, path);
    EdgeCuts cuts(editor);
    IdMap<std::vector<EdgeEnds>> edges;
    for (const FaceId face : tracer.scratches().ids())
        edges[face] = ScratchedFace(editor, cuts, face).edgesFor(tracer.scratches().at(face));
    cuts.apply();

    std::vector<FaceId> faces = tracer.nearbyFaces();
    std::vector<EdgeEnds> made;
    for (const FaceId face : edges.ids())
        if (auto pieces = cutFace(editor, editor.loop(face), edges.at(face)); pieces.size() > 1) {
            editor.splitFace(face, std::move(pieces), faces);
            made.insert(made.end(), edges.at(face).begin(), edges.at(face).end());
        }
    if (made.empty())
        return failure("The path divides no face. Draw it from one edge to another, or close it.");
    if (path.closed && warpOf(tracer.points()) <= KnifeReach)
        if (const auto inside = facesInside(editor, faces, tracer.points()); !inside.empty())
            return editor.finishWithFaces(inside);
    return editor.finishWithEdges(made);
}

} // namespace bw
