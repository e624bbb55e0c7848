#pragma once

#include "picking/cpu/BeamSpace.h"
#include "picking/cpu/PointBatch.h"

namespace bw {

/// What is needed to bring a mesh's corners into a beam's space.
struct MeshInBeam {
    /// `pointError` bounds the rounding in the points that will be tested.
    MeshInBeam(const BeamSpace& beam, const PlacedMesh& mesh, const Mat4& toBeam, float pointError)
        : space(beam), placed(mesh), origin(transformPoint(mesh.toLocal(), beam.origin)),
          atOrigin(transformPoint(toBeam, origin)), rows(glm::transpose(Mat3(toBeam))),
          stretch(glm::abs(rows[0]) + glm::abs(rows[1]) + glm::abs(rows[2])), error(pointError)
    {
        // Rows run down the pane, so a front face has a negative area.
        if (beam.projector.view().cull)
            backSign = mirrors(mesh.toWorld()) ? -1 : 1;
    }

    const BeamSpace& space;
    const PlacedMesh& placed;
    /// Corners are measured from here before they become floats.
    Vec3 origin;
    glm::vec3 atOrigin;
    glm::mat3 rows;
    glm::vec3 stretch;
    float error;
    /// That of the areas of the triangles that are culled, or zero.
    float backSign = 0;
};

/// The patches of one bottom node, projected side by side in floats. Each test allows for the
/// rounding, and says whether a triangle surely hides a point, surely does not, or may.
class PatchLanes {
public:
    /// A bit for each slot's first triangle, and above those for each slot's second.
    struct Verdict {
        unsigned sure = 0;
        unsigned possible = 0;
    };

    PatchLanes(const MeshInBeam& mesh, const Bvh8Node& node)
    {
        const MeshIndex& index = mesh.placed.index();
        std::array<Patch, LaneCount> patches;
        std::array<Float4, LaneCount> ids;
#pragma GCC unroll 8
        for (unsigned slot = 0; slot < LaneCount; ++slot) {
            patches[slot] = index.patch(std::min(node.firstItem + slot, node.endItem - 1));
            ids[slot] = std::bit_cast<Float4>(patches[slot]);
        }
        const auto [a, b, c, d] = transposed(ids);
        m_ids = {std::bit_cast<LaneMask>(a), std::bit_cast<LaneMask>(b), std::bit_cast<LaneMask>(c),
                 std::bit_cast<LaneMask>(d)};
        project(mesh, patches);
        m_triangles = {triangleTo(1, mesh.backSign), triangleTo(2, mesh.backSign)};
    }

    /// `point` is projected. Nothing surely hides it from less than `tolerance` before it.
    Verdict test(const glm::vec3& point, std::span<const VertexId> support, float tolerance) const
    {
        const Lanes x = point.x - m_corners[0][0];
        const Lanes y = point.y - m_corners[0][1];
        const Lanes z = point.z - m_corners[0][2];
        std::array<Lanes, 2> inward;
        std::array<Lanes, 2> behind;
        std::array<LaneMask, 2> possible;
#pragma GCC unroll 2
        for (unsigned at = 0; at < 2; ++at) {
            const Triangle& triangle = m_triangles[at];
            const Lanes u = x * triangle.u[0] + y * triangle.u[1];
            const Lanes v = x * triangle.v[0] + y * triangle.v[1];
            inward[at] = lanewiseMin(lanewiseMin(u, v), 1 - u - v);
            behind[at] = z - (u * triangle.rise[0] + v * triangle.rise[1]);
            // NaN, from a triangle with no area, rules out nothing.
            possible[at] = triangle.live & ~((inward[at] < triangle.leastInward) |
                                             (behind[at] < triangle.leastBehind));
        }
        if (!support.empty()) {
            std::array<LaneMask, 2> own = possible;
            for (const VertexId vertex : support) {
                const auto id = static_cast<int>(vertex);
                const LaneMask onDiagonal = (m_ids[0] == id) | (m_ids[2] == id);
                own[0] &= onDiagonal | (m_ids[1] == id);
                own[1] &= onDiagonal | (m_ids[3] == id);
            }
            possible = {possible[0] ^ own[0], possible[1] ^ own[1]};
        }
        if (bitsOf(possible[0] | possible[1]) == 0)
            return {};
        const auto sure = [&](unsigned at) {
            return bitsOf(possible[at] & (inward[at] > -m_triangles[at].leastInward) &
                          (behind[at] > tolerance - m_triangles[at].leastBehind));
        };
        if (const unsigned found = sure(0) | sure(1) << LaneCount; found != 0)
            return {found, found};
        const LaneMask near = ~(beside(point.x, 0) | beside(point.y, 1));
        return {0, bitsOf(possible[0] & near) | bitsOf(possible[1] & near) << LaneCount};
    }

private:
    /// Barycentric coordinates as functions of the offset from the first corner, and depth as one
    /// of those.
    struct Triangle {
        std::array<Lanes, 2> u;
        std::array<Lanes, 2> v;
        std::array<Lanes, 2> rise;
        /// How far below zero rounding can take each of the two measures.
        Lanes leastInward;
        Lanes leastBehind;
        LaneMask live;
    };

