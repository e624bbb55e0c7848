#include "core/ops/EdgeOps.h"
#include "core/ops/edges/BevelCorner.h"

namespace bw {
namespace {

/// The profile at each end of an edge.
using StripEnds = std::array<Loop, 2>;

void addStrip(MeshEditor& editor, const StripEnds& ends, FaceId like, std::vector<FaceId>& made)
{
    const auto& [near, far] = ends;
    const std::size_t segments = near.size() - 1;
    for (std::size_t at = 0; at < segments; ++at)
        made.push_back(editor.addFace(
            {near[at + 1], near[at], far[segments - at], far[segments - at - 1]}, like));
}

} // namespace

Result<MeshEdit> bevelEdges(const Mesh& mesh, const Mat4& toWorld, Ids edges, double width,
                            Index segments)
{
    MeshEditor editor(mesh, toWorld);
    const Topology& topology = editor.topology();
    IdList bevelled;
    IdList vertices;
    for (const EdgeId edge : edges)
        if (topology.facesOfEdge(edge).size() > 1) {
            bevelled.add(edge);
            vertices.add(topology.edge(edge)[0]);
            vertices.add(topology.edge(edge)[1]);
        }
    if (bevelled.empty())
        return failure("Only an edge between two faces can be bevelled. Select one that is no "
                       "border.");
    const double atCorners = std::max(bevelled.size() - 1.0 * vertices.size(), 0.0) * 2;
    if (auto room = checkRoomFor(mesh, (bevelled.size() + atCorners * segments) * segments); !room)
        return room.error();

    Glide glide(editor);
    CornerCuts corners(editor);
    IdMap<StripEnds> strips;
    std::vector<FaceId> made;
    for (const VertexId vertex : vertices.ids()) {
        const auto spokes = spokesAround(editor, vertex);
        if (spokes.empty())
            return failure("The faces at vertex %1 do not form one surface, so it cannot be "
                           "bevelled. The mesh check shows such places.",
                           vertex);
        BevelCorner corner(editor, glide, vertex, spokes, bevelled, segments);
        corner.close(corners, made);
        for (const BevelCorner::Arm& arm : corner.arms())
            if (arm.bevelled)
                strips[arm.edge][topology.edge(arm.edge)[0] == vertex ? 0 : 1] = arm.end;
    }
    for (const EdgeId edge : bevelled.ids())
        addStrip(editor, strips.at(edge), editor.anyFaceOn(edge), made);
    if (auto fitted = corners.apply(glide, width); !fitted)
        return fitted.error();
    return editor.finishWithFaces(made);
}

} // namespace bw
