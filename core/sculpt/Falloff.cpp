#include "core/sculpt/Falloff.h"

#include "core/document/SceneIndex.h"
#include "core/math/Rounding.h"
#include "core/ops/editing/IdMap.h"
#include "core/select/ShownMesh.h"

#include <cmath>
#include <queue>

namespace bw {
namespace {

/// A k-d tree, held as an order of its points.
class NearestPoints {
public:
    struct Found {
        double distance;
        Index point = NoIndex;
    };

    explicit NearestPoints(std::vector<Vec3> points)
        : m_points(std::move(points)), m_order(idsUpTo(static_cast<Index>(m_points.size()))),
          m_axes(m_points.size())
    {
        split(0, m_order.size());
    }

    Found within(const Vec3& place, double radius) const
    {
        Found found{radius};
        search(0, m_order.size(), place, found);
        return found;
    }

private:
    void split(std::size_t first, std::size_t end)
    {
        if (end - first < 2)
            return;
        const auto part = std::span(m_order).subspan(first, end - first);
        Box box;
        for (const Index point : part)
            box.add(m_points[point]);
        const int axis = largestAxisOf(box.size());
        const std::size_t middle = (first + end) / 2;
        std::ranges::nth_element(part, part.begin() + static_cast<std::ptrdiff_t>(middle - first),
                                 {}, [&](Index point) { return m_points[point][axis]; });
        m_axes[middle] = axis;
        split(first, middle);
        split(middle + 1, end);
    }

    void search(std::size_t first, std::size_t end, const Vec3& place, Found& found) const
    {
        if (first == end)
            return;
        const std::size_t middle = (first + end) / 2;
        const Vec3& point = m_points[m_order[middle]];
        if (const double distance = glm::distance(point, place); distance < found.distance)
            found = {distance, m_order[middle]};
        const double beyond = place[m_axes[middle]] - point[m_axes[middle]];
        for (const bool lower : {beyond < 0, beyond >= 0})
            if (lower == (beyond < 0) || std::abs(beyond) < found.distance)
                search(lower ? first : middle + 1, lower ? middle : end, place, found);
    }

    std::vector<Vec3> m_points;
    std::vector<Index> m_order;
    std::vector<int> m_axes;
};

/// Spreads distances from some vertices over a mesh, nearest first. A front crosses each face in a
/// straight line, so that a point on a flat grid gives circles and not diamonds.
class SurfaceFront {
public:
    SurfaceFront(const Entity& entity, double radius)
        : m_entity(entity), m_shown(entity.mesh), m_radius(radius)
    {}

    std::vector<Influence> spreadFrom(std::span<const VertexId> sources, Index firstSource)
    {
        for (const VertexId vertex : sources)
            offer(vertex, 0, firstSource++);
        std::vector<Influence> influences;
        while (!m_queue.empty()) {
            const VertexId vertex = m_queue.top().second;
            m_queue.pop();
            if (std::exchange(m_reached[vertex].settled, true))
                continue;
            const Reach reach = m_reached.at(vertex);
            influences.push_back({vertex, falloff(reach.distance / m_radius), reach.source});
            m_shown.forEachEdgeOrTieAt(vertex, [&](EdgeId edge) { advance(vertex, reach, edge); });
        }
        return influences;
    }

private:
    struct Reach {
        double distance = Infinity;
        Index source = NoIndex;
        bool settled = false;
    };

    Vec3 pointOf(VertexId vertex) const
    {
        return transformVector(m_entity.transform, m_entity.mesh.position(vertex));
    }

    void offer(VertexId vertex, double distance, Index source)
    {
        if (distance >= m_radius)
            return;
        if (Reach& reach = m_reached[vertex]; !reach.settled && distance < reach.distance) {
            reach = {distance, source};
            m_queue.emplace(distance, vertex);
        }
    }

