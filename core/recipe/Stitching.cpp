#include "core/recipe/Stitching.h"

#include "core/ops/editing/FaceAttributes.h"
#include "core/recipe/Evaluate.h"

#include <QHashFunctions>

#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace bw {
namespace {

/// The same for points that differ only by rounding.
Digest placeKeyOf(const Vec3& position)
{
    // The offset keeps round numbers away from the borders of the cells.
    const glm::vec<3, std::int64_t> cell(glm::floor(position * 1e7 + 0.37));
    return qHashMulti(0, qHash(cell.x), qHash(cell.y), qHash(cell.z));
}

/// The same whichever corner comes first.
Digest faceKeyOf(const Mesh& mesh, FaceId face)
{
    const FaceLoop loop = mesh.loop(face);
    Digest key = 0;
    for (Index at = 0; at < loop.size(); ++at)
        key += qHash(3 * placeKeyOf(mesh.position(loop[at])) +
                     placeKeyOf(mesh.position(loop[(at + 1) % loop.size()])));
    return key;
}

quint64 sideKeyOf(VertexId from, VertexId to)
{
    return quint64{from} << 32U | to;
}

template <class Item, Index ChunkBits>
void setIfOther(SharedArray<Item, ChunkBits>& array, Index at, const Item& item)
{
    if (array[at] != item)
        array.set(at, item);
}

} // namespace

class Stitching::Replacement {
public:
    Replacement(const Stitching& old, std::span<const Piece> pieces)
        : m_old(old.m_mesh), m_pieces(pieces), m_data(old.m_mesh.data()), m_origins(old.m_origins),
          m_former(pieces.size()), m_ids(pieces.size())
    {}

    std::optional<Stitching> run() &&
    {
        removeFaces();
        sortOutVertices();
        // First, so that a face which has only moved finds its own vertices free.
        for (const bool inherited : {true, false})
            for (std::size_t piece = 0; piece < m_pieces.size(); ++piece)
                numberVertices(piece, inherited);
        for (const bool inPlace : {true, false})
            for (std::size_t piece = 0; piece < m_pieces.size(); ++piece)
                writeFaces(piece, inPlace);
        if (m_balance != 0 || m_collapsed)
            return std::nullopt;
        closeFaceGaps();
        writeTies(closeVertexGaps());
        Stitching made;
        made.m_mesh = following(m_old, Mesh(std::move(m_data)));
        made.m_origins = std::move(m_origins);
        return made;
    }

private:
    using Renumbering = std::unordered_map<VertexId, VertexId>;

    /// The new faces close the hole if their sides leave the balance as the old ones did.
    static Digest balanceOf(VertexId from, VertexId to)
    {
        return qHash(sideKeyOf(from, to)) - qHash(sideKeyOf(to, from));
    }

    void removeFaces()
    {
        std::unordered_map<Digest, std::size_t> places;
        for (std::size_t at = 0; at < m_pieces.size(); ++at) {
            places.emplace(m_pieces[at].name, at);
            m_former[at].resize(m_pieces[at].faces.faceCount(), NoIndex);
            m_ids[at].resize(m_pieces[at].faces.vertexCount(), NoIndex);
        }
        auto place = places.end();
        for (FaceId face = 0; face < m_old.faceCount(); ++face) {
            const Origin& origin = m_origins[face];
            if (face == 0 || origin.piece != m_origins[face - 1].piece)
                place = places.find(origin.piece);
            if (place == places.end())
                continue;
            const FaceLoop loop = m_old.loop(face);
            const Mesh& faces = m_pieces[place->second].faces;
            if (origin.face < faces.faceCount() && faces.loop(origin.face).size() == loop.size())
                m_former[place->second][origin.face] = face;
            else
                m_gaps.emplace(loop.size(), face);
            for (Index at = 0; at < loop.size(); ++at) {
                const VertexId next = loop[(at + 1) % loop.size()];
                m_balance -= balanceOf(loop[at], next);
                m_removedSides.insert(sideKeyOf(loop[at], next));
                m_removedCorners.push_back(next);
            }
        }
    }

