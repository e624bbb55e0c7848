#include "picking/cpu/Beam.h"

#include "picking/cpu/PatchLanes.h"

namespace bw {
namespace {

/// A bit for each point of a beam, in bytes that each match a vector of them.
using PointSet = std::array<std::uint8_t, PointBatch::Capacity / LaneCount>;
using PointWords = std::array<std::uint64_t, sizeof(PointSet) / sizeof(std::uint64_t)>;

/// What a box can hide lies within these, in a beam's space. `front` is not projected.
template <class Number>
struct Cover {
    Number left;
    Number right;
    Number top;
    Number bottom;
    Number front;
};

/// A tree's boxes in a beam's space.
class TreeInBeam {
public:
    TreeInBeam(const BeamSpace& space, const Cover<float>& beam, const Bvh8& tree,
               const Mat4& toWorld)
        : m_space(space), m_beam(beam), m_tree(tree), m_toBeam(space.from(toWorld)),
          m_x(rowOf(m_toBeam, 0), tree), m_y(rowOf(m_toBeam, 1), tree),
          m_z(rowOf(m_toBeam, 2), tree),
          m_slack(static_cast<float>(2 * EntityBoxSlack * space.pixelsPerMetre)),
          m_sectioned(space.projector.view().section != Infinity)
    {
        if (tree.hasPrisms())
            m_gap = {rowOf(m_toBeam, 0), rowOf(m_toBeam, 1), tree};
        if (m_sectioned)
            m_belowSection = {Affine(0, -1, 0, space.projector.view().section + 2 * SectionSlack) *
                                  toWorld,
                              tree};
    }

    const Bvh8& tree() const { return m_tree; }
    const Mat4& toBeam() const { return m_toBeam; }

    /// The slots that may hide something in the beam.
    unsigned reached(const Bvh8Node& node, Cover<Lanes>& cover) const
    {
        constexpr float Rounding = 1e-6F;
        cover.front = m_z.low(node);
        const Lanes most = (1 + Rounding) + m_z.high(node) * m_space.convergence;
        const Lanes least = lanewiseMax((1 - Rounding) + cover.front * m_space.convergence,
                                        Lanes{} + m_space.leastDivisor / 2);
        const Lanes atFront = 1 / least;
        const Lanes atBack = 1 / most;
        const auto lowest = [&](const Lanes& at) { return lanewiseMin(at * atFront, at * atBack); };
        cover.left = lowest(m_x.low(node) - m_slack);
        cover.right = -lowest(-m_x.high(node) - m_slack);
        cover.top = lowest(m_y.low(node) - m_slack);
        cover.bottom = -lowest(-m_y.high(node) - m_slack);
        LaneMask reached = (most >= least) & (cover.front < m_beam.front) &
                           (cover.left <= m_beam.right) & (cover.right >= m_beam.left) &
                           (cover.top <= m_beam.bottom) & (cover.bottom >= m_beam.top);
        if (node.prisms != NoIndex) {
            const float radius = std::sqrt(m_beam.right * m_beam.right + m_beam.top * m_beam.top);
            const Lanes reach = radius * most + m_slack;
            reached &= ~(m_gap.squared(m_tree.prismsOf(node)) > reach * reach);
        }
        if (m_sectioned)
            reached &= m_belowSection.high(node) >= 0;
        return bitsOf(reached) & node.slotBits;
    }

private:
    const BeamSpace& m_space;
    const Cover<float>& m_beam;
    const Bvh8& m_tree;
    Mat4 m_toBeam;
    BoxRange m_x;
    BoxRange m_y;
    BoxRange m_z;
    PrismGap m_gap;
    BoxRange m_belowSection;
    float m_slack;
    bool m_sectioned;
};

class Beam {
public:
    Beam(const PickScope& scope, std::span<const BeamPoint> points, const Box& box,
         PointBatch& batch, Occluder& occluder)
        : m_scope(scope), m_points(points), m_batch(batch), m_occluder(occluder),
          m_space(scope.projector(), {Vec2(box.centre()), box.min.z})
    {
        const std::size_t vectors = (points.size() + LaneCount - 1) / LaneCount;
        m_x[vectors - 1] = m_y[vectors - 1] = m_z[vectors - 1] = Lanes{};
        for (std::size_t at = 0; at < points.size(); ++at) {
            const std::size_t lane = at % LaneCount;
            m_x[at / LaneCount][lane] = static_cast<float>(points[at].x - m_space.centre.x);
            m_y[at / LaneCount][lane] = static_cast<float>(points[at].y - m_space.centre.y);
            m_z[at / LaneCount][lane] =
                static_cast<float>((points[at].z - box.min.z) * m_space.pixelsPerMetre);
        }
        for (std::size_t at = 0; at < vectors; ++at) {
            m_projectedZ[at] = m_z[at] / (1 + m_z[at] * m_space.convergence);
            m_unhidden[at] = 0xFF;
        }
        m_unhidden[vectors - 1] >>= vectors * LaneCount - points.size();

        const glm::vec3 size(box.size() * Vec3(0.5001, 0.5001, 1.0001 * m_space.pixelsPerMetre));
        m_whole = {-size.x, size.x, -size.y, size.y, size.z};
        // It takes in the slack with which a ray meets a face's border.
        const double slack = 4e-9 + 4e-13 * largestMagnitude(m_space.origin);
        const float deepest = size.z / (1 + size.z * m_space.convergence);
        m_error = static_cast<float>(Bvh8::roundingAt(size.x + size.y + deepest) +
                                     slack * m_space.pixelsPerMetre);
        // What a section leaves of a triangle is for the exact test to say.
        m_tolerance = scope.view().section == Infinity
                          ? static_cast<float>(2 * DepthTolerance * m_space.pixelsPerMetre)
                          : std::numeric_limits<float>::infinity();
    }

