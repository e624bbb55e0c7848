#pragma once

#include "core/document/SceneIndex.h"
#include "picking/gpu/LargeMesh.h"

#include <unordered_map>

namespace bw {

/// The scene's surfaces on the graphics card, kept in step by sending only what changed.
///
/// Small meshes lie together in one batch, so that thousands take one draw call. Transforms lie
/// in a table that the shader reads, so that moving an entity sends no vertices.
class GpuScene {
public:
    /// Where an entity's patches are.
    struct Resident {
        Stamp mesh = Stamp::None;
        Vec3 origin;
        /// For a mesh in the batch.
        PatchRange batched;
        /// For any other.
        std::shared_ptr<LargeMesh> large;
    };

    void update(const SceneIndex& index);

    /// `id` must be in the index.
    const Resident& resident(EntityId id) const { return m_residents[indexOf(id)]; }
    const PatchBuffer& batch() const { return m_batch; }
    /// Four texels for each entity id, as `surface.vert` reads them.
    const GlTable& placements() const { return m_placements; }
    std::size_t uploadedBytes() const { return m_uploadedBytes; }

private:
    using Changed = std::span<const EntityId>;

    bool recolours(const Scene& scene) const;
    void updateLargeMeshes(const SceneIndex& index, Changed changed);
    std::shared_ptr<LargeMesh> largeMeshFor(const MeshIndex& source,
                                            std::shared_ptr<LargeMesh> spare);
    void updateBatch(const SceneIndex& index, Changed changed);
    void rebuildBatch(const SceneIndex& index);
    /// False if the batch has no room.
    bool storeInBatch(const PlacedEntity& entity);
    void updatePlacements(const SceneIndex& index, Changed changed);

    Scene m_scene;
    /// By entity id.
    std::vector<Resident> m_residents;
    std::unordered_map<Stamp, std::weak_ptr<LargeMesh>> m_largeMeshes;
    QuadIndices m_indices;
    PatchBuffer m_batch{m_indices};
    /// The batch fills from its end, since newer entities are drawn first.
    Index m_batchRoom = 0;
    GlTable m_placements{GL_RGBA32F};
    std::size_t m_placementCapacity = 0;
    std::size_t m_uploadedBytes = 0;
};

} // namespace bw
