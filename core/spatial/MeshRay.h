#pragma once

#include "core/spatial/PlacedMesh.h"
#include "core/spatial/RayWalk.h"

namespace bw {

/// How much to thicken a ray on its way through the boxes of entities, for `MeshRay`'s slack.
inline constexpr double EntityBoxSlack = 1e-6;

/// Where a ray meets one of a patch's two triangles.
struct PatchHit {
    Index item = NoIndex;
    /// 0 for the corners (a, b, c), 1 for (a, c, d).
    unsigned triangle = 0;
    /// The ray's parameter, which means the same in the world and in the mesh's space.
    double t = 0;
    /// A small subtree close by, in which a neighbouring ray is likely to meet something too.
    Index near = 0;
};

/// The faces that a ray passes through, by the side from which it comes.
enum class Skip : std::int8_t { Fronts = -1, Nothing = 0, Backs = 1 };

/// A ray against the faces of one mesh, in doubles. The border of a face counts as part of it, so
/// no ray slips between two faces. A face seen exactly edge-on is never met.
class MeshRay {
public:
    MeshRay(const PlacedMesh& placed, const Ray& world, Skip skip = Skip::Nothing)
        : m_index(placed.index()), m_ray(placed.localRay(world)),
          m_slack((1e-9 + 1e-13 * largestMagnitude(world.origin)) * placed.localPerWorld()),
          m_skip(skip)
    {
        const Vec3 size = glm::abs(m_ray.direction);
        const std::array step{m_ray.direction.x, m_ray.direction.y, m_ray.direction.z};
        m_along = size.x > size.y ? (size.x > size.z ? 0 : 2) : (size.y > size.z ? 1 : 2);
        m_across = {m_along == 2 ? 0 : m_along + 1, m_along == 0 ? 2 : m_along - 1};
        m_perStep = 1 / step[m_along];
        m_shear = {step[m_across[0]] * m_perStep, step[m_across[1]] * m_perStep};
    }

    /// From now on, nothing beyond `end` is met.
    void shorten(double end) { m_ray.end = std::min(m_ray.end, end); }

    /// Calls `visit(hit)` for each triangle met below `root`, until a call returns true.
    template <WalkOrder Order, class Visit>
    bool walk(Visit visit, Index root = 0) const
    {
        const auto meet = [&](Index item, Index near) { return meetPatch(item, near, visit); };
        return walkRay<Order>(m_index.tree(), m_ray, m_slack, meet, root);
    }

private:
    /// A corner as the ray sees it: `x` and `y` are its offset across the ray, `z` its parameter.
    Vec3 sheared(VertexId vertex) const
    {
        const Vec3 relative = m_index.mesh().position(vertex) - m_ray.origin;
        const std::array offset{relative.x, relative.y, relative.z};
        const double along = offset[m_along];
        return {offset[m_across[0]] - m_shear.x * along, offset[m_across[1]] - m_shear.y * along,
                along * m_perStep};
    }

    template <class Visit>
    bool meetPatch(Index item, Index near, Visit& visit) const
    {
        const Patch& patch = m_index.patch(item);
        if (patch[1] == patch[2])
            return false;
        const Vec3 a = sheared(patch[0]);
        const Vec3 c = sheared(patch[2]);
        double t = 0;
        return (meetTriangle(a, sheared(patch[1]), c, t) && visit(PatchHit{item, 0, t, near})) ||
               (patch[2] != patch[3] && meetTriangle(a, c, sheared(patch[3]), t) &&
                visit(PatchHit{item, 1, t, near}));
    }

    bool meetTriangle(const Vec3& a, const Vec3& b, const Vec3& c, double& t) const
    {
        const Vec3 low{std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y}),
                       std::min({a.z, b.z, c.z})};
        const Vec3 high{std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y}),
                        std::max({a.z, b.z, c.z})};
        // The box also keeps the slack from lengthening a sharp corner.
        if (std::max({low.x, low.y, -high.x, -high.y}) > m_slack)
            return false;

        const Vec3 weights{cross2(b, c), cross2(c, a), cross2(a, b)};
        const double area = weights.x + weights.y + weights.z;
        const double margin = m_slack * (high.x - low.x + high.y - low.y);
        const double side = std::copysign(1.0, area);
        if (std::min({weights.x * side, weights.y * side, weights.z * side}) < -margin ||
            std::abs(area) <= margin / 2)
            return false;

        t = std::clamp((weights.x * a.z + weights.y * b.z + weights.z * c.z) / area, low.z, high.z);
        return t >= m_ray.start && t <= m_ray.end &&
               area * m_perStep * static_cast<int>(m_skip) <= 0;
    }

    const MeshIndex& m_index;
    Ray m_ray;
    /// How far beside a face the ray may pass and still meet it: rounding, with room to spare.
    double m_slack;
    Skip m_skip;
    std::size_t m_along;
    std::array<std::size_t, 2> m_across;
    double m_perStep;
    Vec2 m_shear;
};

/// The corners of one of a patch's triangles, in the world.
[[nodiscard]] inline std::array<Vec3, 3> worldTriangle(const PlacedMesh& placed, Index item,
                                                       unsigned triangle)
{
    const Patch& patch = placed.index().patch(item);
    return {placed.worldPosition(patch[0]), placed.worldPosition(patch[1 + triangle]),
            placed.worldPosition(patch[2 + triangle])};
}

/// Of unit length, in the world, and out of the front of the triangle that was met.
[[nodiscard]] inline Vec3 worldNormal(const PlacedMesh& placed, const PatchHit& hit)
{
    const auto [a, b, c] = worldTriangle(placed, hit.item, hit.triangle);
    return glm::normalize(glm::cross(b - a, c - a)) * (mirrors(placed.toWorld()) ? -1.0 : 1.0);
}

} // namespace bw
