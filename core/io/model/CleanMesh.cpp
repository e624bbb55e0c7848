#include "core/io/model/CleanMesh.h"

#include <algorithm>
#include <bit>

namespace bw {
namespace {

std::uint64_t positionHash(const Vec3& position)
{
    constexpr std::uint64_t GoldenRatio = 0x9E3779B97F4A7C15;
    std::uint64_t hash = 0;
    for (int axis = 0; axis < 3; ++axis) {
        // Adding zero makes -0 into 0.
        hash = (hash ^ std::bit_cast<std::uint64_t>(position[axis] + 0.0)) * GoldenRatio;
        hash ^= hash >> 32U;
    }
    return (hash * GoldenRatio) >> 32U;
}

/// For each vertex, the first one at its position.
std::vector<VertexId> firstAtPosition(const std::vector<Vec3>& positions)
{
    std::vector<VertexId> table(std::bit_ceil(2 * positions.size() + 1), NoIndex);
    const std::size_t mask = table.size() - 1;
    std::vector<VertexId> first(positions.size());
    for (VertexId vertex = 0; vertex < positions.size(); ++vertex) {
        // Nearly every look-up in a large table would wait for memory.
        if (constexpr std::size_t Ahead = 16; vertex + Ahead < positions.size())
            __builtin_prefetch(&table[positionHash(positions[vertex + Ahead]) & mask]);
        std::size_t slot = positionHash(positions[vertex]) & mask;
        while (table[slot] != NoIndex && positions[table[slot]] != positions[vertex])
            slot = (slot + 1) & mask;
        if (table[slot] == NoIndex)
            table[slot] = vertex;
        first[vertex] = table[slot];
    }
    return first;
}

/// `loop` without corners that repeat (a a) and spikes that return (a b a). It is built in `room`.
std::span<const VertexId> properLoop(std::span<const VertexId> loop, std::vector<VertexId>& room)
{
    room.clear();
    for (const VertexId vertex : loop)
        if (room.size() >= 2 && room[room.size() - 2] == vertex)
            room.pop_back();
        else if (room.empty() || room.back() != vertex)
            room.push_back(vertex);

    std::span<const VertexId> rest = room;
    while (rest.size() >= 3) {
        if (rest.back() == rest[0] || rest[rest.size() - 2] == rest[0])
            rest = rest.first(rest.size() - 1);
        else if (rest.back() == rest[1])
            rest = rest.subspan(1);
        else
            return rest;
    }
    return {};
}

/// Those of the corners that are left of a face, or none unless each has a sound one.
std::vector<Uv> uvsOfLoop(const RawMesh& raw, Index start, std::span<const VertexId> given,
                          std::span<const VertexId> loop)
{
    std::vector<Uv> uvs;
    std::size_t at = 0;
    for (const VertexId vertex : loop) {
        while (given[at % given.size()] != vertex)
            ++at;
        uvs.push_back(raw.uv(start + static_cast<Index>(at++ % given.size())));
    }
    if (!std::ranges::all_of(uvs, [](const Uv& uv) { return withinLimits({uv, 0}); }))
        std::ranges::fill(uvs, NoUv);
    return uvs;
}

/// Cleans the faces in place. Returns how many needed it.
Index removeDegenerateFaces(RawMesh& raw)
{
    std::vector<VertexId> room;
    Index degenerate = 0;
    Index kept = 0;
    Index start = 0;
    raw.uvs.resize(raw.uvs.empty() ? 0 : raw.corners.size(), NoUv);
    for (FaceId face = 0; face < raw.faceCount(); ++face) {
        const Index end = raw.faceStarts[face + 1];
        const auto given = std::span(raw.corners).subspan(start, end - start);
        const auto loop = properLoop(given, room);
        if (!raw.uvs.empty())
            std::ranges::copy(uvsOfLoop(raw, start, given, loop),
                              raw.uvs.begin() + raw.faceStarts[kept]);
        start = end;
        degenerate += loop.empty() || loop.size() != given.size() ? 1 : 0;
        if (loop.empty())
            continue;
        std::ranges::copy(loop, raw.corners.begin() + raw.faceStarts[kept]);
        raw.faceStarts[kept + 1] = raw.faceStarts[kept] + static_cast<Index>(loop.size());
        raw.materials[kept++] = raw.materials[face];
    }
    raw.materials.resize(kept);
    raw.faceStarts.resize(kept + 1);
    raw.corners.resize(raw.faceStarts.back());
    raw.uvs.resize(std::min(raw.uvs.size(), raw.corners.size()));
    return degenerate;
}

/// Leaves each edge once, and only if no face has it.
void removeNeedlessEdges(RawMesh& raw)
{
    const auto ordered = [](VertexId a, VertexId b) {
        return EdgeEnds{std::min(a, b), std::max(a, b)};
    };
    for (EdgeEnds& edge : raw.edges)
        edge = ordered(edge[0], edge[1]);
    std::ranges::sort(raw.edges);
    raw.edges.erase(std::unique(raw.edges.begin(), raw.edges.end()), raw.edges.end());

    std::vector<bool> onFace(raw.edges.size());
    for (FaceId face = 0; face < raw.faceCount() && !raw.edges.empty(); ++face) {
        VertexId previous = raw.loop(face).back();
        for (const VertexId vertex : raw.loop(face)) {
            const EdgeEnds side = ordered(std::exchange(previous, vertex), vertex);
            const auto found = std::ranges::lower_bound(raw.edges, side);
            if (found != raw.edges.end() && *found == side)
                onFace[found - raw.edges.begin()] = true;
        }
    }
    std::vector<EdgeEnds> loose;
    for (std::size_t at = 0; at < raw.edges.size(); ++at)
        if (!onFace[at] && raw.edges[at][0] != raw.edges[at][1])
            loose.push_back(raw.edges[at]);
    raw.edges = std::move(loose);
}

void renumberVertices(RawMesh& raw, const std::vector<VertexId>& newIds)
{
    for (VertexId& vertex : raw.corners)
        vertex = newIds[vertex];
    for (EdgeEnds& edge : raw.edges)
        edge = {newIds[edge[0]], newIds[edge[1]]};
}

} // namespace

CleanedMesh cleanedMesh(RawMesh raw)
{
    std::vector<VertexId> ids = firstAtPosition(raw.positions);
    renumberVertices(raw, ids);

    // A vertex that only dropped faces used goes with them, and does not become a loose point.
    std::vector<bool> dropped(raw.vertexCount());
    for (const VertexId vertex : raw.corners)
        dropped[vertex] = true;
    const Index degenerateFaces = removeDegenerateFaces(raw);
    removeNeedlessEdges(raw);
    for (const VertexId vertex : raw.corners)
        dropped[vertex] = false;
    for (const EdgeEnds& edge : raw.edges)
        dropped[edge[0]] = dropped[edge[1]] = false;

    MeshData data;
    for (VertexId vertex = 0; vertex < raw.vertexCount(); ++vertex)
        if (ids[vertex] == vertex && !dropped[vertex])
            ids[vertex] = data.addVertex(raw.positions[vertex] + 0.0);
    renumberVertices(raw, ids);
    data.faceStarts = SharedArray<Index>(raw.faceStarts);
    data.corners = SharedArray<VertexId>(raw.corners);
    data.cornerUvs = SharedArray<Uv>(raw.uvs);
    data.looseEdges = SharedArray<EdgeEnds>(raw.edges);
    while (!raw.materials.empty() && raw.materials.back() == 0)
        raw.materials.pop_back();
    data.materials = SharedArray<Index>(raw.materials);
    return {Mesh(std::move(data)), degenerateFaces};
}

} // namespace bw
