#include "core/ops/FaceOps.h"
#include "core/ops/editing/EdgeCuts.h"
#include "core/ops/editing/FaceJoiner.h"
#include "core/ops/editing/Lift.h"

#include <map>

namespace bw {
namespace {

/// Drops each corner at which the loop turns straight back to where it came from.
Loop withoutSpikes(const Loop& loop)
{
    Loop kept;
    for (const VertexId vertex : loop)
        if (kept.size() >= 2 && kept[kept.size() - 2] == vertex)
            kept.pop_back();
        else if (kept.empty() || kept.back() != vertex)
            kept.push_back(vertex);
    for (dropRepeats(kept); kept.size() >= 3; dropRepeats(kept))
        if (kept[1] == kept.back())
            kept.erase(kept.begin());
        else if (kept[0] == kept[kept.size() - 2])
            kept.pop_back();
        else
            break;
    return kept;
}

class PushPull {
public:
    PushPull(MeshEditor& editor, const FaceRegion& region, double distance)
        : m_editor(editor), m_region(region), m_directions(liftDirections(editor, region, true)),
          m_distance(distance), m_cuts(editor)
    {
        for (Index fan = 0; fan < m_directions.size(); ++fan)
            m_rails.push_back(railOf(fan));
    }

    Status clamp()
    {
        const double wanted = m_distance;
        for (Index fan = 0; fan < m_rails.size(); ++fan)
            if (m_rails[fan] != NoIndex && roomAt(fan) < std::abs(m_distance) - Coincident)
                m_distance = std::copysign(roomAt(fan), wanted);
        m_editor.noteClamp(wanted, m_distance);
        for (Index fan = 0; fan < m_rails.size(); ++fan)
            if (reachesEnd(fan) && endsAtBack(fan))
                return failure("The solid is only %1 m deep there, so nothing would be left of it. "
                               "Push by less.",
                               roomAt(fan));
        return {};
    }

    void run()
    {
        Loop lifted = liftedVertices(m_editor, m_region, m_directions, m_distance);
        for (Index fan = 0; fan < lifted.size(); ++fan)
            if (reachesEnd(fan))
                lifted[fan] = railEnd(fan);
            else if (m_rails[fan] != NoIndex)
                m_cuts.insert(m_rails[fan], lifted[fan]);
        IdList neighbours(m_cuts.apply());
        for (const FaceRegion::Side& side : m_region.border())
            if (const FaceId other = flushNeighbour(side); other != NoIndex) {
                neighbours.add(other);
                m_detours[{other, vertexOf(side.to), vertexOf(side.from)}] = {lifted[side.to],
                                                                              lifted[side.from]};
            } else {
                m_walls.push_back(m_editor.addFace(m_region.wallOf(side, lifted), side.face));
            }
        for (const FaceId face : m_region.faces())
            m_editor.setFace(face, m_region.liftedLoop(face, lifted));
        for (const FaceId face : neighbours.ids())
            stretch(face);
        dropOldCorners();
    }

private:
    VertexId vertexOf(Index fan) const { return m_region.fans()[fan].vertex; }
    VertexId railEnd(Index fan) const
    {
        return m_editor.topology().otherEnd(m_rails[fan], vertexOf(fan));
    }

    /// The edge along which the fan moves, if there is one.
    EdgeId railOf(Index fan) const
    {
        const Topology& topology = m_editor.topology();
        const VertexId vertex = vertexOf(fan);
        const Vec3 way = unit(m_directions[fan] * m_distance);
        const auto inRegion = [&](FaceId face) { return m_region.contains(face); };
        for (const EdgeId edge : topology.edgesAtVertex(vertex))
            if (sameDirection(m_editor.direction(vertex, topology.otherEnd(edge, vertex)), way) &&
                std::ranges::none_of(topology.facesOfEdge(edge), inRegion))
                return edge;
        return NoIndex;
    }

    double roomAt(Index fan) const
    {
        return glm::distance(m_editor.point(vertexOf(fan)), m_editor.point(railEnd(fan))) /
               glm::length(m_directions[fan]);
    }

    bool reachesEnd(Index fan) const
    {
        return m_rails[fan] != NoIndex && roomAt(fan) <= std::abs(m_distance) + Coincident;
    }

    bool endsAtBack(Index fan) const
    {
        return std::ranges::any_of(m_editor.facesAt(Loop{railEnd(fan)}), [&](FaceId face) {
            return sameDirection(m_editor.normal(face), -unit(m_directions[fan]));
        });
    }

    /// The face across a side, if the side moves within that face's plane.
    FaceId flushNeighbour(const FaceRegion::Side& side) const
    {
        const FaceId other = m_editor.faceAcross(side.face, side.edge);
        const auto inPlane = [&](Index fan) {
            return std::abs(glm::dot(m_directions[fan], m_editor.normal(other))) < 1e-6;
        };
        return other != NoIndex && inPlane(side.from) && inPlane(side.to) ? other : NoIndex;
    }

    void stretch(FaceId face)
    {
        const Loop old = m_editor.loop(face);
        Loop loop;
        for (std::size_t at = 0; at < old.size(); ++at) {
            loop.push_back(old[at]);
            if (const auto detour = m_detours.find({face, old[at], old[after(at, old.size())]});
                detour != m_detours.end())
                loop.insert(loop.end(), detour->second.begin(), detour->second.end());
        }
        m_editor.setFace(face, withoutSpikes(loop));
    }

    void dropOldCorners()
    {
        Loop corners;
        for (const FaceRegion::Side& side : m_region.border()) {
            const Topology& topology = m_editor.topology();
            const VertexId vertex = vertexOf(side.from);
            const Vec3 way = unit(m_directions[side.from] * m_distance);
            for (const EdgeId edge : topology.edgesAtVertex(vertex))
                if (sameDirection(m_editor.direction(topology.otherEnd(edge, vertex), vertex), way))
                    corners.push_back(vertex);
        }
        dropPassingVertices(m_editor, corners, m_walls, true);
    }

    MeshEditor& m_editor;
    const FaceRegion& m_region;
    std::vector<Vec3> m_directions;
    double m_distance;
    std::vector<EdgeId> m_rails;
    EdgeCuts m_cuts;
    /// For a face and the ends of one of its sides, the vertices by way of which that now runs.
    std::map<std::array<Index, 3>, EdgeEnds> m_detours;
    std::vector<FaceId> m_walls;
};

} // namespace

Result<MeshEdit> pushPull(const Mesh& mesh, const Mat4& toWorld, Ids faces, double distance)
{
    MeshEditor editor(mesh, toWorld);
    const FaceRegion region(editor, faces);
    if (auto liftable = checkLiftable(editor, region); !liftable)
        return liftable.error();
    if (std::ranges::count(region.freePieces(editor.topology()), false) == 0)
        return extrudeFaces(mesh, toWorld, faces, distance, Extrusion::AlongNormals);
    PushPull push(editor, region, distance);
    if (auto fits = push.clamp(); !fits)
        return fits.error();
    push.run();
    return editor.finishWithFaces(faces);
}

} // namespace bw
