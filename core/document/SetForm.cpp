#include "core/document/SetForm.h"

#include "core/document/Conflict.h"
#include "core/document/Hierarchy.h"
#include "core/document/Parts.h"
#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/recipe/Rework.h"
#include "core/shapes/ReviseShape.h"

#include <unordered_set>

namespace bw {
namespace {

std::optional<Vec3> footBehind(const Recipe* recipe)
{
    const PlacedShape shape = shapeBehind(recipe);
    if (!shape)
        return std::nullopt;
    return transformPoint(shape.placing, footOf(*shape.recipe));
}

/// A pivot that lies where a shape stands goes on doing so.
void takeForm(Entity& entity, const Form& form)
{
    const auto foot = footBehind(form.recipe.get());
    const auto oldFoot = footBehind(entity.recipe.get());
    if (foot && oldFoot && glm::distance(entity.pivot, *oldFoot) < 1e-9)
        entity.pivot = *foot;
    else if (entity.mesh.empty() && entity.part != Stamp::None && !form.mesh.empty())
        entity.pivot = foot.value_or(boundsOf(form.mesh).centre());
    entity.mesh = form.mesh;
    entity.recipe = form.recipe;
}

/// Removes entities, and the groups that held nothing else. What else hung from them goes to the
/// nearest parent that would not take it for an operand.
void removeAll(Scene& scene, std::unordered_set<EntityId> gone)
{
    if (gone.empty())
        return;
    const Scene before = scene;
    std::unordered_set<EntityId> emptied;
    for (const EntityId id : gone)
        if (const Entity* group = before.find(before.entity(id).parent);
            group != nullptr && before.entity(id).part != Stamp::None && group->mesh.empty() &&
            !group->recipe && !gone.contains(group->id))
            emptied.insert(group->id);
    std::erase_if(emptied, [&](EntityId group) {
        return !std::ranges::all_of(before.childrenOf(group),
                                    [&](EntityId id) { return gone.contains(id); });
    });
    gone.merge(emptied);

    for (const EntityId id : gone) {
        const Entity* parent = before.find(id);
        while (parent != nullptr && (gone.contains(parent->id) || parent->boolean() != nullptr))
            parent = before.find(parent->parent);
        for (const EntityId child : before.childrenOf(id))
            if (!gone.contains(child))
                setField(scene, child, &Entity::parent,
                         parent != nullptr ? parent->id : EntityId::None);
        scene.remove(id);
    }
}

void addWithParts(const Scene& scene, EntityId id, std::unordered_set<EntityId>& to)
{
    to.insert(id);
    for (const EntityId part : partsOf(scene, id))
        addWithParts(scene, part, to);
}

/// Linked markers share their sign, but each keeps its own properties; and pictures their image.
Form withOwnMeaning(Form form, const Entity& instance)
{
    if (!form.recipe || (instance.marker() == nullptr && instance.image() == nullptr))
        return form;
    Recipe recipe = *form.recipe;
    if (auto* source = recipe.as<MarkerSource>(); source != nullptr && instance.marker() != nullptr)
        source->marker = *instance.marker();
    else
        recipe.source = instance.recipe->source;
    return {form.mesh, std::make_shared<const Recipe>(std::move(recipe))};
}

class FormSetter {
public:
    explicit FormSetter(Scene& scene) : m_scene(scene) {}

    void run(std::span<const FormChange> changes)
    {
        std::unordered_map<Stamp, Form> byLink;
        std::unordered_set<EntityId> done;
        for (const FormChange& change : changes) {
            const Entity& entity = m_scene.entity(change.entity);
            const Form form{change.form.recipe ? following(entity.mesh, change.form.mesh)
                                               : change.form.mesh,
                            change.form.recipe};
            if (entity.link != Stamp::None && !byLink.try_emplace(entity.link, form).second)
                continue;
            done.insert(entity.id);
            setWhole(entity.id, form);
        }
        // In order of age, so that new parts are named the same way each time.
        std::map<EntityId, Entity> others;
        for (const auto& [link, form] : byLink)
            for (const EntityId id : m_scene.instancesOf(link))
                if (!done.contains(id))
                    others.emplace(id, m_scene.entity(id));
        for (const auto& [id, entity] : others)
            setInstance(entity, byLink.at(entity.link));
        removeAll(m_scene, std::move(m_gone));
        if (!m_linkedParts.empty())
            FormSetter(m_scene).run(m_linkedParts);
    }

