#include "core/document/Twins.h"

#include "core/csg/BoxTree.h"
#include "core/document/SetForm.h"
#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/recipe/Evaluate.h"
#include "core/recipe/Openings.h"
#include "core/recipe/Spaces.h"
#include "core/recipe/Walls.h"

#include <set>

namespace bw {
namespace {

constexpr double SameHole = 1e-6;

Box holeBounds(const Entity& opening)
{
    return csg::widened(boundsOf(opening.mesh).transformed(opening.transform), SameHole);
}

/// The box of one opening in the space of another, if they run the same way and meet in depth.
std::optional<Box> inLineWith(const Entity& one, const Entity& other)
{
    const Mat4 across = placingIn(one, other);
    const Box box = boundsOf(other.mesh).transformed(across);
    const Box own = boundsOf(one.mesh);
    const Vec3 through = glm::normalize(Vec3(across[2]));
    const bool meet = box.min.z < own.max.z + SameHole && box.max.z > own.min.z - SameHole;
    return meet && std::hypot(through.x, through.y) < 1e-9 ? std::optional(box) : std::nullopt;
}

bool cutAlike(const Entity& one, const Entity& other)
{
    const auto box = inLineWith(one, other);
    const Box own = boundsOf(one.mesh);
    return box && glm::distance(Vec2(box->min), Vec2(own.min)) < SameHole &&
           glm::distance(Vec2(box->max), Vec2(own.max)) < SameHole;
}

bool mayHaveTwins(const Scene& scene, const Entity& entity)
{
    return isOpening(scene, entity) && !entity.mesh.empty() && !scene.locked(entity);
}

/// The space in whose wall an opening lies, or null.
const Step* spaceAround(const Scene& scene, const Entity& opening)
{
    const Recipe& recipe = *ownerOf(scene, opening)->recipe;
    const Step* host =
        recipe.isShell() ? recipe.stepWith(hostOf(recipe, *stepOf(scene, opening))) : nullptr;
    return host != nullptr && host->as<ClearSpace>() != nullptr ? host : nullptr;
}

/// The solid that an opening is cut in, in its owner's space. In a shell that is one room.
const Mesh& solidAround(const Scene& scene, const Entity& opening)
{
    const Step* space = spaceAround(scene, opening);
    return space != nullptr ? space->as<ClearSpace>()->outside : ownerOf(scene, opening)->mesh;
}

bool wallStays(const Scene& scene, const Scene& before, const Entity& opening)
{
    const Entity& old = *ownerOf(before, opening);
    const Entity* now = scene.find(old.id);
    if (now == nullptr || now->boolean() == nullptr || now->transform != old.transform)
        return false;
    if (const Step* space = spaceAround(before, opening)) {
        const Step* kept = now->recipe->stepWith(space->key);
        const ClearSpace* after = kept != nullptr ? kept->as<ClearSpace>() : nullptr;
        return after != nullptr &&
               after->outside.data().positions == space->as<ClearSpace>()->outside.data().positions;
    }
    const Operand& base = now->boolean()->base;
    return base.form.mesh.stamp() == old.boolean()->base.form.mesh.stamp() &&
           base.placing == old.boolean()->base.placing;
}

bool sameGeometry(const Entity& one, const Entity& other)
{
    return one.transform == other.transform &&
           one.mesh.data().positions == other.mesh.data().positions;
}

/// In the world, with the outline of `model` and the depths that `depths` has in its space.
Operand cuttingLike(const Entity& twin, const Entity& model, const Box& depths)
{
    Box box = boundsOf(model.mesh);
    box.min.z = depths.min.z;
    box.max.z = depths.max.z;
    // Each keeps the paint of its own wall.
    const bool boxes = twin.shape() != nullptr && model.shape() != nullptr &&
                       twin.shape()->kind == model.shape()->kind;
    return filling({(boxes ? twin : model).form(), model.transform}, box);
}

/// The height of the floor that an opening's owner has beside it, or else of the owner's foot.
double floorAt(const Scene& scene, const Entity& opening)
{
    const Entity& owner = *ownerOf(scene, opening);
    const Recipe& recipe = *owner.recipe;
    const Box hole = boundsOf(opening.mesh);
    const Walls walls = recipe.isShell()
                            ? Walls(recipe, owner.transform, true,
                                    hostsNear(recipe, hole.transformed(placingIn(owner, opening))))
                            : Walls(recipe, owner.transform, true);
    const Operand solid =
        recipe.isShell() ? Operand{{solidAround(scene, opening)}} : owner.boolean()->base;
    double floor = boundsOf(solid.form.mesh, owner.transform * solid.placing).min.y;
    for (const double depth : {hole.min.z - 0.02, hole.max.z + 0.02}) {
        const Vec3 beside = transformPoint(opening.transform, Vec3(Vec2(hole.centre()), depth));
        for (const WallSpan& span : walls.along(beside, {0, 1, 0}))
            if (span.front.at < 0)
                floor = std::max(floor, beside.y + span.front.at);
    }
    return floor;
}

/// Of the solid that an opening is cut in, along its wall.
double breadthAround(const Scene& scene, const Entity& opening)
{
    const Mat4 toOpening = placingIn(opening, *ownerOf(scene, opening));
    return tidy(boundsOf(solidAround(scene, opening)).transformed(toOpening).size().x, 1e6);
}

class TwinKeeper {
public:
    TwinKeeper(Scene& scene, const Scene& before) : m_scene(scene), m_now(scene), m_before(before)
    {}

