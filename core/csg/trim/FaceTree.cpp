#include "core/csg/trim/FaceTree.h"

#include "core/ops/editing/IdMap.h"

namespace bw::csg {
namespace {

constexpr Index RunLength = 32;

Index runsOver(Index count)
{
    return (count + RunLength - 1) / RunLength;
}

/// Calls `visit` for the items of a run, of `count` in all.
template <class Visit>
void forEachInRun(Index run, Index count, const Visit& visit)
{
    for (Index at = run * RunLength; at < std::min((run + 1) * RunLength, count); ++at)
        visit(at);
}

} // namespace

Box boxOfFace(const Mesh& mesh, FaceId face)
{
    Box box;
    for (const VertexId vertex : mesh.loop(face))
        box.add(mesh.position(vertex));
    return box;
}

FaceTree::FaceTree(const Mesh& mesh)
{
    fitAbove(mesh, idsUpTo(runsOver(mesh.faceCount())));
}

FaceTree FaceTree::updated(const Mesh& edited, Ids faces) const
{
    std::vector<Index> runs;
    for (const FaceId face : faces)
        if (runs.empty() || runs.back() != face / RunLength)
            runs.push_back(face / RunLength);
    FaceTree tree = *this;
    tree.fitAbove(edited, runs);
    return tree;
}

void FaceTree::fitAbove(const Mesh& mesh, Ids runs)
{
    const Index count = runsOver(mesh.faceCount());
    m_runs.truncate(count);
    m_runs.growTo(count, {});
    m_groups.resize(runsOver(count));
    for (const Index run : runs) {
        Box box;
        forEachInRun(run, mesh.faceCount(), [&](FaceId face) { box.add(boxOfFace(mesh, face)); });
        if (run < count)
            m_runs.set(run, box);
    }
    Index done = NoIndex;
    for (const Index run : runs)
        if (const Index group = run / RunLength;
            group < m_groups.size() && std::exchange(done, group) != group) {
            m_groups[group] = {};
            forEachInRun(group, count, [&](Index at) { m_groups[group].add(m_runs[at]); });
        }
    m_bounds = {};
    for (const Box& group : m_groups)
        m_bounds.add(group);
}

std::vector<FaceId> FaceTree::facesTouching(const Mesh& mesh, const BoxTree& places) const
{
    const auto touches = [&](const Box& box) {
        bool any = false;
        places.forEachTouching(box, [&](Index) { any = true; });
        return any;
    };
    std::vector<FaceId> faces;
    for (Index group = 0; group < m_groups.size(); ++group)
        if (touches(m_groups[group]))
            forEachInRun(group, m_runs.size(), [&](Index run) {
                if (touches(m_runs[run]))
                    forEachInRun(run, mesh.faceCount(), [&](FaceId face) {
                        if (touches(boxOfFace(mesh, face)))
                            faces.push_back(face);
                    });
            });
    return faces;
}

} // namespace bw::csg
