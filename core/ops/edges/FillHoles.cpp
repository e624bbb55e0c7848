#include "core/ops/EdgeOps.h"
#include "core/ops/editing/Chains.h"
#include "core/ops/editing/FaceCutter.h"

namespace bw {
namespace {

/// Nested borders are looked for among this many at most, since each is tried against each.
constexpr std::size_t MaxNestedBorders = 256;

/// The edges, and the rest of each border that they lie on.
std::vector<EdgeId> wholeBorders(const Topology& topology, Ids edges)
{
    IdList found(edges);
    for (Index done = 0; done < found.size(); ++done) {
        const EdgeId edge = found.ids()[done];
        if (topology.facesOfEdge(edge).size() == 1)
            for (const VertexId end : topology.edge(edge))
                for (const EdgeId next : topology.edgesAtVertex(end))
                    if (topology.facesOfEdge(next).size() == 1)
                        found.add(next);
    }
    return found.ids();
}

struct Hole {
    Chain chain;
    std::vector<Vec3> points;
    Vec3 area;
    bool island = false;
};

bool liesInside(const Hole& inner, const Hole& outer)
{
    if (glm::dot(unit(inner.area), unit(outer.area)) > -0.999)
        return false;
    const PlaneFrame plane(outer.points);
    return std::abs(plane.heightOf(inner.points[0])) < 1e-4 &&
           encloses(plane.flat(outer.points), plane.flat(inner.points[0]));
}

/// The faces that cover the hole `outer`, but for the smaller holes that are islands in it.
std::vector<Loop> coverOf(const MeshEditor& editor, std::vector<Hole>& holes, std::size_t outer)
{
    std::vector<EdgeEnds> shores;
    std::vector<std::size_t> islands;
    for (std::size_t at = outer + 1; at < holes.size() && holes.size() <= MaxNestedBorders; ++at) {
        if (holes[at].island || !liesInside(holes[at], holes[outer]))
            continue;
        holes[at].island = true;
        islands.push_back(at);
        for (const Link& link : holes[at].chain.links)
            shores.push_back(link.ends);
    }
    if (islands.empty())
        return {holes[outer].chain.vertices};
    auto faces = cutFace(editor, holes[outer].chain.vertices, shores);
    for (const std::size_t at : islands)
        std::erase_if(faces, [&](const Loop& face) {
            return std::ranges::is_permutation(face, holes[at].chain.vertices);
        });
    return faces;
}

} // namespace

Result<MeshEdit> fillHoles(const Mesh& mesh, Ids edges)
{
    MeshEditor editor(mesh);
    std::vector<Hole> holes;
    for (Chain& chain : chainsOf(borderLinks(editor, wholeBorders(editor.topology(), edges))))
        if (chain.closed()) {
            const auto points = editor.points(chain.vertices);
            holes.push_back({std::move(chain), points, areaVectorOf(points)});
        }
    if (holes.empty())
        return failure("No selected edge lies on the border of a hole. The mesh check shows the "
                       "open borders.");
    std::ranges::stable_sort(holes, {}, [](const Hole& hole) { return -glm::length(hole.area); });

    std::vector<FaceId> made;
    IdList used;
    for (std::size_t at = 0; at < holes.size(); ++at) {
        for (const Link& link : holes[at].chain.links)
            used.add(editor.topology().edgeBetween(link.ends[0], link.ends[1]).value_or(0));
        if (!holes[at].island)
            for (Loop& face : coverOf(editor, holes, at))
                made.push_back(editor.addFace(std::move(face), holes[at].chain.links[0].face));
    }
    editor.removeLooseEdges(used);
    return editor.finishWithFaces(made);
}

} // namespace bw
