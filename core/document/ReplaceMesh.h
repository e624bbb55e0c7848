#pragma once

#include "core/document/Scene.h"

namespace bw {

/// An entity's new mesh, with what it is made from if it stays parametric or keeps modifiers.
struct MeshChange {
    EntityId entity = EntityId::None;
    Mesh mesh;
    std::shared_ptr<const ShapeRecipe> shape;
    std::shared_ptr<const ModifierStack> modifiers;
};

/// The one way in which an edit changes meshes: each entity and all its linked instances get the
/// change. Of two changes to instances of one mesh, the first counts. A mesh with the same
/// topology keeps the entity's live modifiers, and changes their base.
void replaceMeshes(Scene& scene, std::span<const MeshChange> changes);

/// Leaves a plain mesh. It looks through the whole scene for an instance, so batch many changes.
void replaceMesh(Scene& scene, EntityId entity, Mesh mesh);

/// Makes the copies of fixed modifiers anew for the entities that have moved since `before`, and
/// returns those whose element ids changed. Each has copies of its own, so none stays an instance.
std::vector<EntityId> followFixedModifiers(Scene& scene, const Scene& before);

/// Where a large mesh has the very faces that it had in `earlier`, it takes over that topology. The
/// steps of a drag then refit the search tree instead of building it anew.
void adoptTopologies(Scene& scene, const Scene& earlier);

/// How many entities share this one's mesh, itself included.
[[nodiscard]] Index instanceCount(const Scene& scene, const Entity& entity);

} // namespace bw