    void runAlone(std::span<const FormChange> changes)
    {
        for (const FormChange& change : changes)
            setWhole(change.entity, change.form);
        removeAll(m_scene, std::move(m_gone));
    }

private:
    void setInstance(const Entity& entity, const Form& form)
    {
        // It could come to lie inside itself.
        if (entity.part != Stamp::None && form.recipe && form.recipe->as<Boolean>() != nullptr)
            setField(m_scene, entity.id, &Entity::link, Stamp::None);
        else
            setWhole(entity.id, withOwnMeaning(form, entity));
    }

    void setWhole(EntityId id, const Form& form)
    {
        Entity entity = m_scene.entity(id);
        const bool hasParts =
            entity.boolean() != nullptr || (form.recipe && form.recipe->as<Boolean>() != nullptr);
        if (hasParts && !m_before)
            m_before = m_scene;
        takeForm(entity, placedAt(form, entity.transform));
        store(std::move(entity));
        if (hasParts)
            matchParts(id, partsOf(*m_before, id));
    }

    void store(Entity entity)
    {
        if (entity.part != Stamp::None && entity.boolean() != nullptr)
            entity.link = Stamp::None;
        const Entity& old = m_scene.entity(entity.id);
        if (entity.mesh.stamp() != old.mesh.stamp() || entity.recipe != old.recipe ||
            entity.transform != old.transform || entity.parent != old.parent)
            m_scene.replace(std::move(entity));
    }

    /// Those of `candidates` that the owner has no use for are offered to its base, which is where
    /// they belong after the owner's recipe was wrapped in another.
    void matchParts(EntityId ownerId, std::vector<EntityId> candidates)
    {
        const Entity owner = m_scene.entity(ownerId);
        std::unordered_map<Stamp, EntityId> byKey;
        for (const EntityId id : candidates)
            byKey.try_emplace(m_scene.entity(id).part, id);
        const auto take = [&](Stamp key) {
            const auto node = byKey.extract(key);
            return node ? node.mapped() : EntityId::None;
        };

        const Boolean* boolean = owner.boolean();
        const bool hasBase = boolean != nullptr && boolean->key != Stamp::None;
        EntityId base = hasBase ? take(boolean->key) : EntityId::None;
        if (hasBase && base == EntityId::None)
            base = addPart(owner, boolean->key, boolean->base, " base");
        for (const Step& step : boolean != nullptr ? owner.recipe->steps : std::span<const Step>())
            if (const Operand* operand = step.operand()) {
                EntityId part = take(step.key);
                if (part == EntityId::None)
                    part = addPart(owner, step.key, *operand,
                                   step.as<Hollow>() != nullptr ? " inside" : nullptr);
                setPart(owner, part, operand->form, shownPlacing(*owner.recipe, step), {});
            }

        std::erase_if(candidates,
                      [&](EntityId id) { return !byKey.contains(m_scene.entity(id).part); });
        if (hasBase)
            setPart(owner, base, boolean->base.form, boolean->base.placing, std::move(candidates));
        else
            for (const EntityId id : candidates)
                addWithParts(*m_before, id, m_gone);
    }

    /// With a `suffix`, it is named after its owner.
    EntityId addPart(const Entity& owner, Stamp key, const Operand& operand, const char* suffix)
    {
        constexpr int LongestStem = 239;
        const bool base = key == owner.boolean()->key;
        Entity part{.name = suffix != nullptr ? owner.name.left(LongestStem) + suffix
                                              : QString(operand.name).remove(TheirSuffix),
                    .parent = owner.id,
                    .transform = owner.transform,
                    .layer = owner.layer,
                    // Its outline would lie on every edge of the result, and take the clicks.
                    .hidden =
                        base && owner.recipe->subtracts() && operand.form.mesh.faceCount() > 0 &&
                        (!operand.form.recipe || operand.form.recipe->as<Boolean>() == nullptr),
                    .outline = true,
                    .part = key};
        takeForm(part, operand.form);
        if (base) {
            part.pivot = transformPoint(glm::inverse(operand.placing), owner.pivot);
            part.collision = owner.collision;
            part.role = owner.role;
            part.smoothAngle = owner.smoothAngle;
        }
        return m_scene.add(std::move(part));
    }

