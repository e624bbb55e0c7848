#pragma once

#include "core/document/SceneIndex.h"

#include <functional>
#include <optional>

namespace bw {

struct SceneRayHit {
    EntityId entity;
    FaceId face;
    double t;
    Vec3 point;
    /// Of unit length, out of the face's front.
    Vec3 normal;
};

/// The first face on a ray, from either side, among the shown entities that `accept` lets through.
[[nodiscard]] std::optional<SceneRayHit>
castRay(const SceneIndex& index, Ray ray,
        const std::function<bool(const PlacedEntity&)>& accept = nullptr);

} // namespace bw
