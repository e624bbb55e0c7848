#pragma once

#include "core/base/Result.h"
#include "core/sculpt/Falloff.h"
#include "core/transform/Motion.h"

#include <functional>
#include <span>

namespace bw {

class Scene;

/// A part of a selection, and how it moves.
struct MovingPiece {
    Selection elements;
    /// A part of the motion, from 0 to 1: that much of its offset, its angle or its growth.
    std::function<Motion(double part)> motion;
};

/// Moves the pieces that `selection` is made of, and each vertex near them by its weight, as the
/// nearest piece moves. `index` has the meshes of `scene`. The result is as for `moveElements`.
Result<Selection> moveSoftly(Scene& scene, const SceneIndex& index, const Selection& selection,
                             std::span<const MovingPiece> pieces, const Softness& softness);

} // namespace bw
