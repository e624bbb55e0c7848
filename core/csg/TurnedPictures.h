#pragma once

#include "core/mesh/Mesh.h"

namespace bw::csg {

/// A cutter whose locked pictures read the right way from behind its faces, which is how a cut
/// shows them. One that was locked on the cut does so already, and stays.
[[nodiscard]] Mesh withPicturesTurned(const Mesh& cutter);

} // namespace bw::csg
