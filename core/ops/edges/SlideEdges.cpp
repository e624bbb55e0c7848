#include "core/ops/EdgeOps.h"
#include "core/ops/editing/Chains.h"
#include "core/ops/editing/CornerUvs.h"

namespace bw {
namespace {

/// For each vertex of the chain, the way to the far end of its edge on the left. Zero if it has
/// none.
std::vector<Vec3> leftRails(const MeshEditor& editor, const Chain& chain, const IdList& sliding)
{
    const std::size_t count = chain.vertices.size();
    std::vector<Vec3> rails(count, Vec3(0));
    const auto addRail = [&](std::size_t at, VertexId end) {
        const Vec3 rail = editor.point(end) - editor.point(chain.vertices[at]);
        if (!sliding.contains(end))
            rails[at] = rails[at] == Vec3(0) ? rail : (rails[at] + rail) / 2.0;
    };
    for (std::size_t at = 0; at < chain.links.size(); ++at) {
        const Index next = after(at, count);
        const EdgeId edge =
            editor.topology().edgeBetween(chain.vertices[at], chain.vertices[next]).value_or(0);
        for (const FaceId face : editor.topology().facesOfEdge(edge)) {
            const FaceLoop loop = editor.mesh().loop(face);
            const Index side = editor.sideOf(face, edge);
            if (loop[side] != chain.vertices[at])
                continue;
            addRail(at, loop[before(side, loop.size())]);
            addRail(next, loop[(side + 2) % loop.size()]);
        }
    }
    return rails;
}

/// Positive if the left of the chain is the side that `direction` points to.
double leftness(const std::vector<Vec3>& left, const std::vector<Vec3>& right,
                const Vec3& direction)
{
    Vec3 sum(0);
    for (const Vec3& rail : left)
        sum += unit(rail);
    for (const Vec3& rail : right)
        sum -= unit(rail);
    // The rails of a loop round a flat area cancel out, and then its first vertex decides.
    return glm::dot(glm::length(sum) > 1e-6 ? sum : unit(left[0]) - unit(right[0]), direction);
}

/// The way to the left of the chain at its vertex nearest to a point of the world.
Vec3 leftwardNear(const MeshEditor& editor, const Chain& chain, const std::vector<Vec3>& left,
                  const std::vector<Vec3>& right, const Vec3& point)
{
    const auto nearest = std::ranges::min_element(chain.vertices, {}, [&](VertexId vertex) {
        return glm::distance(editor.point(vertex), editor.pointFromWorld(point));
    });
    const auto place = static_cast<std::size_t>(nearest - chain.vertices.begin());
    const std::size_t count = chain.vertices.size();
    return unit(left[place]) -
           unit(right[chain.closed() ? (count - place) % count : count - 1 - place]);
}

} // namespace

Result<MeshEdit> slideEdges(const Mesh& mesh, const Mat4& toWorld, Ids edges, double distance,
                            const Vec3& direction, const std::optional<Vec3>& at)
{
    MeshEditor editor(mesh, toWorld);
    IdList sliding;
    std::vector<Link> links;
    std::vector<EdgeEnds> ends;
    for (const EdgeId edge : edges) {
        ends.push_back(editor.topology().edge(edge));
        links.push_back({ends.back()});
        sliding.add(ends.back()[0]);
        sliding.add(ends.back()[1]);
    }

    IdMap<Vec3> rails;
    for (const Chain& chain : chainsOf(std::move(links))) {
        Chain back = chain;
        back.reverse();
        const auto left = leftRails(editor, chain, sliding);
        const auto right = leftRails(editor, back, sliding);
        const Vec3 way = editor.vectorFromWorld(direction);
        const double lean = at ? glm::dot(leftwardNear(editor, chain, left, right, *at), way)
                               : leftness(left, right, way);
        const bool toLeft = (lean >= 0) == (distance > 0);
        for (std::size_t place = 0; place < left.size(); ++place)
            if (const Vec3& rail = (toLeft ? left : right)[place]; rail != Vec3(0))
                rails[(toLeft ? chain : back).vertices[place]] = rail;
    }
    if (rails.empty())
        return failure("There is no edge to slide along on that side. Slide the other way, or "
                       "select fewer edges.");

    double room = std::abs(distance);
    for (const VertexId vertex : rails.ids())
        room = std::min(room, ClampShare * glm::length(rails.at(vertex)));
    editor.noteClamp(distance, std::copysign(room, distance));
    for (const VertexId vertex : rails.ids())
        editor.moveVertexBy(vertex, room * unit(rails.at(vertex)));
    auto edit = editor.finishWithEdges(ends);
    if (edit)
        edit->mesh = withPictureInPlace(mesh, edit->mesh, rails.ids());
    return edit;
}

} // namespace bw