    /// A vertex of the removed faces lies on the border of the hole, or else is free.
    void sortOutVertices()
    {
        std::vector<Index> uses(m_old.vertexCount());
        for (Index chunk = 0; chunk < m_data.corners.chunkCount(); ++chunk)
            for (const VertexId vertex : m_data.corners.chunk(chunk))
                ++uses[vertex];
        for (const VertexId vertex : m_removedCorners)
            --uses[vertex];
        for (const VertexId vertex : m_removedCorners)
            if (uses[vertex] == 0)
                m_free.insert(vertex);
            else
                m_byPlace.try_emplace(placeKeyOf(m_old.position(vertex)), vertex);
    }

    /// With `inherited`, only those that can have the id which their corner had.
    void numberVertices(std::size_t piece, bool inherited)
    {
        const Mesh& faces = m_pieces[piece].faces;
        for (FaceId face = 0; face < faces.faceCount(); ++face) {
            const FaceId former = m_former[piece][face];
            const FaceLoop loop = faces.loop(face);
            for (Index at = 0; at < loop.size() && (!inherited || former != NoIndex); ++at) {
                VertexId& id = m_ids[piece][loop[at]];
                if (id != NoIndex)
                    continue;
                const Vec3& position = faces.position(loop[at]);
                const Digest key = placeKeyOf(position);
                const auto free = inherited ? m_free.find(m_old.loop(former)[at]) : m_free.begin();
                if (const auto known = m_byPlace.find(key); known != m_byPlace.end()) {
                    id = known->second;
                } else if (free != m_free.end()) {
                    m_byPlace[key] = id = m_free.extract(free).value();
                    setIfOther(m_data.positions, id, position);
                } else if (!inherited) {
                    m_byPlace[key] = id = m_data.addVertex(position);
                }
            }
        }
    }

    void writeFaces(std::size_t piece, bool inPlace)
    {
        const auto& [name, faces] = m_pieces[piece];
        for (FaceId face = 0; face < faces.faceCount(); ++face) {
            const FaceId former = m_former[piece][face];
            if ((former != NoIndex) != inPlace)
                continue;
            m_loop.clear();
            for (const VertexId vertex : faces.loop(face))
                m_loop.push_back(m_ids[piece][vertex]);
            for (std::size_t at = 0; at < m_loop.size(); ++at) {
                const VertexId next = m_loop[(at + 1) % m_loop.size()];
                m_balance += balanceOf(m_loop[at], next);
                m_collapsed = m_collapsed || m_loop[at] == next;
            }
            writeLoop(former, faces, face, {name, face});
        }
    }

    /// With no `place`, into a gap that has as many corners, or else at the end.
    void writeLoop(FaceId place, const Mesh& source, FaceId like, const Origin& origin)
    {
        const auto size = static_cast<Index>(m_loop.size());
        if (const auto gap = m_gaps.lower_bound({size, 0});
            place == NoIndex && gap != m_gaps.end() && gap->first == size) {
            place = m_gaps.extract(gap).value().second;
            m_origins.set(place, origin);
        }
        if (place == NoIndex) {
            place = m_data.addFace(m_loop);
            m_origins.append(origin);
        }
        for (Index at = 0; at < size; ++at)
            setIfOther(m_data.corners, m_data.faceStarts[place] + at, m_loop[at]);
        copyAttributes(m_data, place, source, like);
    }

    /// The last faces are laid out anew, as many as free enough of each size for the gaps.
    void closeFaceGaps()
    {
        if (m_gaps.empty())
            return;
        const Mesh gappy(m_data);
        const SharedArray<Origin, 9> origins = m_origins;
        std::map<Index, Index> lacking;
        for (const auto& gap : m_gaps)
            ++lacking[gap.first];
        std::vector<FaceId> moving;
        FaceId first = gappy.faceCount();
        while (!lacking.empty()) {
            const Index size = gappy.loop(--first).size();
            if (m_gaps.erase({size, first}) == 0)
                moving.push_back(first);
            if (const auto found = lacking.find(size);
                found != lacking.end() && --found->second == 0)
                lacking.erase(found);
        }
        truncateFaces(m_data, first);
        m_origins.truncate(first);
        for (auto face = moving.rbegin(); face != moving.rend(); ++face) {
            m_loop.assign(gappy.loop(*face).begin(), gappy.loop(*face).end());
            writeLoop(NoIndex, gappy, *face, origins[*face]);
        }
    }

