#include "core/transform/Stretch.h"

#include "core/base/NameList.h"
#include "core/csg/BoxTree.h"
#include "core/document/Parts.h"
#include "core/document/SceneSettings.h"
#include "core/document/SetForm.h"
#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/recipe/Openings.h"
#include "core/recipe/Rework.h"
#include "core/recipe/Shapes.h"
#include "core/transform/Extent.h"
#include "core/transform/MoveEntities.h"
#include "core/transform/Pose.h"

namespace bw {
namespace {

constexpr double OnPlane = 1e-7;

enum class Lies : std::uint8_t { Before, Across, Beyond };

/// The stretch in the space of some mesh.
struct LocalStretch {
    Vec3 point;
    /// Its product with an offset is that offset's height over the plane, in the world.
    Vec3 gradient;
    Vec3 step;

    LocalStretch within(const Mat4& placing) const
    {
        const Mat4 back = glm::inverse(placing);
        return {transformPoint(back, point), gradient * Mat3(placing),
                tidy(transformVector(back, step), 1e3 * glm::length(step))};
    }

    double heightOf(const Vec3& at) const { return glm::dot(at - point, gradient); }
    bool moves(const Vec3& at) const { return heightOf(at) > OnPlane; }
    Vec3 operator()(const Vec3& at) const { return moves(at) ? tidySum(at, step) : at; }

    /// What only touches the plane lies on the side of the rest of it.
    Lies placeOf(const Mesh& mesh) const
    {
        double least = Infinity;
        double most = -Infinity;
        for (const Vec3& position : mesh.data().positions) {
            least = std::min(least, heightOf(position));
            most = std::max(most, heightOf(position));
        }
        if (most <= OnPlane)
            return Lies::Before;
        return least >= -OnPlane ? Lies::Beyond : Lies::Across;
    }
};

LocalStretch inTheWorld(const PlaneStretch& stretch)
{
    return {stretch.point, stretch.normal,
            tidy(stretch.normal * stretch.distance, std::abs(stretch.distance))};
}

Error tooShort()
{
    return failure("too little of it lies before the plane to shorten it that much.");
}

class FormStretcher {
public:
    /// Whether a shape was stretched along an axis of its own that is not quite the plane's.
    bool slanted() const { return m_slanted; }

    Result<Form> operator()(const Form& form, const LocalStretch& stretch, const Mat4& toWorld)
    {
        const Recipe* recipe = form.recipe.get();
        if (recipe != nullptr && recipe->as<Boolean>() != nullptr)
            return ofBoolean(*recipe, stretch, toWorld);
        const Mesh& own = recipe != nullptr ? recipe->mesh : form.mesh;
        if (stretch.placeOf(own) == Lies::Before)
            return form;
        if (recipe != nullptr && recipe->shape() != nullptr)
            return reshaped(form, requestFor(*recipe->shape(), stretch, own), toWorld,
                            Effort::Light);
        Recipe changed = recipeOf(form);
        const auto mesh = ofMesh(own, stretch);
        if (!mesh)
            return mesh.error();
        changed.mesh = *mesh;
        return evaluate(std::move(changed), Effort::Light);
    }

private:
    static Result<Mesh> ofMesh(const Mesh& mesh, const LocalStretch& stretch)
    {
        const bool whole = stretch.placeOf(mesh) == Lies::Beyond;
        MeshData data = mesh.data();
        double staying = -Infinity;
        double going = Infinity;
        for (VertexId vertex = 0; vertex < mesh.vertexCount(); ++vertex) {
            const Vec3& position = mesh.position(vertex);
            if (whole || stretch.moves(position)) {
                data.positions.set(vertex, tidySum(position, stretch.step));
                going = std::min(going, stretch.heightOf(data.positions[vertex]));
            } else {
                staying = std::max(staying, stretch.heightOf(position));
            }
        }
        return going > staying ? Result<Mesh>(mesh.withSameTopology(std::move(data))) : tooShort();
    }

    ShapeRequest requestFor(const ShapeRecipe& shape, const LocalStretch& stretch, const Mesh& mesh)
    {
        const int axis = largestAxisOf(stretch.step);
        Box box = shape.box;
        if (stretch.placeOf(mesh) == Lies::Beyond)
            return {.box = Box{tidySum(box.min, stretch.step), tidySum(box.max, stretch.step)}};
        if (!shape.path.empty() && axis != axisOf(shape.up)) {
            std::vector<Vec3> path = shape.path;
            std::ranges::transform(path, path.begin(), stretch);
            return {.path = path};
        }
        m_slanted = m_slanted || glm::length(stretch.step) - std::abs(stretch.step[axis]) > 1e-9;
        double& side = stretch.gradient[axis] > 0 ? box.max[axis] : box.min[axis];
        side = tidySum(side, stretch.step[axis]);
        return {.box = box};
    }

    Result<Form> ofBoolean(const Recipe& before, const LocalStretch& stretch, const Mat4& toWorld)
    {
        Recipe recipe = before;
        if (recipe.as<Boolean>()->key != Stamp::None)
            if (const Status done = change(recipe.as<Boolean>()->base, false, stretch, toWorld);
                !done)
                return done.error();
        for (Step& step : recipe.steps)
            if (step.operand() != nullptr && step.as<Hollow>() == nullptr)
                if (const Status done =
                        change(*step.operand(), step.as<Opening>() != nullptr, stretch, toWorld);
                    !done)
                    return done.error();
        return evaluate(rehosted(before, toWorld, std::move(recipe), toWorld), Effort::Light);
    }

