#pragma once

#include <cstdint>
#include <limits>

namespace bw {

/// A position in one of a mesh's arrays. Element ids are plain indices, since one selection or
/// one hit holds any kind of them; the aliases say which kind a function means.
using Index = std::uint32_t;
using VertexId = Index;
using EdgeId = Index;
using FaceId = Index;

inline constexpr Index NoIndex = std::numeric_limits<Index>::max();

} // namespace bw
