#include "core/document/Copies.h"

#include "core/document/Hierarchy.h"
#include "core/document/Overrides.h"
#include "core/document/Parts.h"
#include "core/document/Prefabs.h"
#include "core/document/Rows.h"
#include "core/document/SceneSettings.h"
#include "core/recipe/Evaluate.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

namespace bw {
namespace {

/// Where both an entity and its parent or its path are among `copies`, so are the new ones.
Result<std::vector<EntityId>> addCopies(Scene& scene, const std::vector<Entity>& copies,
                                        bool keepOtherParents)
{
    if (const Status room = scene.checkRoomFor(copies.size()); !room)
        return room.error();
    std::vector<EntityId> added;
    std::unordered_map<EntityId, EntityId> copyOf;
    for (const Entity& copy : copies)
        copyOf[copy.id] = added.emplace_back(scene.add(copy));
    for (const Entity& copy : copies) {
        const auto parent = copyOf.find(copy.parent);
        const EntityId other = keepOtherParents ? copy.parent : EntityId::None;
        setField(scene, copyOf[copy.id], &Entity::parent,
                 parent != copyOf.end() ? parent->second : other);
        if (const auto path = copyOf.find(copy.along); path != copyOf.end()) {
            setField(scene, copyOf[copy.id], &Entity::along, path->second);
        } else if (copy.along != EntityId::None && !keepOtherParents) {
            Entity stray = scene.entity(copyOf[copy.id]);
            releaseFromPath(stray);
            scene.replace(std::move(stray));
        }
    }
    return added;
}

std::vector<Entity> unlinkedCopies(const Scene& scene, std::span<const EntityId> ids)
{
    std::vector<Entity> copies;
    std::unordered_map<Stamp, Stamp> newLinks{{Stamp::None, Stamp::None}};
    for (const EntityId id : ids) {
        Entity& copy = copies.emplace_back(scene.entity(id));
        copy.link = newLinks.try_emplace(copy.link, newStamp()).first->second;
    }
    return copies;
}

/// Takes the layers and materials of one scene into another, as they are met.
class Translator {
public:
    Translator(Scene& into, const Scene& from)
        : m_into(into), m_from(from), m_materials(from.materials().size(), NoIndex)
    {
        m_materials[0] = 0;
    }

    Index layer(Index old)
    {
        const Layer& wanted = m_from.layers()[old];
        if (const auto known = m_into.findLayer(wanted.name))
            return *known;
        return old == 0 || m_into.layers().size() >= Scene::MaxLayers ? 0 : m_into.setLayer(wanted);
    }

    Mesh mesh(const Mesh& old)
    {
        if (old.data().materials.empty())
            return old;
        const auto [known, isNew] = m_meshes.try_emplace(old.stamp());
        if (isNew) {
            MeshData data = old.data();
            for (FaceId face = 0; face < data.materials.size(); ++face)
                data.materials.set(face, material(data.materials[face]));
            known->second = old.withSameTopology(std::move(data));
        }
        return known->second;
    }

    /// Forms that were the same stay so, which is how a part is known to match its owner.
    Form form(const Form& old)
    {
        if (!old.recipe)
            return {mesh(old.mesh)};
        if (!m_recipes.contains(old.recipe.get())) {
            Recipe recipe = *old.recipe;
            recipe.mesh = mesh(recipe.mesh);
            for (const Stamp key : recipe.operandKeys())
                recipe.operandWith(key)->form = form(recipe.operandWith(key)->form);
            m_recipes[old.recipe.get()] =
                std::make_shared<const Recipe>(trusted(std::move(recipe)));
        }
        return {mesh(old.mesh), m_recipes[old.recipe.get()]};
    }

    /// The name that a prefab has from now on. One that only shares its name with another gets a
    /// new one.
    QString prefab(const Entity& copy)
    {
        const auto [known, isNew] = m_prefabs.try_emplace(copy.prefab);
        if (!isNew)
            return known->second;
        PrefabRecord record = prefabRecordOf(m_from, copy.prefab);
        QString& name = known->second = prefabInFile(m_into, record.file);
        if (record.file.isEmpty() && sharesMembers(copy))
            name = copy.prefab;
        if (!name.isEmpty())
            return name;
        name = uniquePrefabName(m_into, copy.prefab);
        while (name != copy.prefab && hasPrefab(m_from, name))
            name = uniquePrefabName(m_into, name + " 2");
        record.unplaced = nullptr;
        setPrefabRecord(m_into, name, record);
        return name;
    }

    void overriddenMaterials(const Overrides& overrides)
    {
        for (const auto& swap : overrides.materials)
            if (const auto index = m_from.findMaterial(swap.second))
                material(*index);
    }

private:
    bool sharesMembers(const Entity& copy) const
    {
        const auto unplaced = prefabRecordOf(m_into, copy.prefab).unplaced;
        const Scene& holder = unplaced ? *unplaced : m_into;
        const auto copies = holder.copiesOfPrefab(copy.prefab);
        if (copies.empty())
            return false;
        std::unordered_set<MemberKey> keys;
        for (const Member& member : membersOfCopy(holder, copies.front()))
            keys.insert(holder.entity(member.id).member);
        const std::vector<Member> members = membersOfCopy(m_from, copy.id);
        return (keys.empty() && members.empty()) ||
               std::ranges::any_of(members, [&](const Member& member) {
                   return keys.contains(m_from.entity(member.id).member);
               });
    }

    Index material(Index old)
    {
        if (m_materials[old] == NoIndex) {
            const Material& wanted = m_from.materials()[old];
            const auto known = m_into.findMaterial(wanted.name);
            const bool fits = m_into.materials().size() < MaxMaterials;
            m_materials[old] = !known && fits ? m_into.setMaterial(wanted) : known.value_or(0);
        }
        return m_materials[old];
    }

    Scene& m_into;
    const Scene& m_from;
    std::vector<Index> m_materials;
    std::unordered_map<Stamp, Mesh> m_meshes;
    std::map<QString, QString> m_prefabs;
    std::unordered_map<const Recipe*, std::shared_ptr<const Recipe>> m_recipes;
};

} // namespace

Result<std::vector<EntityId>> duplicateEntities(Scene& scene, std::span<const EntityId> ids,
                                                bool linked)
{
    if (!linked)
        return addCopies(scene, unlinkedCopies(scene, ids), true);
    // Parts follow their owner's recipe, so they need no link to the originals.
    std::vector<Entity> copies = unlinkedCopies(scene, ids);
    for (Entity& copy : copies) {
        const Entity* owner = ownerOf(scene, copy);
        if (owner != nullptr
                ? std::ranges::binary_search(ids, owner->id) || copy.boolean() != nullptr
                : copy.mesh.empty() && !copy.recipe)
            continue;
        if (scene.entity(copy.id).link == Stamp::None)
            setField(scene, copy.id, &Entity::link, newStamp());
        copy.link = scene.entity(copy.id).link;
    }
    return addCopies(scene, copies, true);
}

Result<std::vector<EntityId>> transplantEntities(Scene& into, const Scene& from,
                                                 std::span<const EntityId> ids)
{
    Translator translator(into, from);
    std::vector<Entity> copies = unlinkedCopies(from, ids);
    for (Entity& copy : copies) {
        copy.layer = translator.layer(copy.layer);
        const Form form = translator.form(copy.form());
        copy.mesh = form.mesh;
        copy.recipe = form.recipe;
        if (!copy.prefab.isEmpty())
            copy.prefab = translator.prefab(copy);
        if (copy.overrides)
            translator.overriddenMaterials(*copy.overrides);
    }
    return addCopies(into, copies, false);
}

} // namespace bw
