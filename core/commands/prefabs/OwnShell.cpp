#include "core/commands/prefabs/OwnShell.h"

#include "core/base/NameList.h"
#include "core/base/Text.h"
#include "core/csg/BoxTree.h"
#include "core/document/Hierarchy.h"
#include "core/document/Parts.h"
#include "core/document/SetForm.h"
#include "core/recipe/Evaluate.h"
#include "core/recipe/Openings.h"
#include "core/recipe/Spaces.h"

#include <map>
#include <set>

namespace bw {
namespace {

Mesh sharedVolume(const Mesh& one, const Mesh& other)
{
    return combine(BooleanOperation::Intersect, std::array{Solid(one), Solid(other)});
}

/// Each of the two recipes gets cutters for what the other's spaces kept clear of it, and the walls
/// that they shared are left to `leaving`. Returns the names of the spaces that it was joined to.
QStringList keepWaysOpen(Recipe& staying, Recipe& leaving)
{
    QStringList neighbours;
    const std::vector<Step> going = leaving.steps;
    for (const Step& step : std::vector(staying.steps))
        for (const Step& other : going) {
            const auto* stays = step.as<ClearSpace>();
            const auto* goes = other.as<ClearSpace>();
            if (stays == nullptr || goes == nullptr || !step.enabled || !other.enabled ||
                !stays->join || !csg::touch(stays->bounds, goes->bounds))
                continue;
            if (const Mesh walls = sharedVolume(goes->outside, stays->outside); !walls.empty())
                staying.add({Operand{{walls}, Mat4(1), stays->inside.name + " end"}});
            if (const Mesh way = goes->join ? sharedVolume(stays->clear, goes->outside) : Mesh();
                !way.empty()) {
                leaving.add({Operand{{way}, Mat4(1), "doorway"}});
                neighbours << stays->inside.name;
            }
        }
    neighbours.removeDuplicates();
    return neighbours;
}

class ShellSplitter {
public:
    ShellSplitter(Scene& scene, std::vector<EntityId>& ids, QString name)
        : m_scene(scene), m_ids(ids), m_name(std::move(name))
    {}

    const QStringList& warnings() const { return m_warnings; }

    /// `keys` are those of the parts that were asked for.
    Status take(EntityId shellId, std::set<Stamp> keys)
    {
        const Entity shell = m_scene.entity(shellId);
        const auto isLeft = [&](const Step& step) {
            return step.as<ClearSpace>() != nullptr && !keys.contains(step.key);
        };
        if (std::ranges::none_of(shell.recipe->steps, isLeft)) {
            m_ids.push_back(shellId);
            return {};
        }
        if (shell.repeats() || instanceCount(m_scene, shell) > 1 || shell.part != Stamp::None)
            return failure("\"%1\" is mirrored, repeated, linked or a part, so its spaces cannot "
                           "leave it. Make the prefab of all of it.",
                           shell.name);
        for (const Step& step : shell.recipe->steps)
            if (step.as<Opening>() != nullptr && keys.contains(hostOf(*shell.recipe, step)))
                keys.insert(step.key);
        return split(shell, keys);
    }

private:
    Status split(const Entity& shell, const std::set<Stamp>& keys)
    {
        Recipe staying =
            withLeadInsKept(*shell.recipe, [&](Stamp key) { return keys.contains(key); });
        Recipe leaving{Boolean(), {}, staying.steps};
        std::erase_if(staying.steps, [&](const Step& step) { return keys.contains(step.key); });
        std::erase_if(leaving.steps, [&](const Step& step) { return !keys.contains(step.key); });
        if (const QStringList neighbours = keepWaysOpen(staying, leaving); !neighbours.isEmpty())
            m_warnings << text(
                "The prefab has a shell of its own. It keeps its doorways, but these "
                "no longer follow it: %1.",
                listOfNames(neighbours));
        const auto rest = evaluate(std::move(staying), Effort::Light);
        const auto taken = evaluate(std::move(leaving), Effort::Light);
        if (!rest || !taken)
            return (rest ? taken : rest).error();

        const EntityId own = m_scene.add({.name = m_name,
                                          .parent = shell.parent,
                                          .transform = shell.transform,
                                          .layer = shell.layer,
                                          .collision = shell.collision,
                                          .role = shell.role,
                                          .smoothAngle = shell.smoothAngle,
                                          .recipe = taken->recipe});
        for (const EntityId part : partsOf(m_scene, shell.id))
            if (keys.contains(m_scene.entity(part).part))
                setField(m_scene, part, &Entity::parent, own);
        for (const EntityId id : m_ids)
            if (booleanAbove(m_scene, m_scene.entity(id)) == shell.id)
                setField(m_scene, id, &Entity::parent, shell.parent);
        setForms(m_scene, std::array{FormChange{shell.id, *rest}, FormChange{own, *taken}});
        // A furnished room that is a group becomes the copy itself.
        if (const Entity& first = m_scene.entity(m_ids.front());
            m_ids.size() == 1 && isGroup(first))
            return reparent(m_scene, {&own, 1}, first.id);
        m_ids.push_back(own);
        return m_scene.checkRoomFor(0);
    }

    Scene& m_scene;
    std::vector<EntityId>& m_ids;
    QString m_name;
    QStringList m_warnings;
};

} // namespace

Result<QStringList> giveOwnShells(Scene& scene, std::vector<EntityId>& ids, const QString& name)
{
    const std::vector<EntityId> all = scene.withDescendants(ids);
    std::map<EntityId, std::set<Stamp>> keysOfOwner;
    std::set<EntityId> shells;
    for (const EntityId id : all) {
        const Entity& entity = scene.entity(id);
        const Entity* owner = ownerOf(scene, entity);
        if (owner == nullptr || std::ranges::binary_search(all, owner->id) ||
            stepOf(scene, entity) == nullptr)
            continue;
        if (scene.locked(entity))
            return failure("\"%1\" is locked. Unlock it first.", entity.name);
        keysOfOwner[owner->id].insert(entity.part);
        if (spaceOf(scene, entity) != nullptr)
            shells.insert(owner->id);
    }
    ShellSplitter splitter(scene, ids, name);
    for (const EntityId shell : shells)
        if (const Status taken = splitter.take(shell, keysOfOwner[shell]); !taken)
            return taken.error();
    std::ranges::sort(ids);
    ids = topmostOf(scene, ids);
    return splitter.warnings();
}

} // namespace bw
