#pragma once

#include "core/commands/registry/Json.h"
#include "tests/edits/EditRig.h"

namespace bw {

/// Flat ground at height 0, named "ground", with a vertex at each multiple of `cell`.
struct GroundRig : EditRig {
    explicit GroundRig(double size = 16, double cell = 1, const Vec3& at = Vec3(0))
    {
        run("terrain.add", {{"name", "ground"},
                            {"width", size},
                            {"depth", size},
                            {"cell", cell},
                            {"at", toJson(at)}});
    }

    std::vector<Vec3> points(const QString& name = "ground") const
    {
        std::vector<Vec3> all;
        all.reserve(entity(name).mesh.vertexCount());
        for (VertexId id = 0; id < entity(name).mesh.vertexCount(); ++id)
            all.push_back(vertex(name, id));
        return all;
    }

    /// Of the highest vertex that lies straight above or below a place. Very low if there is none.
    double heightAt(double x, double z, const QString& name = "ground") const
    {
        double height = -Infinity;
        for (const Vec3& point : points(name))
            if (std::hypot(point.x - x, point.z - z) < 1e-6)
                height = std::max(height, point.y);
        return height;
    }

    void selectAt(double x, double z, const QString& name = "ground")
    {
        selectVertices({name}, {{x - 0.01, -99, z - 0.01}, {x + 0.01, 99, z + 0.01}});
    }
};

/// The weight at a distance from a soft selection or a dab, written out anew.
[[nodiscard]] inline double smoothFade(double distance, double radius)
{
    const double t = std::min(distance / radius, 1.0);
    return (1 - t) * (1 - t) * (1 + 2 * t);
}

[[nodiscard]] inline bool closeTo(double one, double other, double tolerance = 1e-9)
{
    return std::abs(one - other) <= tolerance;
}

} // namespace bw
