#include "core/ops/editing/Tube.h"

namespace bw {
namespace {

/// A chain's points, measured from their mean so that only shape and turn decide the pairing.
std::vector<Vec3> centredPoints(const MeshEditor& editor, const Chain& chain)
{
    auto points = editor.points(chain.vertices);
    const Vec3 centre = meanOf(points);
    for (Vec3& point : points)
        point -= centre;
    return points;
}

struct Pairing {
    /// The vertex of the second chain that goes with the start of the first.
    std::size_t start = 0;
    double twist = Infinity;
};

Pairing bestPairing(const MeshEditor& editor, const Chain& first, const Chain& second)
{
    const auto ours = centredPoints(editor, first);
    const auto theirs = centredPoints(editor, second);
    const std::size_t samples = std::min<std::size_t>(ours.size(), 16);
    Pairing best;
    for (std::size_t start = 0; start < (second.closed() ? theirs.size() : 1); ++start) {
        double twist = 0;
        for (std::size_t sample = 0; sample < samples; ++sample) {
            const std::size_t at = sample * ours.size() / samples;
            const std::size_t across = (2 * at * second.links.size() / first.links.size() + 1) / 2;
            const Vec3 gap = ours[at] - theirs[(start + across) % theirs.size()];
            twist += glm::dot(gap, gap);
        }
        if (twist < best.twist)
            best = {start, twist};
    }
    return best;
}

/// Makes `second` run alongside `first`, and returns the vertex at which it starts.
std::size_t align(const MeshEditor& editor, const Chain& first, Chain& second)
{
    const Pairing asGiven = bestPairing(editor, first, second);
    second.reverse();
    const Pairing opposed = bestPairing(editor, first, second);
    // Faces leave no choice to a closed chain. For the rest, a twist is worse than a flipped face.
    if ((second.closed() && second.directed()) || opposed.twist <= asGiven.twist)
        return opposed.start;
    second.reverse();
    return asGiven.start;
}

std::vector<FaceId> span(MeshEditor& editor, const Chain& first, const Chain& second,
                         std::size_t start)
{
    // The chain with more links takes a step for each face, and the other only now and then.
    const std::size_t steps = std::max(first.links.size(), second.links.size());
    const auto placeAt = [&](const Chain& chain, std::size_t step) {
        return (2 * step * chain.links.size() / steps + 1) / 2;
    };
    const auto ours = [&](std::size_t step) {
        return first.vertices[placeAt(first, step) % first.vertices.size()];
    };
    const auto theirs = [&](std::size_t step) {
        return second.vertices[(start + placeAt(second, step)) % second.vertices.size()];
    };
    std::vector<FaceId> made;
    made.reserve(steps);
    for (std::size_t step = 0; step < steps; ++step)
        made.push_back(editor.addFace({ours(step), ours(step + 1), theirs(step + 1), theirs(step)},
                                      first.links[placeAt(first, step) % first.links.size()].face));
    return made;
}

} // namespace

Result<MeshEdit> bridgeChains(MeshEditor& editor, std::vector<Chain> chains)
{
    if (chains.size() != 2)
        return failure("A bridge needs two borders, and the selection has %1. Select two groups of "
                       "faces, or two runs of border edges.",
                       chains.size());
    if (chains[0].closed() != chains[1].closed())
        return failure("One border is a closed loop and the other is not. Select both whole, or a "
                       "part of each.");
    const IdList taken(chains[0].vertices);
    if (std::ranges::any_of(chains[1].vertices, [&](VertexId at) { return taken.contains(at); }))
        return failure("The two borders touch. Select two that share no vertex.");
    const std::size_t start = align(editor, chains[0], chains[1]);
    return editor.finishWithFaces(span(editor, chains[0], chains[1], start));
}

} // namespace bw
