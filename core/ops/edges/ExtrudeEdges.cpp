#include "core/ops/EdgeOps.h"
#include "core/ops/editing/Chains.h"

namespace bw {
namespace {

/// Square to the link and away from its face.
Vec3 onwardFrom(const MeshEditor& editor, const Link& link)
{
    return unit(glm::cross(editor.normal(link.face), editor.direction(link.ends[0], link.ends[1])));
}

/// `offsetAt(arriving, leaving)` gives the offset of the vertex between two links.
template <class OffsetAt>
Result<MeshEdit> growBorders(MeshEditor& editor, Ids edges, OffsetAt offsetAt)
{
    const auto chains = chainsOf(borderLinks(editor, edges));
    if (chains.empty())
        return failure("Only a border or a loose edge can be extruded. Select one, or extrude a "
                       "face.");
    std::vector<EdgeEnds> made;
    for (const Chain& chain : chains) {
        const std::size_t count = chain.vertices.size();
        Loop grown;
        for (std::size_t at = 0; at < count; ++at) {
            const Link& arriving = chain.links[at == 0 && !chain.closed() ? 0 : before(at, count)];
            const Link& leaving = chain.links[std::min(at, chain.links.size() - 1)];
            grown.push_back(
                editor.addVertexBeside(chain.vertices[at], offsetAt(arriving, leaving)));
        }
        for (std::size_t at = 0; at < chain.links.size(); ++at) {
            const Index next = after(at, count);
            editor.addFace({chain.vertices[at], chain.vertices[next], grown[next], grown[at]},
                           chain.links[at].face);
            made.push_back({grown[at], grown[next]});
        }
    }
    editor.removeLooseEdges(IdList(edges));
    return editor.finishWithEdges(made);
}

} // namespace

Result<MeshEdit> extrudeEdges(const Mesh& mesh, const Mat4& toWorld, Ids edges, double distance)
{
    MeshEditor editor(mesh, toWorld);
    if (std::ranges::any_of(edges, [&](EdgeId edge) { return editor.anyFaceOn(edge) == NoIndex; }))
        return failure("A loose edge has no face to go on from. Give the offset to extrude it by.");
    return growBorders(editor, edges, [&](const Link& arriving, const Link& leaving) {
        return distance * mitre(onwardFrom(editor, arriving), onwardFrom(editor, leaving));
    });
}

Result<MeshEdit> extrudeEdgesBy(const Mesh& mesh, const Mat4& toWorld, Ids edges,
                                const Vec3& offset)
{
    MeshEditor editor(mesh, toWorld);
    return growBorders(editor, edges,
                       [&](const Link&, const Link&) { return editor.vectorFromWorld(offset); });
}

} // namespace bw