    /// The last vertices take the ids that are still free.
    Renumbering closeVertexGaps()
    {
        const auto count = static_cast<Index>(m_data.positions.size() - m_free.size());
        Renumbering moved;
        auto gap = m_free.begin();
        for (VertexId vertex = count; vertex < m_data.positions.size(); ++vertex)
            if (!m_free.contains(vertex)) {
                m_data.positions.set(*gap, m_data.positions[vertex]);
                moved[vertex] = *gap++;
            }
        m_data.positions.truncate(count);
        const auto hasMoved = [count](VertexId vertex) { return vertex >= count; };
        for (Index chunk = 0; chunk < m_data.corners.chunkCount() && !moved.empty(); ++chunk)
            if (std::ranges::any_of(m_data.corners.chunk(chunk), hasMoved))
                for (VertexId& vertex : m_data.corners.chunkToChange(chunk))
                    vertex = hasMoved(vertex) ? moved[vertex] : vertex;
        return moved;
    }

    /// A tie lies between two faces of one piece. Their order is no part of the topology.
    void writeTies(const Renumbering& moved)
    {
        std::vector<EdgeEnds> old(m_data.ties.begin(), m_data.ties.end());
        std::vector<EdgeEnds> ties = old;
        std::erase_if(ties, [&](const EdgeEnds& ends) {
            return m_removedSides.contains(sideKeyOf(ends[0], ends[1]));
        });
        for (std::size_t piece = 0; piece < m_pieces.size(); ++piece)
            for (const auto& [from, to] : m_pieces[piece].faces.data().ties)
                ties.push_back({m_ids[piece][from], m_ids[piece][to]});
        for (EdgeEnds& ends : ties)
            for (VertexId& vertex : ends)
                if (const auto found = moved.find(vertex); found != moved.end())
                    vertex = found->second;
        for (std::vector<EdgeEnds>* list : {&old, &ties}) {
            for (EdgeEnds& ends : *list)
                std::ranges::sort(ends);
            // The old ones are in order, which only this sort profits from.
            std::ranges::stable_sort(*list);
        }
        if (ties != old)
            m_data.ties = SharedArray<EdgeEnds>(std::span<const EdgeEnds>(ties));
    }

    const Mesh& m_old;
    std::span<const Piece> m_pieces;
    MeshData m_data;
    SharedArray<Origin, 9> m_origins;

    /// By piece and face: the old face whose place it takes, or `NoIndex`.
    std::vector<std::vector<FaceId>> m_former;
    /// By piece and vertex.
    std::vector<std::vector<VertexId>> m_ids;
    /// The other old faces, after their numbers of corners.
    std::set<std::pair<Index, FaceId>> m_gaps;
    std::vector<VertexId> m_removedCorners;
    std::unordered_set<quint64> m_removedSides;
    std::set<VertexId> m_free;
    std::unordered_map<Digest, VertexId> m_byPlace;
    std::vector<VertexId> m_loop;
    Digest m_balance = 0;
    bool m_collapsed = false;
};

std::optional<Stitching> Stitching::with(std::span<const Piece> pieces) const
{
    return Replacement(*this, pieces).run();
}

void Stitching::adopt(const Mesh& mesh)
{
    if (mesh.faceCount() != m_mesh.faceCount() || mesh.vertexCount() != m_mesh.vertexCount() ||
        !mesh.data().looseEdges.empty())
        return;
    std::unordered_map<Digest, Origin> byKey;
    for (FaceId face = 0; face < m_mesh.faceCount(); ++face)
        byKey.emplace(faceKeyOf(m_mesh, face), m_origins[face]);
    SharedArray<Origin, 9> origins;
    for (FaceId face = 0; face < mesh.faceCount(); ++face) {
        const auto same = byKey.extract(faceKeyOf(mesh, face));
        if (!same)
            return;
        origins.append(same.mapped());
    }
    m_mesh = mesh;
    m_origins = std::move(origins);
}

} // namespace bw
