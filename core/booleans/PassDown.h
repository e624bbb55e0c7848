#pragma once

#include "core/document/Scene.h"

namespace bw {

/// Carries an edit of a live result over to its operands, so that a wall can be painted or made
/// higher and its doors stay live. `edited` has the topology of `made`, which is what they gave.
/// False if it moves a corner that the operands have no way to move; they are then half changed.
[[nodiscard]] bool passDown(Scene& scene, EntityId boolean, const Mesh& made, const Mesh& edited);

} // namespace bw