    void setPart(const Entity& owner, EntityId id, const Form& form, const Mat4& placing,
                 std::vector<EntityId> inherited)
    {
        const Entity& old = m_scene.entity(id);
        const bool changed = old.mesh.stamp() != form.mesh.stamp() || old.recipe != form.recipe;
        // An edit leaves nearly all the parts of a shell as they are.
        if (!changed && inherited.empty() && old.boolean() == nullptr &&
            booleanAbove(m_scene, old) == owner.id && standsAt(owner, old, placing) &&
            m_before->childrenOf(id).empty())
            return;
        Entity part = old;
        if (booleanAbove(m_scene, part) != owner.id)
            part.parent = owner.id;
        if (!standsAt(owner, part, placing)) {
            const Mat4 toWorld = owner.transform * placing;
            const double magnitude =
                largestMagnitude(Vec3(owner.transform[3])) + largestMagnitude(Vec3(toWorld[3])) + 1;
            part.transform = affine(tidy(Mat3(toWorld)), tidy(Vec3(toWorld[3]), magnitude));
        }
        takeForm(part, form);
        store(std::move(part));
        if (changed && m_scene.entity(id).link != Stamp::None)
            m_linkedParts.push_back({id, form});

        const std::vector<EntityId> own = partsOf(*m_before, id);
        inherited.insert(inherited.begin(), own.begin(), own.end());
        if (!inherited.empty() || m_scene.entity(id).boolean() != nullptr)
            matchParts(id, std::move(inherited));
    }

    Scene& m_scene;
    /// As it was before the first boolean changed.
    std::optional<Scene> m_before;
    std::unordered_set<EntityId> m_gone;
    std::vector<FormChange> m_linkedParts;
};

} // namespace

void setForms(Scene& scene, std::span<const FormChange> changes)
{
    if (!changes.empty())
        FormSetter(scene).run(changes);
}

void setDerivedForms(Scene& scene, std::span<const FormChange> changes)
{
    if (!changes.empty())
        FormSetter(scene).runAlone(changes);
}

void setForm(Scene& scene, EntityId entity, Form form)
{
    const FormChange change{entity, std::move(form)};
    setForms(scene, {&change, 1});
}

void replaceMeshes(Scene& scene, std::span<const MeshChange> changes)
{
    std::vector<FormChange> forms;
    for (const auto& [id, mesh] : changes) {
        const Entity& entity = scene.entity(id);
        const auto form = mesh.topologyStamp() == entity.mesh.topologyStamp()
                              ? reworked(entity.form(), mesh, entity.transform, Effort::Light)
                              : Form{mesh};
        forms.push_back({id, form ? *form : Form{mesh}});
    }
    setForms(scene, forms);
}

void replaceMesh(Scene& scene, EntityId entity, Mesh mesh)
{
    const MeshChange change{entity, std::move(mesh)};
    replaceMeshes(scene, {&change, 1});
}

void removeBody(Scene& scene, EntityId id)
{
    if (scene.find(id) == nullptr)
        return;
    std::unordered_set<EntityId> gone;
    addWithParts(scene, id, gone);
    removeAll(scene, std::move(gone));
}

void adoptTopologies(Scene& scene, const Scene& earlier)
{
    constexpr Index FewestFaces = 10'000;
    // By the stamp that it had, so that instances go on sharing one mesh.
    std::unordered_map<Stamp, Mesh> adopted;
    for (const EntityId id : scene.changedSince(earlier)) {
        const Entity* now = scene.find(id);
        const Entity* then = earlier.find(id);
        // A part must keep the very mesh that its owner holds.
        if (now == nullptr || then == nullptr || now->part != Stamp::None ||
            now->mesh.faceCount() < FewestFaces ||
            now->mesh.topologyStamp() == then->mesh.topologyStamp() ||
            !sameElements(now->mesh, then->mesh))
            continue;
        Entity entity = *now;
        entity.mesh =
            adopted.try_emplace(now->mesh.stamp(), then->mesh.withSameTopology(now->mesh.data()))
                .first->second;
        scene.replace(std::move(entity));
    }
}

Index instanceCount(const Scene& scene, const Entity& entity)
{
    return std::max<Index>(static_cast<Index>(scene.instancesOf(entity.link).size()), 1);
}

} // namespace bw
