#include "core/ops/EdgeOps.h"
#include "core/ops/editing/EdgeCuts.h"

namespace bw {
namespace {

/// The edges across strips of quads, each with its end on the same side of the strip.
class Rungs {
public:
    explicit Rungs(const MeshEditor& editor) : m_editor(editor) {}

    const std::vector<EdgeId>& edges() const { return m_starts.ids(); }
    VertexId startOf(EdgeId edge) const { return m_starts.at(edge); }

    /// Adds the strip through `seed`, and calls `visit(face, edge, opposite)` for each quad on it.
    template <class Visit>
    void addStrip(EdgeId seed, Visit visit)
    {
        if (m_starts.contains(seed))
            return;
        const Topology& topology = m_editor.topology();
        std::size_t done = edges().size();
        for (m_starts[seed] = topology.edge(seed)[0]; done < edges().size(); ++done) {
            const EdgeId edge = edges()[done];
            for (const FaceId face : topology.facesOfEdge(edge))
                if (m_editor.mesh().loop(face).size() == 4 && !m_editor.mesh().faceHidden(face))
                    if (const EdgeId opposite = cross(face, edge); opposite > edge)
                        visit(face, edge, opposite);
        }
    }

private:
    EdgeId cross(FaceId quad, EdgeId edge)
    {
        const FaceLoop loop = m_editor.mesh().loop(quad);
        const Index side = m_editor.sideOf(quad, edge);
        const EdgeId opposite = m_editor.topology().edgesOfFace(quad)[(side + 2) % 4];
        if (!m_starts.contains(opposite)) {
            const VertexId start = loop[(side + (loop[side] == startOf(edge) ? 3 : 2)) % 4];
            m_starts[opposite] = start;
        }
        return opposite;
    }

    const MeshEditor& m_editor;
    IdMap<VertexId> m_starts;
};

/// Splits a quad whose opposite sides are cut alike.
void splitQuad(MeshEditor& editor, const EdgeCuts& cuts, FaceId face, std::vector<EdgeEnds>& made)
{
    const std::array sides{cuts.sideRun(face, 0), cuts.sideRun(face, 1), cuts.sideRun(face, 2),
                           cuts.sideRun(face, 3)};
    std::vector<FaceId> pieces;
    editor.splitFace(face, quadGrid(editor, sides, &made), pieces);
}

} // namespace

Result<MeshEdit> loopCut(const Mesh& mesh, Ids edges, Index cuts, double slide)
{
    MeshEditor editor(mesh);
    const Topology& topology = editor.topology();
    Rungs rungs(editor);
    IdList quads;
    double crossings = 0;
    for (const EdgeId edge : edges)
        rungs.addStrip(edge, [&](FaceId quad, EdgeId, EdgeId) {
            ++crossings;
            quads.add(quad);
        });
    if (quads.empty())
        return failure("A loop cut runs across quads, and no selected edge lies on one. Use the "
                       "knife, or connect two edges.");
    // A quad in which two strips cross takes the square of the cuts.
    if (auto room = checkRoomFor(mesh, (crossings + (crossings - quads.size()) * cuts) * cuts);
        !room)
        return room.error();

    EdgeCuts edgeCuts(editor);
    for (const EdgeId edge : rungs.edges())
        edgeCuts.cutEvenly(edge, cuts,
                           topology.edge(edge)[0] == rungs.startOf(edge) ? slide : -slide);
    std::vector<EdgeEnds> made;
    edgeCuts.apply();
    for (const FaceId face : quads.ids())
        splitQuad(editor, edgeCuts, face, made);
    return editor.finishWithEdges(made);
}

std::vector<std::array<Vec3, 2>> loopCutLines(const Mesh& mesh, EdgeId edge, Index cuts,
                                              double slide)
{
    const MeshEditor editor(mesh);
    Rungs rungs(editor);
    const auto pointOn = [&](EdgeId rung, Index cut) {
        const VertexId start = rungs.startOf(rung);
        return glm::mix(mesh.position(start),
                        mesh.position(editor.topology().otherEnd(rung, start)),
                        evenPlace(cut, cuts, slide));
    };
    std::vector<std::array<Vec3, 2>> lines;
    rungs.addStrip(edge, [&](FaceId, EdgeId from, EdgeId to) {
        for (Index cut = 0; cut < cuts; ++cut)
            lines.push_back({pointOn(from, cut), pointOn(to, cut)});
    });
    return lines;
}

} // namespace bw
