#pragma once

#include "core/document/SceneRay.h"
#include "core/sculpt/Brush.h"

#include <optional>
#include <span>

namespace bw {

class Overlay;

/// The first face on a ray among some entities, which ascend. With none, among all that can be
/// sculpted.
[[nodiscard]] std::optional<SceneRayHit> groundOn(const SceneIndex& index, const Ray& ray,
                                                  std::span<const EntityId> entities = {});

/// The brush's reach and its core, draped over those entities.
void drawBrushRing(Overlay& overlay, const SceneIndex& index, std::span<const EntityId> entities,
                   const Brush& brush, const Vec3& centre);

} // namespace bw