    void run(std::span<const Entity* const> changed)
    {
        std::set<EntityId> done;
        for (const Entity* old : changed) {
            if (done.contains(old->id))
                continue;
            for (const EntityId twin : twinsOf(m_before, *old)) {
                done.insert(twin);
                if (twin != old->id && isStillOpening(twin))
                    follow(*old, m_before.entity(twin));
            }
        }
        setForms(m_scene, m_forms);
    }

private:
    bool isStillOpening(EntityId id) const
    {
        return m_now.find(id) != nullptr && isOpening(m_now, m_now.entity(id));
    }

    /// Both as they were before.
    void follow(const Entity& old, const Entity& oldTwin)
    {
        const Entity& twin = m_now.entity(oldTwin.id);
        const Entity* now = m_now.find(old.id);
        if (wallStays(m_now, m_before, old) && wallStays(m_now, m_before, oldTwin)) {
            if (now == nullptr)
                return removeBody(m_scene, twin.id);
            if (!sameGeometry(twin, oldTwin) || !isStillOpening(old.id))
                return;
            Box depths = *inLineWith(old, oldTwin);
            depths.min += boundsOf(now->mesh).min - boundsOf(old.mesh).min;
            depths.max += boundsOf(now->mesh).max - boundsOf(old.mesh).max;
            if (depths.min.z < depths.max.z)
                give(twin, cuttingLike(twin, *now, depths));
        } else if (isStillOpening(old.id) && !cutAlike(*now, twin)) {
            const double rise = std::max(floorAt(m_now, *now), floorAt(m_now, twin)) -
                                std::max(floorAt(m_before, old), floorAt(m_before, oldTwin));
            realign({now, &twin}, holeBounds(old).min.y + rise);
        }
    }

    /// At `height` if it fits there, and else at that of the twin whose place it takes.
    void realign(std::array<const Entity*, 2> twins, double height)
    {
        const Stamp link = ownerOf(m_now, *twins[0])->link;
        // Moving a door that instances share would move it in the other house too.
        if (link != Stamp::None && link == ownerOf(m_now, *twins[1])->link)
            return;
        std::ranges::sort(twins, {}, [&](const Entity* twin) {
            return std::pair(breadthAround(m_now, *twin), twin->id);
        });
        for (const bool lifted : {true, false})
            for (const Entity* leader : twins) {
                Entity model = *leader;
                const double lift = tidy(height - holeBounds(model).min.y, 1e6);
                if (lifted && std::abs(glm::normalize(model.transform[2]).y) < 0.5)
                    model.transform[3].y = tidySum(model.transform[3].y, lift);
                const std::array cutters{inLine(*twins[0], model), inLine(*twins[1], model)};
                if (!cutters[0] || !cutters[1])
                    continue;
                for (std::size_t at = 0; at < 2; ++at)
                    if (!cutAlike(*twins[at], model))
                        give(*twins[at], *cutters[at]);
                return;
            }
    }

