#pragma once

#include "core/document/Entity.h"
#include "core/sculpt/Brush.h"

#include <vector>

namespace bw {

struct ToolContext;

struct StrokeStart {
    Brush brush;
    /// Ascending.
    std::vector<EntityId> entities;
    /// Where the press met them.
    Vec3 point;
};

/// Dabs along a drag or, for a ramp, goes from the press to the release or to a second click.
void beginStroke(const ToolContext& context, const StrokeStart& start);

} // namespace bw