    void project(const MeshInBeam& mesh, const std::array<Patch, LaneCount>& patches)
    {
        const Mesh& data = mesh.placed.mesh();
        const Double4 origin{mesh.origin.x, mesh.origin.y, mesh.origin.z, 0};
        const float convergence = mesh.space.convergence;
        Lanes reach{};
        Lanes leastDivisor = Lanes{} + std::numeric_limits<float>::infinity();
        for (unsigned corner = 0; corner < 4; ++corner) {
            std::array<Float4, LaneCount> rows;
#pragma GCC unroll 8
            for (unsigned slot = 0; slot < LaneCount; ++slot) {
                const Vec3& at = data.position(patches[slot][corner]);
                rows[slot] = __builtin_convertvector(Double4{at.x, at.y, at.z, 0} - origin, Float4);
            }
            const auto [x, y, z, unused] = transposed(rows);
            const LaneVector offset{x, y, z};
            const Lanes depth = dotEach(offset, mesh.rows[2]) + mesh.atOrigin.z;
            const Lanes divisor = 1 + depth * convergence;
            const Lanes shrink = 1 / divisor;
            m_corners[corner] = {(dotEach(offset, mesh.rows[0]) + mesh.atOrigin.x) * shrink,
                                 (dotEach(offset, mesh.rows[1]) + mesh.atOrigin.y) * shrink,
                                 depth * shrink};
            const LaneVector size{lanewiseAbs(x), lanewiseAbs(y), lanewiseAbs(z)};
            reach = lanewiseMax(reach, dotEach(size, mesh.stretch));
            leastDivisor = lanewiseMin(leastDivisor, divisor);
        }
        // An error in the divisor moves a corner the more, the further out it lies.
        constexpr float Rounding = 0x1p-21F;
        const Lanes shrink = 1 / leastDivisor;
        const Lanes divisorError = Rounding * (1 + reach * convergence);
        m_error = (reach * (Rounding + shrink * divisorError) + mesh.error) * shrink + mesh.error;
        // A patch that the near plane cuts has no projection, and is left to exact tests.
        m_error = leastDivisor - 2 * divisorError > mesh.space.leastDivisor
                      ? m_error
                      : Lanes{} + std::numeric_limits<float>::infinity();
    }

    /// The one with the corners 0, `second` and the next.
    Triangle triangleTo(unsigned second, float backSign) const
    {
        const auto sideTo = [&](unsigned corner) {
            const LaneVector& to = m_corners[corner];
            const LaneVector& from = m_corners[0];
            return LaneVector{to[0] - from[0], to[1] - from[1], to[2] - from[2]};
        };
        const LaneVector b = sideTo(second);
        const LaneVector c = sideTo(second + 1);
        const Lanes perArea = 1 / (b[0] * c[1] - b[1] * c[0]);
        const Lanes size =
            lanewiseAbs(b[0]) + lanewiseAbs(b[1]) + lanewiseAbs(c[0]) + lanewiseAbs(c[1]);
        const Lanes margin = 4 * m_error * size * lanewiseAbs(perArea);
        // With a margin under 1, the sign of the area is right.
        const LaneMask culled = (perArea * backSign > 0) & (margin < 1);
        return {.u = {c[1] * perArea, -c[0] * perArea},
                .v = {-b[1] * perArea, b[0] * perArea},
                .rise = {b[2], c[2]},
                .leastInward = -margin,
                .leastBehind = -margin * (lanewiseAbs(b[2]) + lanewiseAbs(c[2])) - 2 * m_error,
                .live = (m_ids[second] != m_ids[second + 1]) & ~culled};
    }

    /// Whether a coordinate surely lies beyond all four corners'.
    LaneMask beside(float value, unsigned axis) const
    {
        Lanes low = m_corners[0][axis];
        Lanes high = low;
        for (const LaneVector& corner : m_corners) {
            low = lanewiseMin(low, corner[axis]);
            high = lanewiseMax(high, corner[axis]);
        }
        return (low - m_error > value) | (high + m_error < value);
    }

    std::array<LaneMask, 4> m_ids;
    std::array<LaneVector, 4> m_corners;
    /// No coordinate of a corner, against a point's, is wrong by more.
    Lanes m_error;
    std::array<Triangle, 2> m_triangles;
};

} // namespace bw
