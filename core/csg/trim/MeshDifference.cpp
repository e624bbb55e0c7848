#include "core/csg/trim/MeshDifference.h"

#include "core/base/Recent.h"
#include "core/csg/Shards.h"
#include "core/math/Rounding.h"
#include "core/math/Segment.h"
#include "core/ops/editing/IdMap.h"
#include "core/ops/editing/Polygons.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace bw::csg {
namespace {

/// A smaller mesh is as quickly read again, and would only push the large ones out.
constexpr Index FewestRemembered = 2000;

std::uint64_t scrambled(std::uint64_t bits)
{
    bits *= 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 32U) * 0xBF58476D1CE4E5B9U;
    return bits ^ bits >> 29U;
}

/// A side and its reverse add up to zero.
std::uint64_t balanceOfFace(const Mesh& mesh, FaceId face)
{
    const FaceLoop loop = mesh.loop(face);
    std::uint64_t balance = 0;
    VertexId from = loop[loop.size() - 1];
    for (const VertexId to : loop) {
        balance += scrambled(pairKey(from, to)) - scrambled(pairKey(to, from));
        from = to;
    }
    return balance;
}

/// By the stamp of the topology.
Recent<std::uint64_t>& recentBalances()
{
    static Recent<std::uint64_t> balances(256);
    return balances;
}

std::uint64_t balanceOf(const Mesh& mesh)
{
    const auto sum = [&] {
        std::uint64_t balance = 0;
        for (FaceId face = 0; face < mesh.faceCount(); ++face)
            balance += balanceOfFace(mesh, face);
        return balance;
    };
    return mesh.faceCount() < FewestRemembered
               ? sum()
               : recentBalances().findOrMake(mesh.topologyStamp(), sum);
}

/// Ascending: the faces that have other corners in the two meshes, or that only one has.
std::vector<FaceId> rewiredFaces(const Mesh& before, const Mesh& after)
{
    std::vector<FaceId> faces;
    if (before.topologyStamp() == after.topologyStamp())
        return faces;
    const Index shared = std::min(before.faceCount(), after.faceCount());
    after.data().faceStarts.forEachDifference(before.data().faceStarts, [&](Index at) {
        for (const FaceId face : {at - 1, at})
            if (face < shared)
                faces.push_back(face);
    });
    Index done = 0;
    after.data().corners.forEachDifference(before.data().corners, [&](Index corner) {
        if (corner < done || corner >= after.firstCorner(shared))
            return;
        FaceId face = 0;
        for (Index step = std::bit_floor(shared); step > 0; step /= 2)
            if (face + step < shared && after.firstCorner(face + step) <= corner)
                face += step;
        faces.push_back(face);
        done = after.firstCorner(face + 1);
    });
    for (FaceId face = shared; face < std::max(before.faceCount(), after.faceCount()); ++face)
        faces.push_back(face);
    sortIds(faces);
    return faces;
}

std::vector<FaceId> facesAtMovedVertices(const SearchedMesh& before, const Mesh& after)
{
    const Mesh& old = before.mesh;
    // Neighbours in the list are mostly neighbours in space, and share a box.
    constexpr Index PerPlace = 8;
    IdList moved;
    std::vector<Box> places;
    after.data().positions.forEachDifference(old.data().positions, [&](VertexId vertex) {
        if (vertex >= old.vertexCount())
            return;
        if (moved.empty() || moved.ids().back() / PerPlace != vertex / PerPlace)
            places.emplace_back();
        places.back().add(old.position(vertex));
        moved.add(vertex);
    });
    std::vector<FaceId> faces = before.facesTouching(BoxTree(std::move(places)));
    std::erase_if(faces, [&](FaceId face) {
        return std::ranges::none_of(old.loop(face),
                                    [&](VertexId vertex) { return moved.contains(vertex); });
    });
    return faces;
}

/// The same whichever way the outline runs, and wherever it starts.
std::uint64_t hashOfOutline(const Mesh& mesh, FaceId face)
{
    const auto hashOf = [&](VertexId vertex) {
        std::uint64_t hash = 1;
        for (int axis = 0; axis < 3; ++axis)
            hash = scrambled(hash ^ std::bit_cast<std::uint64_t>(mesh.position(vertex)[axis]));
        return hash;
    };
    const FaceLoop loop = mesh.loop(face);
    std::uint64_t sum = 0;
    std::uint64_t from = hashOf(loop[loop.size() - 1]);
    for (const VertexId vertex : loop) {
        const std::uint64_t to = hashOf(vertex);
        sum += scrambled(from + to);
        from = to;
    }
    return sum;
}