    void cast()
    {
        if (m_scope.tree() == nullptr) {
            if (!m_scope.empty())
                enter(m_scope.entity(0), m_unhidden);
            return;
        }
        const TreeInBeam entities(m_space, m_whole, *m_scope.tree(), Mat4(1));
        walk(entities, m_unhidden,
             [&](const Bvh8Node& node, const Bvh8Node&, const PointSet& among) {
                 Cover<Lanes> cover;
                 for (unsigned reached = entities.reached(node, cover); reached != 0;) {
                     const unsigned slot = takeLowestBit(reached);
                     if (PointSet points = among; keepCovered(points, coverOf(cover, slot)))
                         enter(m_scope.entity(node.firstItem + slot), points);
                 }
             });
    }

private:
    static Cover<float> coverOf(const Cover<Lanes>& cover, unsigned slot)
    {
        return {cover.left[slot], cover.right[slot], cover.top[slot], cover.bottom[slot],
                cover.front[slot]};
    }

    /// Keeps the points that are not yet hidden and may be by a box. False if there are none.
    bool keepCovered(PointSet& points, const Cover<float>& cover) const
    {
        for (std::size_t at = 0; at < points.size(); ++at)
            points[at] &= m_unhidden[at];
        unsigned any = 0;
        for (unsigned vectors = ~bitsOfEqualBytes(points.data(), 0); vectors != 0;) {
            const unsigned at = takeLowestBit(vectors);
            any |= points[at] &=
                bitsOf((m_x[at] >= cover.left) & (m_x[at] <= cover.right) & (m_y[at] >= cover.top) &
                       (m_y[at] <= cover.bottom) & (m_z[at] > cover.front));
        }
        return any != 0;
    }

    /// Calls `visit(node, parent, points)` for each bottom node that may hide some of the points.
    /// It goes from the front, so that points which are hidden cost no more.
    template <class Visit>
    void walk(const TreeInBeam& tree, const PointSet& among, const Visit& visit)
    {
        struct Descent {
            const Bvh8Node* node;
            const Bvh8Node* parent;
            Cover<float> cover;
            PointSet points;
        };
        std::array<Descent, std::size_t{Bvh8::MaxDepth} * LaneCount> pending;
        const Bvh8Node* root = &tree.tree().node(0);
        constexpr float Far = std::numeric_limits<float>::infinity();
        pending[0] = {root, root, {-Far, Far, -Far, Far, -Far}, among};
        for (std::size_t count = 1; count != 0;) {
            Descent descent = pending[--count];
            const Bvh8Node& node = *descent.node;
            if (!keepCovered(descent.points, descent.cover))
                continue;
            if (node.bottom()) {
                visit(node, *descent.parent, descent.points);
                continue;
            }
            Cover<Lanes> cover;
            const std::size_t first = count;
            for (unsigned reached = tree.reached(node, cover); reached != 0;) {
                const unsigned slot = takeLowestBit(reached);
                const Bvh8Node& child = tree.tree().node(node.firstChild + slot);
                __builtin_prefetch(&child.firstChild);
                pending[count++] = {&child, &node, coverOf(cover, slot), descent.points};
                if (count > first + 1 && pending[count - 2].cover.front < cover.front[slot])
                    std::swap(pending[count - 2], pending[count - 1]);
            }
        }
    }

