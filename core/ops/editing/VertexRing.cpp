#include "core/ops/editing/VertexRing.h"

namespace bw {
namespace {

FaceId faceLeaving(const MeshEditor& editor, EdgeId edge, VertexId vertex)
{
    for (const FaceId face : editor.topology().facesOfEdge(edge))
        if (editor.endsIn(face, edge)[0] == vertex)
            return face;
    return NoIndex;
}

} // namespace

std::vector<Spoke> spokesAround(const MeshEditor& editor, VertexId vertex)
{
    const Topology& topology = editor.topology();
    EdgeId start = NoIndex;
    std::size_t count = 0;
    for (const EdgeId edge : topology.edgesAtVertex(vertex)) {
        const auto faces = topology.facesOfEdge(edge);
        if (faces.empty())
            continue;
        if (faces.size() > 1 && editor.faceAcross(faces[0], edge) == NoIndex)
            return {};
        ++count;
        if (start == NoIndex || (faces.size() == 1 && faceLeaving(editor, edge, vertex) != NoIndex))
            start = edge;
    }

    std::vector<Spoke> spokes;
    for (EdgeId edge = start; spokes.size() < count;) {
        const FaceId face = faceLeaving(editor, edge, vertex);
        spokes.push_back({edge, editor.direction(vertex, topology.otherEnd(edge, vertex)), face});
        if (face == NoIndex)
            break;
        const auto sides = topology.edgesOfFace(face);
        edge = sides[before(editor.sideOf(face, edge), sides.size())];
        if (edge == start)
            break;
    }
    return spokes.size() == count ? spokes : std::vector<Spoke>();
}

void CornerCuts::replace(const Spoke& spoke, Loop vertices)
{
    m_faces.add(spoke.face);
    m_corners[m_editor.mesh().firstCorner(spoke.face) + m_editor.sideOf(spoke.face, spoke.edge)] =
        std::move(vertices);
}

Status CornerCuts::apply(Glide& glide, double width)
{
    const Mesh& mesh = m_editor.mesh();
    double room = width;
    for (const FaceId face : m_faces.ids()) {
        Loop loop;
        for (Index corner = mesh.firstCorner(face); corner < mesh.firstCorner(face + 1); ++corner)
            if (m_corners.contains(corner))
                loop.insert(loop.end(), m_corners.at(corner).begin(), m_corners.at(corner).end());
            else
                loop.push_back(mesh.data().corners[corner]);
        m_editor.setFace(face, std::move(loop));
        room = std::min(room, glide.roomIn(face, width));
    }
    if (room < Coincident)
        return failure("There is no room for a bevel. Ask for a width above zero, and weld any "
                       "vertices that nearly touch.");
    m_editor.noteClamp(width, room);
    glide.advanceAll(room);
    return {};
}

} // namespace bw
