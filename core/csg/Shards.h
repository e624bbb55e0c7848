#pragma once

#include "core/csg/BoxTree.h"
#include "core/csg/Lattice.h"
#include "core/mesh/Triangulation.h"

#include <optional>

namespace bw::csg {

using Segment = std::array<Vec3, 2>;

/// A triangle of a face, as it is drawn, that can be tested against others with no topology.
struct Shard {
    std::array<Vec3, 3> corners{};
    /// That of a flat face, or its reverse where the outline has crossed itself. Zero for a
    /// sliver.
    Vec3 normal{0};
    FaceId face = NoIndex;
    CornerTriangle places{};
    bool ofFlatFace = false;

    Box bounds() const;
    /// Its least height.
    double width() const;
    /// A point that is unlikely to lie on a grid.
    Vec3 within() const { return corners[0] * 0.3137 + corners[1] * 0.3319 + corners[2] * 0.3544; }
    bool liesInPlaneOf(const Shard& other, double tolerance) const;
    /// For one in the same plane: they share an area that is wider than `depth`.
    bool overlaps(const Shard& other, double depth) const;
    /// They pass through each other by more than `depth`, or cover each other and face the same
    /// way, or are folds of one face.
    bool clashes(const Shard& other, double depth) const;
    /// For one in another plane: the line in which they cross or touch.
    std::optional<Segment> lineWith(const Shard& other, double tolerance) const;
};

[[nodiscard]] Shard shardThrough(const Vec3& a, const Vec3& b, const Vec3& c);
/// Face by face. A face is flat if no corner lies further than `flatness` from its plane,
/// and a sliver is no wider than that.
[[nodiscard]] std::vector<Shard> shardsOf(const Mesh& mesh, std::span<const FaceId> faces,
                                          double flatness);
[[nodiscard]] BoxTree treeOf(std::span<const Shard> shards, double margin);

/// Counts how often a surface wraps round points, along rays towards +X.
class Windings {
public:
    /// Of the surface, it needs only the shards that touch `raysFrom` those points.
    explicit Windings(std::vector<Shard> shards);

    /// The exits on the ray less the entries: 1 inside a solid, and 0 outside.
    int at(const Vec3& point) const;

private:
    std::vector<Shard> m_shards;
    Box m_room;
    Lattice m_lattice;
    BoxTree m_tree;
};

/// Round the rays from the points of `region`, as far as the side of `bounds`.
[[nodiscard]] inline Box raysFrom(Box region, const Box& bounds)
{
    region.max.x = std::max(region.max.x, bounds.max.x);
    return region;
}

} // namespace bw::csg
