#pragma once

#include "core/base/Result.h"
#include "core/base/Wrap.h"
#include "core/document/EntityTable.h"
#include "core/document/Keys.h"
#include "core/math/Box.h"

#include <QHash>

#include <optional>
#include <vector>

namespace bw {

struct SceneSettings;

struct Layer {
    QString name;
    /// Where surfaces coincide, the layer with the higher order is drawn and picked.
    int order = 0;
    bool hidden = false;
    bool locked = false;
    /// What a .map file said of it, to be written to one again.
    Keys keys;
    /// If not, what is on it is shown and saved, but left out of every export.
    bool exported = true;

    bool operator==(const Layer&) const = default;
};

struct Material {
    QString name;
    /// sRGB, from 0 to 1.
    Vec3 colour{0.72};
    /// The absolute path of its picture, or empty. Files store it relative to themselves.
    QString image;
    /// Lines at every metre, where it has no picture.
    bool grid = false;
    /// Of its picture. A grid always repeats.
    Wraps wrap{};
    /// As a .map file named it, if that is not its name or is not a plain word.
    QString texture;
    /// The numbers that end a face in the .map file of a later game: contents, surface and value.
    QString flags;

    QString inMap() const { return texture.isEmpty() ? name : texture; }
    bool operator==(const Material&) const = default;
};

/// Everything that a file holds. A value: copies share what they have in common, so an edit is
/// "copy, change, commit", and a failed one leaves nothing behind.
class Scene {
public:
    static constexpr Index MaxEntities = 1'000'000;
    static constexpr Index MaxLayers = 64;
    /// How deep parents may nest.
    static constexpr Index MaxDepth = 256;
    /// Larger parts are not filed by place, since each move would have to measure them.
    static constexpr Index MaxFiledVertices = 4096;

    /// No entities, one layer and one material, both named "default".
    Scene();

    /// Changes with every edit.
    Stamp stamp() const { return m_stamp; }

    Index entityCount() const { return m_count; }
    /// Oldest first. The pointers last until this scene changes.
    std::vector<const Entity*> entities() const;
    const Entity* find(EntityId id) const;
    const Entity* find(const QString& name) const;
    /// `id` must be in the scene.
    const Entity& entity(EntityId id) const { return *m_entities[indexOf(id)]; }

    // These are ascending, and cost by what they find. The spans last until this scene changes.
    std::span<const EntityId> childrenOf(EntityId parent) const;
    /// Empty for no link.
    std::span<const EntityId> instancesOf(Stamp link) const;
    /// The entities that stand along its path.
    std::span<const EntityId> followersOf(EntityId path) const;
    /// Empty for no prefab.
    std::span<const EntityId> copiesOfPrefab(const QString& name) const;
    /// The parts of booleans whose bounds may touch a box, but none of over `MaxFiledVertices`.
    std::vector<EntityId> partsNear(const Box& box) const;

    /// `wanted` if it is free, else `wanted.001` and so on.
    QString uniqueName(const QString& wanted) const;

    /// Fails if `added` more entities would pass the limit.
    Status checkRoomFor(std::size_t added) const;
    /// Gives the entity its id, and a suffix if its name is taken.
    EntityId add(Entity entity);
    /// Replaces the entity with the same id. A new name must be free.
    void replace(Entity entity);
    /// Removes one entity. The caller sees to its children.
    void remove(EntityId id);

    bool shown(const Entity& entity) const;
    bool locked(const Entity& entity) const;
    bool selectable(const Entity& entity) const { return shown(entity) && !locked(entity); }
    /// `roots` and all that lies below them, oldest first.
    std::vector<EntityId> withDescendants(std::span<const EntityId> roots) const;

    const SharedArray<Layer>& layers() const { return m_layers; }
    std::optional<Index> findLayer(const QString& name) const;
    /// Replaces the layer of that name, or adds it. Returns its index.
    Index setLayer(Layer layer);
    /// For renaming or removing one. The caller sees to the indices that entities hold.
    void setLayers(SharedArray<Layer> layers);

    const SharedArray<Material>& materials() const { return m_materials; }
    std::optional<Index> findMaterial(const QString& name) const;
    /// Replaces the material of that name, or adds it. Returns its index.
    Index setMaterial(Material material);

    const SceneSettings& settings() const { return *m_settings; }
    void setSettings(SceneSettings settings);

    /// The entities added, replaced or removed since `other`, in time proportional to the change.
    std::vector<EntityId> changedSince(const Scene& other) const;
    /// The memory that this scene adds to that of `other`.
    std::size_t bytesBeyond(const Scene& other) const;

private:
    using NameTable = QHash<QString, EntityId>;

    void setName(const QString& name, EntityId id);
    /// Keeps the tables true when an entity is added, replaced or removed. Either may be null.
    void refile(const Entity* old, const Entity* now);
    bool inherits(const Entity& entity, bool Entity::*own, bool Layer::*ofLayer) const;

    /// By id, with null for one that was removed.
    SharedArray<std::shared_ptr<const Entity>, 7> m_entities;
    /// Many small tables, so that a new name copies one of them and not all names.
    SharedArray<NameTable, 5> m_names;
    EntityTable m_byParent;
    EntityTable m_byLink;
    EntityTable m_byPath;
    EntityTable m_byPrefab;
    EntityTable m_partsByCell;
    SharedArray<Layer> m_layers;
    SharedArray<Material> m_materials;
    std::shared_ptr<const SceneSettings> m_settings;
    Index m_count = 0;
    Stamp m_stamp = newStamp();
};

} // namespace bw
