#pragma once

#include "core/document/Scene.h"

namespace bw {

class SceneIndex;

// What stands in a space: props, stairs, markers, whole groups and copies of prefabs, and the pits
// and lesser rooms that lie within it. What also stands in a space that stays, stays there. Nothing
// that is locked counts, nor an `entered` group.

/// Of the spaces in and below `ids`, with their doors and windows. Ascending.
[[nodiscard]] std::vector<EntityId> contentsOf(const SceneIndex& index,
                                               std::span<const EntityId> ids, EntityId entered);

enum class Carried : std::uint8_t { Spaces, Things };

/// Whether a space has moved, turned or flipped since `before`.
[[nodiscard]] bool anySpaceMoved(const Scene& scene, const Scene& before);

/// What stood in each such space goes with it, unless it has been moved itself. After a failure the
/// scene is half changed.
Status carryContents(Scene& scene, const SceneIndex& before, Carried what, EntityId entered);

} // namespace bw
