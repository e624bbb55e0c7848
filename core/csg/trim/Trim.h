#pragma once

#include "core/csg/Shards.h"

#include <functional>

// For meshes that the boolean kernel cannot take, since they are open or cross themselves. Faces
// are split along the lines in which they meet, and each piece is kept or dropped by what lies to
// its two sides. No face merges with another, and those away from the lines are left as they are.

namespace bw::csg {

/// A part of a face through which no other face passes.
struct FacePiece {
    FaceId face = 0;
    Vec3 normal{0};
    /// A few points on it, the one with most room first.
    std::span<const Vec3> points;
};

enum class Fate : std::uint8_t { Drop, Keep, Turn };

struct Trimming {
    /// Those that are split and judged, ascending. The rest of the mesh is kept.
    std::vector<FaceId> faces;
    /// Points and planes that lie closer than this are one.
    double tolerance = 0;
    /// If it is set, the faces from this one on split those before it and the other way round,
    /// and neither group splits itself.
    FaceId firstOfCutter = NoIndex;
    /// These split the cutter too, but are no faces.
    std::vector<Shard> blades;
    std::function<Fate(const FacePiece&)> judge;
};

/// Of pieces that end up covering each other, the one of the earlier face stays.
[[nodiscard]] Mesh trimmed(const Mesh& mesh, const Trimming& trimming);

} // namespace bw::csg
