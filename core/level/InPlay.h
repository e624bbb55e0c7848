#pragma once

#include "core/document/Scene.h"

namespace bw {

/// Whether an entity counts in the level. A reference is only there to be looked at.
[[nodiscard]] inline bool inPlay(const Scene& scene, const Entity& entity)
{
    return scene.shown(entity) && entity.role != Role::Reference;
}

} // namespace bw