    void advance(VertexId vertex, const Reach& reach, EdgeId edge)
    {
        const VertexId other = m_shown.topology().otherEnd(edge, vertex);
        const Vec3 start = pointOf(vertex);
        offer(other, reach.distance + glm::distance(start, pointOf(other)), reach.source);
        const Reach second = m_reached.valueOr(other, {});
        const bool unfolds = second.settled && second.source == reach.source;
        m_shown.forEachFaceOf(edge, [&](FaceId face) {
            for (const VertexId corner : m_entity.mesh.loop(face)) {
                const Vec3 way = pointOf(corner) - start;
                offer(corner, reach.distance + glm::length(way), reach.source);
                if (unfolds)
                    offer(corner,
                          acrossEdge(pointOf(other) - start, way, reach.distance, second.distance),
                          reach.source);
            }
        });
    }

    /// How far `way` leads from the point behind `edge` that is `near` from its start and `far`
    /// from its end. Infinite unless the line between the two crosses the edge.
    static double acrossEdge(const Vec3& edge, const Vec3& way, double near, double far)
    {
        const double length = glm::length(edge);
        if (length == 0)
            return Infinity;
        const Vec2 to(glm::dot(way, edge) / length, glm::length(glm::cross(way, edge)) / length);
        const double along = (near * near - far * far + length * length) / (2 * length);
        const Vec2 from(along, -std::sqrt(std::max(near * near - along * along, 0.0)));
        const double crossing = from.x + (to.x - from.x) * from.y / (from.y - to.y);
        return crossing >= 0 && crossing <= length ? glm::distance(from, to) : Infinity;
    }

    using Waiting = std::pair<double, VertexId>;

    const Entity& m_entity;
    ShownMesh m_shown;
    double m_radius;
    IdMap<Reach> m_reached;
    std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> m_queue;
};

std::vector<Influence> throughSpace(const PlacedMesh& placed, const Selection::Item& selected,
                                    const NearestPoints& sources, const Box& reach, double radius)
{
    IdList met(selected.ids);
    std::vector<Influence> influences;
    placed.index().tree().forEachNear(reach.transformed(placed.toLocal()), [&](Index item) {
        for (const VertexId vertex : placed.index().patch(item))
            if (met.add(vertex))
                if (const auto found = sources.within(placed.worldPosition(vertex), radius);
                    found.point != NoIndex)
                    influences.push_back({vertex, falloff(found.distance / radius), found.point});
    });
    return influences;
}

} // namespace

std::vector<EntityInfluences> influencesOf(const SceneIndex& index, const Selection& vertices,
                                           const Softness& softness)
{
    const Scene& scene = index.scene();
    const bool spatial = softness.radius > 0 && !softness.alongSurface;
    std::vector<Vec3> points;
    Box reach;
    for (const auto& [id, ids] : spatial ? vertices.items() : std::span<const Selection::Item>())
        for (const VertexId vertex : ids)
            reach.add(points.emplace_back(transformPoint(scene.entity(id).transform,
                                                         scene.entity(id).mesh.position(vertex))));
    reach = {reach.min - softness.radius, reach.max + softness.radius};
    const NearestPoints sources(std::move(points));

    std::vector<EntityInfluences> all;
    Index first = 0;
    for (const Selection::Item& item : vertices.items()) {
        std::vector<Influence> own;
        if (softness.radius > 0 && softness.alongSurface) {
            own = SurfaceFront(scene.entity(item.entity), softness.radius)
                      .spreadFrom(item.ids, first);
        } else {
            if (const PlacedEntity* entity = index.find(item.entity); spatial && entity != nullptr)
                own = throughSpace(entity->placed, item, sources, reach, softness.radius);
            for (Index at = 0; at < item.ids.size(); ++at)
                own.push_back({item.ids[at], 1, first + at});
        }
        first += static_cast<Index>(item.ids.size());
        std::ranges::sort(own, {}, &Influence::vertex);
        all.push_back({item.entity, std::move(own)});
    }
    return all;
}

} // namespace bw
