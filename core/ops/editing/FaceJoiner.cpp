#include "core/ops/editing/FaceJoiner.h"

#include <deque>

namespace bw {
namespace {

/// Grows one face over its neighbours, taking only those that leave its outline a simple loop.
class GrowingFace {
public:
    GrowingFace(const MeshEditor& editor, FaceId seed)
    {
        const Loop loop = editor.loop(seed);
        for (std::size_t at = 0; at < loop.size(); ++at)
            m_next[loop[at]] = loop[after(at, loop.size())];
        m_simple = m_next.size() == loop.size();
        m_start = loop[0];
    }

    bool absorb(const Loop& loop)
    {
        std::size_t sharedCorners = 0;
        std::size_t sharedSides = 0;
        for (std::size_t at = 0; at < loop.size(); ++at) {
            sharedCorners += m_next.count(loop[at]);
            sharedSides += shares(loop, at) ? 1 : 0;
        }
        if (!m_simple || sharedSides == 0 || sharedCorners != sharedSides + 1 ||
            simpleLoops(loop) != std::vector<Loop>{loop})
            return false;
        std::vector<EdgeEnds> fresh;
        for (std::size_t at = 0; at < loop.size(); ++at)
            if (!shares(loop, at))
                fresh.push_back({loop[at], loop[after(at, loop.size())]});
        if (m_next.size() + fresh.size() < sharedSides + 3)
            return false;
        for (std::size_t at = 0; at < loop.size(); ++at)
            if (shares(loop, at))
                m_next.erase(loop[after(at, loop.size())]);
        for (const auto& [from, to] : fresh)
            m_next[from] = to;
        m_start = fresh[0][0];
        return true;
    }

    Loop outline() const
    {
        Loop loop{m_start};
        while (loop.size() < m_next.size())
            loop.push_back(m_next.at(loop.back()));
        return loop;
    }

private:
    bool shares(const Loop& loop, std::size_t side) const
    {
        const auto found = m_next.find(loop[after(side, loop.size())]);
        return found != m_next.end() && found->second == loop[side];
    }

    std::unordered_map<VertexId, VertexId> m_next;
    VertexId m_start = NoIndex;
    bool m_simple = true;
};

/// False if no neighbour could join.
bool growFrom(MeshEditor& editor, FaceId seed, const IdList& edges, IdList& taken,
              IdMap<std::uint8_t>& queued)
{
    std::deque<FaceId> queue;
    const auto offerNeighbours = [&](FaceId face) {
        for (const EdgeId edge : editor.topology().edgesOfFace(face)) {
            const FaceId other = edges.contains(edge) ? editor.faceAcross(face, edge) : NoIndex;
            if (other != NoIndex && !taken.contains(other) && std::exchange(queued[other], 1) == 0)
                queue.push_back(other);
        }
    };
    GrowingFace growing(editor, seed);
    bool grown = false;
    for (offerNeighbours(seed); !queue.empty(); queue.pop_front()) {
        const FaceId face = queue.front();
        queued[face] = 0;
        if (!growing.absorb(editor.loop(face)))
            continue;
        grown = true;
        taken.add(face);
        editor.removeFace(face);
        offerNeighbours(face);
    }
    if (grown)
        editor.setFace(seed, growing.outline());
    return grown;
}

struct Passage {
    Loop neighbours;
    Index faces = 0;
    bool needed = false;
};

} // namespace

std::vector<FaceId> joinFacesAcross(MeshEditor& editor, const IdList& edges)
{
    IdList taken;
    IdMap<std::uint8_t> queued;
    std::vector<FaceId> joined;
    for (const EdgeId edge : edges.ids())
        for (const FaceId seed : editor.topology().facesOfEdge(edge))
            if (taken.add(seed) && growFrom(editor, seed, edges, taken, queued))
                joined.push_back(seed);
    return joined;
}

void dropPassingVertices(MeshEditor& editor, std::span<const VertexId> vertices,
                         std::span<const FaceId> addedFaces, bool onlyNeedless)
{
    const IdList candidates(vertices);
    auto faces = editor.facesAt(vertices);
    faces.insert(faces.end(), addedFaces.begin(), addedFaces.end());
    sortIds(faces);

    IdMap<Passage> passages;
    for (const FaceId face : faces) {
        const Loop loop = editor.loop(face);
        for (std::size_t at = 0; at < loop.size(); ++at) {
            if (!candidates.contains(loop[at]))
                continue;
            Passage& passage = passages[loop[at]];
            passage.neighbours.push_back(loop[before(at, loop.size())]);
            passage.neighbours.push_back(loop[after(at, loop.size())]);
            passage.needed = passage.needed || loop.size() == 3;
            ++passage.faces;
        }
    }
    IdList dropped;
    for (const VertexId vertex : passages.ids()) {
        Passage& passage = passages[vertex];
        sortIds(passage.neighbours);
        if (passage.needed || passage.neighbours.size() != 2)
            continue;
        if (!onlyNeedless || passage.faces > 1 ||
            sameDirection(editor.direction(passage.neighbours[0], vertex),
                          editor.direction(vertex, passage.neighbours[1])))
            dropped.add(vertex);
    }
    for (const FaceId face : faces)
        if (Loop loop = editor.loop(face);
            std::erase_if(loop, [&](VertexId vertex) { return dropped.contains(vertex); }) > 0)
            editor.setFace(face, std::move(loop));
}

} // namespace bw
