#pragma once

#include "picking/cpu/Visibility.h"

namespace bw {

/// A point of a batch, in pixels from the pane's centre and with its `z` in pane space.
struct BeamPoint {
    double x;
    double y;
    double z;
    /// In the batch.
    Index place;
};

/// Marks the hidden ones among points that lie close together on screen, within `box` and beyond
/// the near plane. It gives the answers that their sight lines would, for a fraction of the work:
/// the trees are walked once for all, each patch on the way is projected once, and an exact test
/// is left only where floats cannot decide. If any is hidden, `occluder` is what hides one.
void castBeam(const PickScope& scope, std::span<const BeamPoint> points, const Box& box,
              PointBatch& batch, Occluder& occluder);

} // namespace bw
