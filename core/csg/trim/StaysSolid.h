#pragma once

#include "core/base/Result.h"
#include "core/mesh/Mesh.h"

namespace bw {

/// No crossing is resolved in a place that holds more faces.
inline constexpr Index MostResolvedFaces = 200'000;

/// What becomes of faces that an edit leaves back to back, with no thickness between them.
enum class Fins : std::uint8_t { Keep, Remove };

/// `after`, unless that is closed and the edit has made it cross itself. Then its faces are cut
/// where they meet: what was pushed out of the far side is gone, and what overlaps is one. Fails if
/// nothing would be left, or no sound solid. A mesh that was unsound where it was edited may stay
/// so, and parts may touch. The cost follows the edit.
Result<Mesh> keptSolid(const Mesh& before, const Mesh& after, Fins fins = Fins::Keep);

/// The same for all the crossings of a closed mesh. It is the same mesh if there are none.
Result<Mesh> withCrossingsResolved(const Mesh& mesh);

} // namespace bw