    /// The cutter that puts an opening in line with the model, if that fits its wall.
    std::optional<Operand> inLine(const Entity& opening, const Entity& model) const
    {
        const Entity& owner = *ownerOf(m_now, opening);
        const auto depths = inLineWith(model, opening);
        if (!depths)
            return std::nullopt;
        const Operand cutter = cuttingLike(opening, model, *depths);
        Step step = *stepOf(m_now, opening);
        const Mat4 toSource = step.operand()->placing *
                              glm::inverse(owner.transform * shownPlacing(*owner.recipe, step));
        *step.operand() = {cutter.form, toSource * cutter.placing};
        return fitsIn(*owner.recipe, step) ? std::optional(cutter) : std::nullopt;
    }

    /// In every instance, since only the first changed one would count.
    void give(const Entity& twin, const Operand& cutter)
    {
        const Mat4 toOwner = glm::inverse(ownerOf(m_now, twin)->transform);
        for (const EntityId id : inEveryInstance(m_now, twin)) {
            Entity part = m_now.entity(id);
            part.transform = id == twin.id
                                 ? cutter.placing
                                 : ownerOf(m_now, part)->transform * toOwner * cutter.placing;
            m_forms.push_back({id, cutter.form});
            m_scene.replace(std::move(part));
        }
    }

    Scene& m_scene;
    const Scene m_now;
    const Scene& m_before;
    std::vector<FormChange> m_forms;
};

} // namespace

std::vector<EntityId> twinsOf(const Scene& scene, const Entity& opening)
{
    const Box hole = holeBounds(opening);
    std::vector<EntityId> twins{opening.id};
    for (const EntityId id : scene.partsNear(hole))
        if (const Entity& other = scene.entity(id);
            id != opening.id && mayHaveTwins(scene, other) && cutAlike(opening, other))
            twins.push_back(id);
    if (twins.size() == 1)
        return twins;

    // A wall that holds two, or two walls in the very same place, are a fresh duplicate, which
    // must be free to leave its original.
    std::vector<Box> walls;
    for (const EntityId twin : twins) {
        const Entity& owner = *ownerOf(scene, scene.entity(twin));
        const Box wall = boundsOf(owner.mesh, owner.transform);
        if (std::ranges::count(walls, wall) > 0)
            return {opening.id};
        walls.push_back(wall);
    }
    std::ranges::sort(twins);
    return twins;
}

std::vector<EntityId> inEveryInstance(const Scene& scene, const Entity& part)
{
    const Stamp link = ownerOf(scene, part)->link;
    if (link == Stamp::None)
        return {part.id};
    std::vector<EntityId> parts;
    for (const EntityId owner : scene.instancesOf(link))
        if (const Entity* own = partWith(scene, owner, part.part))
            parts.push_back(own->id);
    return parts;
}

std::vector<EntityId> youngerTwins(const Scene& scene)
{
    std::vector<EntityId> ids;
    for (const Entity* entity : scene.entities())
        if (mayHaveTwins(scene, *entity) && twinsOf(scene, *entity).front() != entity->id)
            ids.push_back(entity->id);
    return ids;
}

void keepTwinsTogether(Scene& scene, const Scene& before)
{
    std::vector<const Entity*> changed;
    for (const EntityId id : scene.changedSince(before)) {
        const Entity* old = before.find(id);
        const Entity* now = scene.find(id);
        if (old != nullptr && mayHaveTwins(before, *old) &&
            (now == nullptr || !sameGeometry(*now, *old)))
            changed.push_back(old);
    }
    if (!changed.empty())
        TwinKeeper(scene, before).run(changed);
}

} // namespace bw
