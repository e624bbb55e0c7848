#pragma once

#include "core/mesh/ElementKind.h"
#include "core/mesh/Mesh.h"

#include <QString>

namespace bw {

/// Ids count up, so the lower of two belongs to the older entity.
enum class EntityId : Index { None = NoIndex };

[[nodiscard]] constexpr Index indexOf(EntityId id)
{
    return static_cast<Index>(id);
}

/// A named thing in the scene. One with an empty mesh is a group.
struct Entity {
    EntityId id = EntityId::None;
    QString name;
    EntityId parent = EntityId::None;
    /// From the mesh to the world, not to the parent: changing the parent then moves nothing.
    Mat4 transform{1};
    Mesh mesh;
    /// Entities with the same link are instances, whose mesh is edited as one.
    Stamp link = Stamp::None;
    /// An index into the scene's layers.
    Index layer = 0;
    // The entity's own switches. `Scene::shown` and `Scene::locked` add its parents' and layer's.
    bool hidden = false;
    bool locked = false;
};

} // namespace bw