    /// An opening goes as the middle of its sill does.
    Status change(Operand& operand, bool opening, const LocalStretch& stretch, const Mat4& toWorld)
    {
        if (operand.form.mesh.empty() || glm::determinant(operand.placing) == 0)
            return {};
        const LocalStretch own = stretch.within(operand.placing);
        Lies place = own.placeOf(operand.form.mesh);
        if (opening && place == Lies::Across) {
            const Box box = boundsOf(operand.form.mesh);
            place = own.moves({box.centre().x, box.min.y, box.centre().z}) ? Lies::Beyond
                                                                           : Lies::Before;
        }
        if (place == Lies::Beyond)
            operand.placing[3] = Vec4(tidySum(Vec3(operand.placing[3]), stretch.step), 1);
        const auto form = place == Lies::Across
                              ? (*this)(operand.form, own, toWorld * operand.placing)
                              : operand.form;
        if (!form)
            return form.error();
        operand.form = *form;
        return {};
    }

    bool m_slanted = false;
};

Lies placeOfEntity(const Entity& entity, const LocalStretch& stretch)
{
    const bool hasExtent = !entity.mesh.empty() && glm::determinant(entity.transform) != 0 &&
                           (entity.isBody() || entity.shape() != nullptr);
    if (hasExtent)
        return stretch.within(entity.transform).placeOf(entity.mesh);
    return stretch.moves(poseOf(entity).position) ? Lies::Beyond : Lies::Before;
}

/// It and its parts, but not what else hangs from it, which goes by its own place.
Assembly withOwnParts(const Scene& scene, EntityId id)
{
    Assembly assembly{id, {id}};
    for (std::size_t at = 0; at < assembly.members.size(); ++at)
        std::ranges::copy(partsOf(scene, assembly.members[at]),
                          std::back_inserter(assembly.members));
    return assembly;
}

} // namespace

Vec3 PlaneStretch::operator()(const Vec3& at) const
{
    return glm::clamp(inTheWorld(*this)(at), -MaxCoordinate, MaxCoordinate);
}

PlaneStretch stretchAlong(const Vec3& point, const Vec3& normal, double distance)
{
    return {point, tidy(glm::normalize(normal), 1), distance};
}

Box reachOfStretch(const Scene& scene, const Scene& before, bool whole)
{
    if (whole)
        return {Vec3(-Infinity), Vec3(Infinity)};
    // A ruler along a room ends on the outside of its walls.
    constexpr double Beside = 0.5;
    Box reach;
    for (const EntityId id : scene.changedSince(before))
        if (const Entity* old = before.find(id);
            old != nullptr && (!old->recipe || !old->recipe->isShell()))
            reach.add(boundsOf(old->mesh, old->transform));
    return reach.empty() ? reach : csg::widened(reach, Beside);
}

void stretchGuides(Scene& scene, const PlaneStretch& stretch, const Box& reach)
{
    SceneSettings settings = scene.settings();
    for (Guide& guide : settings.guides)
        if (csg::touch(reach, {guide.point, guide.point}))
            guide.point = stretch(guide.point);
    scene.setSettings(std::move(settings));
}

Result<QStringList> stretchEntities(Scene& scene, std::span<const EntityId> roots,
                                    const PlaneStretch& stretch)
{
    const LocalStretch inWorld = inTheWorld(stretch);
    const Scene before = scene;
    std::vector<FormChange> changes;
    QStringList slanted;
    QStringList repeated;
    for (const EntityId id : withMembers(before, roots)) {
        const Entity& entity = before.entity(id);
        const Lies place = before.locked(entity) ? Lies::Before : placeOfEntity(entity, inWorld);
        if (place == Lies::Beyond)
            if (Status moved =
                    moveAssembly(scene, withOwnParts(before, id), Motion::by(inWorld.step));
                !moved)
                return moved.error();
        if (place != Lies::Across)
            continue;
        FormStretcher stretcher;
        const auto form =
            stretcher(entity.form(), inWorld.within(entity.transform), entity.transform);
        if (!form)
            return failure("\"%1\" cannot be stretched so: %2", entity.name, form.error().message);
        if (Status placed = checkPlacement(
                {.name = entity.name, .transform = entity.transform, .mesh = form->mesh});
            !placed)
            return placed.error();
        changes.push_back({id, *form});
        if (stretcher.slanted())
            slanted << entity.name;
        if (entity.repeats())
            repeated << entity.name;
    }
    setForms(scene, changes);
    QStringList warnings;
    if (!slanted.isEmpty())
        warnings << text(
            "These lie at a slant to the plane, and grow along an axis of their own: %1.",
            listOfNames(slanted));
    if (!repeated.isEmpty())
        warnings << text("Mirrors and arrays repeat what the stretch does to their first copy: %1.",
                         listOfNames(repeated));
    return warnings;
}

} // namespace bw
