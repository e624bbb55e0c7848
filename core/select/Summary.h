#pragma once

#include "core/document/Selection.h"
#include "core/math/Box.h"

namespace bw {

/// How much a selection holds, and where.
struct SelectionSummary {
    /// By `ElementKind`. Entities count their children's elements too, and elements what they are
    /// made of.
    std::array<std::size_t, 3> counts{};
    /// Tight, in the world.
    Box bounds;
};

[[nodiscard]] SelectionSummary summaryOf(const Scene& scene, const Selection& selection);

} // namespace bw
