#include "core/sculpt/SculptedMesh.h"

#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/mesh/Topology.h"
#include "core/sculpt/Falloff.h"
#include "core/sculpt/Islands.h"
#include "core/spatial/MeshIndex.h"

#include <algorithm>

namespace bw {

/// What a dab covers, seen along the brush's direction: a disc, or a strip with round ends.
class SculptedMesh::Footprint {
public:
    Footprint(const Brush& brush, const Dab& dab) : m_brush(brush), m_dab(dab)
    {
        const Vec3 run = dab.to - dab.from - brush.up * glm::dot(dab.to - dab.from, brush.up);
        m_length = glm::length(run);
        m_along = glm::normalize(
            m_length > 1e-9 ? run
                            : glm::cross(brush.up, Mat3(1)[(largestAxisOf(brush.up) + 1) % 3]));
        m_across = glm::cross(brush.up, m_along);
    }

    /// Sets the weight and the depth.
    void measure(const Vec3& point, Touch& touch) const
    {
        const Vec3 way = point - m_dab.from;
        const double along = glm::dot(way, m_along);
        const double nearest = std::clamp(along, 0.0, m_length);
        const double fraction =
            std::hypot(along - nearest, glm::dot(way, m_across)) / m_brush.radius;
        const bool levels = m_brush.mode == BrushMode::Flatten || m_brush.mode == BrushMode::Ramp;
        touch.weight = falloff(levels ? (fraction - Brush::Core) / (1 - Brush::Core) : fraction);
        const double climbed = m_length > 1e-9 ? nearest / m_length : 0;
        touch.depth = glm::dot((m_dab.to - m_dab.from) * climbed - way, m_brush.up);
    }