/// The one box round a long slanted face would hold much that is far from it.
void addSlabsRound(std::vector<Box>& places, const Mesh& mesh, FaceId face, double thickness)
{
    constexpr double MostSlabs = 64;
    const Box whole = boxOfFace(mesh, face);
    const int axis = largestAxisOf(whole.size());
    const double length = whole.size()[axis];
    if (length <= thickness || thickness == 0) {
        places.push_back(whole);
        return;
    }
    std::vector<Box> slabs(static_cast<std::size_t>(std::min(length / thickness + 1, MostSlabs)));
    const auto slabsUpTo = [&](const Vec3& point) {
        return (point[axis] - whole.min[axis]) / length * static_cast<double>(slabs.size());
    };
    for (const Shard& shard : shardsOf(mesh, {&face, 1}, 0))
        for (std::size_t from = 2, to = 0; to < 3; from = to++) {
            const double start = slabsUpTo(shard.corners[from]);
            const double end = slabsUpTo(shard.corners[to]);
            for (std::size_t at = 0; at < slabs.size(); ++at) {
                const auto floor = static_cast<double>(at);
                Stretch within;
                within.keep(start - floor, end - floor);
                within.keep(floor + 1 - start, floor + 1 - end);
                if (!within.empty())
                    for (const double fraction : {within.from, within.to})
                        slabs[at].add(glm::mix(shard.corners[from], shard.corners[to], fraction));
            }
        }
    std::ranges::copy_if(slabs, std::back_inserter(places),
                         [](const Box& slab) { return !slab.empty(); });
}

std::vector<Box> placesOf(const Mesh& before, const Mesh& after, Ids faces, double thickness)
{
    struct Outline {
        std::uint64_t hash;
        const Mesh* mesh;
        FaceId face;
    };
    std::vector<Outline> outlines;
    for (const Mesh* mesh : {&before, &after})
        for (const FaceId face : faces)
            if (face < mesh->faceCount())
                outlines.push_back({hashOfOutline(*mesh, face), mesh, face});
    std::ranges::sort(outlines, {}, &Outline::hash);

    std::vector<Box> places;
    for (std::size_t first = 0, end = 0; first < outlines.size(); first = end) {
        int surplus = 0;
        for (; end < outlines.size() && outlines[end].hash == outlines[first].hash; ++end)
            surplus += outlines[end].mesh == &after ? 1 : -1;
        if (surplus != 0)
            addSlabsRound(places, *outlines[first].mesh, outlines[first].face, thickness);
    }
    return places;
}

} // namespace

bool sidesCancel(const Mesh& mesh)
{
    return mesh.faceCount() > 0 && balanceOf(mesh) == 0;
}

bool sidesCancel(const Mesh& mesh, const Mesh& before)
{
    if (std::min(mesh.faceCount(), before.faceCount()) < FewestRemembered)
        return sidesCancel(mesh);
    return 0 == recentBalances().findOrMake(mesh.topologyStamp(), [&] {
        std::uint64_t balance = balanceOf(before);
        for (const FaceId face : rewiredFaces(before, mesh))
            balance += (face < mesh.faceCount() ? balanceOfFace(mesh, face) : 0) -
                       (face < before.faceCount() ? balanceOfFace(before, face) : 0);
        return balance;
    });
}

MeshDifference differenceBetween(const Mesh& before, const Mesh& after)
{
    static Recent<std::shared_ptr<const FaceTree>> trees(32);
    const auto scan = [&] { return std::make_shared<const FaceTree>(before); };
    const SearchedMesh old{before, before.faceCount() < FewestRemembered
                                       ? scan()
                                       : trees.findOrMake(before.stamp(), scan)};

    std::vector<FaceId> faces = rewiredFaces(before, after);
    std::ranges::copy(facesAtMovedVertices(old, after), std::back_inserter(faces));
    sortIds(faces);
    const SearchedMesh now{after,
                           std::make_shared<const FaceTree>(old.tree->updated(after, faces))};
    if (after.faceCount() >= FewestRemembered)
        trees.remember(after.stamp(), now.tree);
    // About ten faces of the usual size.
    const double thickness =
        25 * largestMagnitude(now.tree->bounds().size()) / std::sqrt(after.faceCount() + 1.0);
    return {old, now, placesOf(before, after, faces, thickness)};
}

} // namespace bw::csg