    void enter(const PlacedEntity& entity, const PointSet& among)
    {
        if (!m_scope.hides(entity))
            return;
        const PlacedMesh& placed = entity.placed;
        const TreeInBeam tree(m_space, m_whole, placed.index().tree(), placed.toWorld());
        const MeshInBeam mesh(m_space, placed, tree.toBeam(), m_error);
        const bool own = m_batch.mesh != nullptr && &m_batch.mesh->index() == &placed.index() &&
                         m_batch.mesh->toWorld() == placed.toWorld();
        walk(tree, among,
             [&](const Bvh8Node& node, const Bvh8Node& parent, const PointSet& points) {
                 if (Cover<Lanes> cover; node.prisms != NoIndex && tree.reached(node, cover) == 0)
                     return;
                 const PatchLanes patches(mesh, node);
                 forEachOf(points, [&](unsigned at) {
                     const unsigned triangle = findOccluder(placed, node, patches, at, own);
                     if (triangle == NoIndex)
                         return;
                     m_unhidden[at / LaneCount] &= ~(1U << at % LaneCount);
                     m_batch.hidden[m_points[at].place] = true;
                     m_occluder = {&entity,
                                   {itemOf(node, triangle), triangle / LaneCount, 0, &parent}};
                 });
             });
    }

    template <class Visit>
    static void forEachOf(const PointSet& points, const Visit& visit)
    {
        static_assert(std::endian::native == std::endian::little);
        unsigned first = 0;
        for (std::uint64_t word : std::bit_cast<PointWords>(points)) {
            while (word != 0)
                visit(first + takeLowestBit(word));
            first += std::numeric_limits<std::uint64_t>::digits;
        }
    }

    /// Spare lanes repeat the last item.
    static Index itemOf(const Bvh8Node& node, unsigned triangle)
    {
        return std::min(node.firstItem + triangle % LaneCount, node.endItem - 1);
    }

    /// The bit of a triangle that hides a point, or `NoIndex`.
    unsigned findOccluder(const PlacedMesh& placed, const Bvh8Node& node, const PatchLanes& patches,
                          unsigned at, bool own) const
    {
        const unsigned vector = at / LaneCount;
        const unsigned lane = at % LaneCount;
        const Index place = m_points[at].place;
        auto [sure, possible] = patches.test(
            {m_x[vector][lane], m_y[vector][lane], m_projectedZ[vector][lane]},
            std::span(m_batch.supports[place]).first(own ? m_batch.supportSize : 0), m_tolerance);
        if (possible == 0)
            return NoIndex;
        if (sure != 0)
            return takeLowestBit(sure);
        const Ray world = sightLineOf(m_scope.projector(), m_batch.points[place]);
        const PatchRay ray(placed.localRay(world), slackOf(world, placed),
                           skippedBySightLines(m_scope.view()));
        for (unsigned reached = (possible | possible >> LaneCount) & node.slotBits; reached != 0;) {
            const unsigned slot = takeLowestBit(reached);
            Double2 t;
            if (unsigned met = ray.meets(CornerLanes(placed.corners(node.firstItem + slot)), t))
                return slot + takeLowestBit(met) * LaneCount;
        }
        return NoIndex;
    }

    using Coordinates = std::array<Lanes, PointBatch::Capacity / LaneCount>;

    const PickScope& m_scope;
    std::span<const BeamPoint> m_points;
    PointBatch& m_batch;
    Occluder& m_occluder;
    BeamSpace m_space;
    /// Round all the points, with the deepest as its `front`.
    Cover<float> m_whole;
    float m_error;
    float m_tolerance;
    PointSet m_unhidden{};
    Coordinates m_x;
    Coordinates m_y;
    Coordinates m_z;
    Coordinates m_projectedZ;
};

} // namespace

void castBeam(const PickScope& scope, std::span<const BeamPoint> points, const Box& box,
              PointBatch& batch, Occluder& occluder)
{
    vectorised([&] { Beam(scope, points, box, batch, occluder).cast(); });
}

} // namespace bw
