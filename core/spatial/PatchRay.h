#pragma once

#include "core/spatial/PlacedMesh.h"

namespace bw {

/// The faces that a ray passes through, by the side from which it comes.
enum class Skip : std::int8_t { Fronts = -1, Nothing = 0, Backs = 1 };

/// How far beside a face a ray may pass and still meet it, in the mesh's space: rounding, with room
/// to spare.
[[nodiscard]] inline double slackOf(const Ray& world, const PlacedMesh& placed)
{
    return (1e-9 + 1e-13 * largestMagnitude(world.origin)) * placed.localPerWorld();
}

/// The four corners of a patch side by side: x of them all, then y, then z.
struct CornerLanes {
    explicit CornerLanes(const PatchCorners& at)
        : along{Double4{at[0]->x, at[1]->x, at[2]->x, at[3]->x},
                Double4{at[0]->y, at[1]->y, at[2]->y, at[3]->y},
                Double4{at[0]->z, at[1]->z, at[2]->z, at[3]->z}}
    {}

    std::array<Double4, 3> along;
};

/// A ray against single patches, in doubles and in their mesh's space. The border of a face counts
/// as part of it, so no ray slips between two faces. A face seen exactly edge-on is never met.
class PatchRay {
public:
    /// Unset, so that an array of them costs nothing.
    PatchRay() = default;

    PatchRay(const Ray& ray, double slack, Skip skip)
        : m_start(ray.start), m_end(ray.end), m_slack(slack)
    {
        const Vec3 size = glm::abs(ray.direction);
        const int along = size.x > size.y ? (size.x > size.z ? 0 : 2) : (size.y > size.z ? 1 : 2);
        m_axes = {along == 2 ? 0 : along + 1, along == 0 ? 2 : along - 1, along};
        m_origin = turned(ray.origin);
        const auto step = turned(ray.direction);
        m_perStep = 1 / step[2];
        m_shear = {step[0] * m_perStep, step[1] * m_perStep};
        m_skipped = m_perStep * static_cast<int>(skip);
    }

    /// Bit 0 says whether it meets the triangle (a, b, c) of the patch, and bit 1 (a, c, d).
    /// `t` is the ray's parameter on each.
    unsigned meets(const CornerLanes& corners, Double2& t) const
    {
        const Double4 along = offsets(corners, 2);
        const Pairs x(offsets(corners, 0) - m_shear[0] * along);
        const Pairs y(offsets(corners, 1) - m_shear[1] * along);
        const Pairs z(along * m_perStep);

        const Pairs weights(x.b * y.c - y.b * x.c, x.c * y.a - y.c * x.a, x.a * y.b - y.a * x.b);
        const Double2 area = weights.a + weights.b + weights.c;
        const Double2 margin = m_slack * (x.high() - x.low() + y.high() - y.low());
        const Double2 outside = area > 0 ? -weights.low() : weights.high();
        const unsigned within = bitsOf(outside <= margin);
        if (within == 0)
            return 0;
        t = (weights.a * z.a + weights.b * z.b + weights.c * z.c) / area;
        t = lanewiseMin(lanewiseMax(t, z.low()), z.high());
        const Double2 beside =
            lanewiseMax(lanewiseMax(x.low(), y.low()), -lanewiseMin(x.high(), y.high()));
        return within & bitsOf(beside <= m_slack) & bitsOf(lanewiseMax(area, -area) > margin / 2) &
               bitsOf(t >= m_start) & bitsOf(t <= m_end) & bitsOf(area * m_skipped <= 0);
    }

private:
    /// One value for each corner of the two triangles, which lie side by side in the lanes.
    struct Pairs {
        Pairs(Double2 atA, Double2 atB, Double2 atC) : a(atA), b(atB), c(atC) {}

        explicit Pairs(const Double4& corners)
            : Pairs(__builtin_shufflevector(corners, corners, 0, 0),
                    __builtin_shufflevector(corners, corners, 1, 2),
                    __builtin_shufflevector(corners, corners, 2, 3))
        {}

        Double2 low() const { return lanewiseMin(lanewiseMin(a, b), c); }
        Double2 high() const { return lanewiseMax(lanewiseMax(a, b), c); }

        Double2 a;
        Double2 b;
        Double2 c;
    };

    /// Unlike glm's subscript, this does not branch.
    static double coordinate(const Vec3& vector, int axis)
    {
        double value = 0;
        std::memcpy(&value, reinterpret_cast<const char*>(&vector) + axis * sizeof(double),
                    sizeof(double));
        return value;
    }

    std::array<double, 3> turned(const Vec3& vector) const
    {
        return {coordinate(vector, m_axes[0]), coordinate(vector, m_axes[1]),
                coordinate(vector, m_axes[2])};
    }

    Double4 offsets(const CornerLanes& corners, std::size_t at) const
    {
        return corners.along[m_axes[at]] - m_origin[at];
    }

    /// Two axes across the ray, then the one along which it runs most.
    std::array<int, 3> m_axes;
    std::array<double, 3> m_origin;
    std::array<double, 2> m_shear;
    double m_perStep;
    /// Has the sign of the areas of the triangles that are skipped, or is zero.
    double m_skipped;
    double m_start;
    double m_end;
    double m_slack;
};

} // namespace bw