    /// Adds the corners of the patches below a node that may lie within `margin` of it.
    void gather(const MeshIndex& index, const Bvh8Node& node, const Mat4& toWorld, double margin,
                IdList& vertices) const
    {
        const Bvh8& tree = index.tree();
        const double rounding = Bvh8::roundingAt(tree.radius());
        for (unsigned used = node.slotBits; used != 0;) {
            const unsigned slot = takeLowestBit(used);
            const auto& planes = node.planes;
            const Box box{{planes[0][slot], planes[1][slot], planes[2][slot]},
                          {planes[3][slot], planes[4][slot], planes[5][slot]}};
            const Vec3 way = transformPoint(toWorld, box.centre() + tree.origin()) - m_dab.from;
            const auto misses = [&](const Vec3& axis, double half) {
                return std::abs(glm::dot(way, axis) - half) >
                       half + m_brush.radius + margin +
                           glm::dot(glm::abs(axis * Mat3(toWorld)), box.size() / 2.0 + rounding);
            };
            if (misses(m_along, m_length / 2) || misses(m_across, 0))
                continue;
            if (!node.bottom())
                gather(index, tree.node(node.firstChild + slot), toWorld, margin, vertices);
            else
                for (const VertexId vertex : index.patch(node.firstItem + slot))
                    vertices.add(vertex);
        }
    }

private:
    Brush m_brush;
    Dab m_dab;
    double m_length;
    Vec3 m_along;
    Vec3 m_across;
};

SculptedMesh::SculptedMesh(std::shared_ptr<const MeshIndex> index, const Brush& brush,
                           std::vector<Seam> seams)
    : m_index(std::move(index)), m_brush(brush), m_seams(std::move(seams)),
      m_positions(start().data().positions)
{}

const Mesh& SculptedMesh::start() const
{
    return m_index->mesh();
}

void SculptedMesh::addCopy(const Mat4& toWorld)
{
    const Vec3 rise = glm::inverse(Mat3(toWorld)) * m_brush.up;
    m_copies.push_back({toWorld, tidy(rise, largestMagnitude(rise)), m_brush.up * Mat3(toWorld)});
    m_drifts = m_drifts || glm::length(glm::cross(rise, m_copies.front().rise)) > 1e-9;
}

/// The underside of a slab stays, and so does the foot of its sides.
bool SculptedMesh::facesBrush(const Copy& copy, VertexId vertex) const
{
    const Topology& topology = m_index->topology();
    for (const EdgeId edge : topology.edgesAtVertex(vertex))
        for (const FaceId face : topology.facesOfEdge(edge))
            if (glm::dot(faceNormal(start(), face), copy.rise) > 1e-6 * glm::length(copy.rise))
                return true;
    return false;
}

std::vector<SculptedMesh::Touch> SculptedMesh::touchesIn(const Copy& copy,
                                                         const Footprint& footprint) const
{
    IdList near;
    if (!m_index->tree().empty())
        footprint.gather(*m_index, m_index->tree().node(0), copy.toWorld, m_drift, near);
    std::vector<Touch> touches;
    for (const VertexId vertex : near.ids()) {
        Touch touch{vertex, &copy};
        footprint.measure(transformPoint(copy.toWorld, m_positions[vertex]), touch);
        if (touch.weight > 0 && facesBrush(copy, vertex))
            touches.push_back(touch);
    }
    return touches;
}

/// The footprint also covers other storeys. Only the surfaces that come within the radius of the
/// dab count, or else the nearest. A vertex that several copies show follows the most covered one.
IdMap<SculptedMesh::Touch> SculptedMesh::touchesOf(const Dab& dab) const
{
    struct Surface {
        std::vector<Touch> touches;
        double distance = Infinity;
    };
    const Footprint footprint(m_brush, dab);
    std::vector<Surface> surfaces;
    double nearest = Infinity;
    for (const Copy& copy : m_copies) {
        IdMap<Touch> covered;
        for (const Touch& touch : touchesIn(copy, footprint))
            covered[touch.vertex] = touch;
        for (const auto& group : joinedGroups(m_index->topology(), covered.ids())) {
            Surface& surface = surfaces.emplace_back();
            for (const VertexId vertex : group)
                surface.distance =
                    std::min(surface.distance,
                             std::abs(surface.touches.emplace_back(covered.at(vertex)).depth));
            nearest = std::min(nearest, surface.distance);
        }
    }
    IdMap<Touch> leading;
    for (const Surface& surface : surfaces)
        if (surface.distance <= std::max(nearest + 1e-6, m_brush.radius))
            for (const Touch& touch : surface.touches)
                if (Touch& leader = leading[touch.vertex]; touch.weight > leader.weight)
                    leader = touch;
    return leading;
}

void SculptedMesh::lift(const Touch& touch, double by)
{
    const Vec3 old = m_positions[touch.vertex];
    const Vec3 position = tidySum(old, touch.copy->rise * by);
    if (position == old || !withinLimits(position))
        return;
    m_positions.set(touch.vertex, position);
    m_moved = true;
    if (m_drifts)
        m_drift =
            std::max(m_drift, glm::length(transformVector(
                                  touch.copy->toWorld, position - start().position(touch.vertex))));
}

void SculptedMesh::smooth(const IdMap<Touch>& touches, double strength)
{
    // One round reaches only the next vertex, which on a fine mesh would hardly show.
    constexpr int Rounds = 4;
    const Topology& topology = m_index->topology();
    std::vector<double> steps;
    for (int round = 0; round < Rounds; ++round) {
        steps.clear();
        for (const VertexId vertex : touches.ids()) {
            const Touch& touch = touches.at(vertex);
            double sum = 0;
            double count = 0;
            for (const EdgeId edge : topology.edgesAtVertex(vertex)) {
                const VertexId other = topology.otherEnd(edge, vertex);
                if (!touches.contains(other) && !facesBrush(*touch.copy, other))
                    continue;
                // Beside a seam, a neighbour stands for its twin too.
                const auto mirrored = [&](const Seam& seam) {
                    return seam.sideOf(start().position(vertex)) == 0 &&
                           seam.sideOf(start().position(other)) != 0;
                };
                const double share = std::ranges::any_of(m_seams, mirrored) ? 2 : 1;
                sum +=
                    share * glm::dot(m_positions[other] - m_positions[vertex], touch.copy->gauge);
                count += share;
            }
            // Going all the way would only turn a chequered roughness over.
            steps.push_back(0.5 * strength * touch.weight * sum / std::max(count, 1.0));
        }
        for (std::size_t at = 0; at < steps.size(); ++at)
            lift(touches.at(touches.ids()[at]), steps[at]);
    }
}

void SculptedMesh::apply(const Dab& dab)
{
    const IdMap<Touch> touches = touchesOf(dab);
    m_touched = m_touched || !touches.empty();
    const double strength = m_brush.strength * dab.pressure;
    if (m_brush.mode == BrushMode::Smooth)
        return smooth(touches, strength);
    for (const VertexId vertex : touches.ids()) {
        const Touch& touch = touches.at(vertex);
        double whole = touch.depth;
        if (m_brush.mode == BrushMode::Flatten)
            whole += m_brush.height - glm::dot(dab.from, m_brush.up);
        else if (m_brush.mode != BrushMode::Ramp)
            whole = (m_brush.mode == BrushMode::Raise ? 1 : -1) * m_brush.radius * Brush::Spacing;
        lift(touch, whole * strength * touch.weight);
    }
}

Mesh SculptedMesh::result() const
{
    if (!m_moved)
        return start();
    MeshData data = start().data();
    data.positions = m_positions;
    const Mesh moved = start().withSameTopology(std::move(data));
    return m_seams.empty() ? moved : heldToSeams(start(), moved, m_seams);
}

} // namespace bw
