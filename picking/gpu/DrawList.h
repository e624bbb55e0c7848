#pragma once

#include "core/document/Selection.h"
#include "picking/gpu/GpuScene.h"
#include "picking/gpu/Lens.h"

namespace bw {

/// The shown surfaces, ordered so that where surfaces coincide the later one is the one that a
/// pick takes: on the higher layer, else holding a selection, else older.
[[nodiscard]] std::vector<EntityId> drawOrder(const SceneIndex& index, const Selection& selection);

/// One draw call.
struct DrawStep {
    const PatchBuffer* buffer = nullptr;
    /// `None` for the batch, whose vertices name their entities.
    EntityId entity = EntityId::None;
    std::vector<PatchRange> ranges;
    std::size_t patches = 0;
};

/// What one view sees of the entities in `order`, in as few calls as keep that order.
struct DrawList {
    DrawList(const GpuScene& scene, const SceneIndex& index, std::span<const EntityId> order,
             const Lens& lens);

    std::vector<DrawStep> steps;
    /// The diagonal of the largest entity in it, on which rounding errors depend.
    double largestSize = 0;
};

} // namespace bw
