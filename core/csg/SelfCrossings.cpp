#include "core/csg/SelfCrossings.h"

#include "core/csg/Csg.h"
#include "core/csg/Shards.h"
#include "core/mesh/Measures.h"
#include "core/ops/editing/IdMap.h"

namespace bw {
namespace {

/// Finds what no pair of triangles shows: a part inside another, or one turned inside out.
void addWronglyWrapped(SelfCrossings& found, const std::vector<csg::Shard>& shards, double depth)
{
    constexpr std::size_t MostProbes = 1000;
    const csg::Windings windings(shards);
    const auto probeEach = [&](std::size_t stride) {
        for (std::size_t at = 0; at < shards.size(); at += stride) {
            const csg::Shard& shard = shards[at];
            const auto [least, most] =
                std::minmax({windings.at(shard.within() + shard.normal * depth),
                             windings.at(shard.within() - shard.normal * depth)});
            if (shard.normal != Vec3(0) && (least < 0 || most > 1))
                (least < 0 ? found.insideOut : found.faces).push_back(shard.face);
        }
    };
    probeEach(shards.size() / MostProbes + 1);
    if (shards.size() >= MostProbes && (!found.faces.empty() || !found.insideOut.empty()))
        probeEach(1);
}

} // namespace

SelfCrossings findSelfCrossings(const Mesh& mesh, bool closed)
{
    const double resolution = booleanResolution(boundsOf(mesh));
    const double depth = 100 * resolution;
    const auto shards = csg::shardsOf(mesh, idsUpTo(mesh.faceCount()), resolution);
    const csg::BoxTree tree = csg::treeOf(shards, resolution);
    SelfCrossings found;
    tree.forEachTouchingPair(tree, [&](Index one, Index other) {
        if (one >= other || !shards[one].clashes(shards[other], depth))
            return;
        found.faces.insert(found.faces.end(), {shards[one].face, shards[other].face});
        if (const auto line = shards[one].lineWith(shards[other], resolution))
            found.lines.push_back(*line);
    });
    if (closed && found.faces.empty())
        addWronglyWrapped(found, shards, depth);
    sortIds(found.faces);
    sortIds(found.insideOut);
    return found;
}

} // namespace bw
