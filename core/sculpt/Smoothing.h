#pragma once

#include "core/sculpt/MeshPoints.h"

#include <optional>

namespace bw {

// In both, a border or a run of loose edges is smoothed along itself, and its ends and the corners
// of a sheet stay.

/// `times` over, takes each point `strength` of the way to the mean of its neighbours.
void smoothPoints(MeshPoints& mesh, int times, double strength);
/// The same within the surface, which evens the spacing and keeps the form.
void relaxPoints(MeshPoints& mesh, int times, double strength);

struct Jitter {
    /// No point goes further.
    double distance = 0.1;
    unsigned seed = 0;
    /// Of unit length. With neither this nor `alongNormals`, points go any way.
    std::optional<Vec3> direction;
    bool alongNormals = false;
};

/// Vertices that lie in one place stay together.
void randomisePoints(MeshPoints& mesh, const Jitter& jitter);

} // namespace bw
