#include "core/ops/editing/VertexMerge.h"

#include <map>
#include <set>

namespace bw {
namespace {

void mergeLooseEdges(MeshEditor& editor, const IdMap<VertexId>& targets)
{
    std::vector<EdgeEnds> kept;
    std::set<std::uint64_t> seen;
    for (const EdgeEnds& ends : editor.looseEdges()) {
        const VertexId from = targets.valueOr(ends[0], ends[0]);
        const VertexId to = targets.valueOr(ends[1], ends[1]);
        if (from != to && seen.insert(pairKey(std::min(from, to), std::max(from, to))).second)
            kept.push_back({from, to});
    }
    editor.setLooseEdges(std::move(kept));
}

/// A pair that shares no side with a third face is a two-sided card, and stays.
void removeInnerWalls(MeshEditor& editor, const std::vector<FaceId>& faces)
{
    IdMap<Index> uses;
    std::map<Loop, FaceId> unpaired;
    std::vector<std::array<FaceId, 2>> pairs;
    for (const FaceId face : faces) {
        const Loop loop = editor.loop(face);
        for (const VertexId vertex : loop)
            ++uses[vertex];
        if (const auto twin = unpaired.extract(fromLowestVertex(reversed(loop))))
            pairs.push_back({twin.mapped(), face});
        else
            unpaired.emplace(fromLowestVertex(loop), face);
    }
    for (const auto& pair : pairs) {
        const auto shared = [&](VertexId vertex) { return uses.at(vertex) > 2; };
        if (std::ranges::count_if(editor.loop(pair[0]), shared) >= 2)
            for (const FaceId face : pair)
                editor.removeFace(face);
    }
}

} // namespace

Loop fromLowestVertex(Loop loop)
{
    std::rotate(loop.begin(), std::ranges::min_element(loop), loop.end());
    return loop;
}

void mergeVertices(MeshEditor& editor, const IdMap<VertexId>& targets)
{
    IdList involved(targets.ids());
    for (const VertexId vertex : targets.ids()) {
        involved.add(targets.at(vertex));
        editor.releaseVertex(vertex);
    }
    std::vector<FaceId> faces;
    for (const FaceId face : editor.facesAt(involved.ids())) {
        Loop loop = editor.loop(face);
        for (VertexId& vertex : loop)
            vertex = targets.valueOr(vertex, vertex);
        editor.splitFace(face, simpleLoops(loop), faces);
    }
    removeInnerWalls(editor, faces);
    mergeLooseEdges(editor, targets);
}

} // namespace bw
