#include "core/recipe/PlaneCut.h"

#include "core/csg/BoxTree.h"
#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/recipe/Restructure.h"
#include "core/shapes/ReviseShape.h"

namespace bw {
namespace {

bool reachesInFront(const Mesh& mesh, const Vec3& point, const Vec3& normal)
{
    const double margin = booleanResolution(boundsOf(mesh)) * glm::length(normal);
    return std::ranges::any_of(mesh.data().positions, [&](const Vec3& position) {
        return glm::dot(position - point, normal) > margin;
    });
}

Mesh meshInFront(const Form& form, const Vec3& point, const Vec3& normal)
{
    const bool shape = form.recipe && form.recipe->as<ShapeRecipe>() != nullptr;
    return partInFront(Solid(form.mesh, Mat4(1), shape ? FlatEdges::Merge : FlatEdges::Keep), point,
                       normal);
}

void cutOperand(Operand& operand, const Vec3& point, const Vec3& normal)
{
    const Vec3 ownPoint = transformPoint(glm::inverse(operand.placing), point);
    const Vec3 ownNormal = normal * Mat3(operand.placing);
    const Form& form = operand.form;
    // Its copies were made before the boolean, so the plane has to cut each where it lies.
    if (form.recipe && !form.recipe->stack().modifiers.empty() &&
        reachesInFront(form.mesh, ownPoint, -ownNormal))
        operand.form = {meshInFront({form.mesh}, ownPoint, ownNormal)};
    else
        operand.form = formInFront(form, ownPoint, ownNormal);
}

/// A box behind a plane, and flush with it, that holds all which the meshes have there.
std::optional<Operand> cutterBehind(std::span<const Operand> solids, const Vec3& point,
                                    const Vec3& normal)
{
    constexpr double Overhang = 0.5;
    const Vec3 out = glm::normalize(normal);
    const Vec3 side =
        glm::normalize(glm::cross(std::abs(out.y) < 0.99 ? Vec3(0, 1, 0) : Vec3(0, 0, -1), out));
    const Mat3 axes = tidy(Mat3(side, glm::cross(out, side), out));
    Box box;
    for (const Operand& solid : solids)
        box.add(boundsOf(solid.form.mesh, Mat4(glm::transpose(axes)) * solid.placing));
    box = csg::widened(box, Overhang);
    box.max.z = glm::dot(point, axes[2]);
    const auto shape = reviseShape({.kind = "box"}, {.box = box});
    const auto form = shape ? evaluate(Recipe{shape->recipe, shape->mesh}) : shape.error();
    return form ? std::optional(Operand{*form, Mat4(axes), "cut"}) : std::nullopt;
}

/// What lies wholly behind the plane goes, and one more cutter takes the rest of that side. So the
/// spaces that the plane passes through stay live.
bool cutShell(Recipe& recipe, const Vec3& point, const Vec3& normal)
{
    const auto solidOf = [](const Step& step) {
        const auto* space = step.as<ClearSpace>();
        return space != nullptr && step.enabled ? Operand{{space->outside}} : *step.operand();
    };
    const auto reaches = [&](const Operand& solid, double side) {
        return reachesInFront(solid.form.mesh, transformPoint(glm::inverse(solid.placing), point),
                              side * normal * Mat3(solid.placing));
    };
    Recipe cut = recipe;
    std::erase_if(cut.steps, [&](const Step& step) {
        return step.operand() != nullptr && !reaches(solidOf(step), 1);
    });
    std::vector<Operand> crossing;
    if (const Operand& base = cut.as<Boolean>()->base; reaches(base, -1))
        crossing.push_back(base);
    for (Step& step : cut.steps) {
        freezeHollow(step);
        if (step.as<ClearSpace>() != nullptr && reaches(solidOf(step), -1))
            crossing.push_back(solidOf(step));
    }
    if (!crossing.empty()) {
        const auto cutter = cutterBehind(crossing, point, normal);
        if (!cutter)
            return false;
        cut.add({*cutter});
    }
    recipe = std::move(cut);
    return true;
}

} // namespace

Form formInFront(const Form& form, const Vec3& point, const Vec3& normal, CutHollows hollows)
{
    Recipe recipe = recipeOf(form);
    if (!reachesInFront(recipe.mesh, point, normal))
        return {};
    if (!reachesInFront(recipe.mesh, point, -normal))
        return form;

    if (recipe.isShell() && hollows == CutHollows::OpenToMirror) {
        // The mirror cuts the shell itself.
        std::erase_if(recipe.steps, [&](const Step& step) {
            const Operand* operand = step.operand();
            return operand != nullptr &&
                   !reachesInFront(operand->form.mesh,
                                   transformPoint(glm::inverse(operand->placing), point),
                                   normal * Mat3(operand->placing));
        });
    } else if (auto* boolean = recipe.as<Boolean>();
               boolean != nullptr && !recipe.defect && !recipe.isShell()) {
        cutOperand(boolean->base, point, normal);
        const Box reach =
            csg::widened(boundsOf(boolean->base.form.mesh, boolean->base.placing), -1e-7);
        for (Step& step : recipe.steps) {
            if (hollows == CutHollows::Freeze)
                freezeHollow(step);
            else if (step.operand() != nullptr)
                step.acrossCopies = true;
            if (step.operand() != nullptr && boolean->operation == BooleanOperation::Union)
                cutOperand(*step.operand(), point, normal);
        }
        std::erase_if(recipe.steps, [&](const Step& step) {
            const Operand* operand = step.operand();
            return operand != nullptr &&
                   (operand->form.mesh.empty() ||
                    (recipe.subtracts() &&
                     !csg::touch(reach, boundsOf(operand->form.mesh, operand->placing))));
        });
        if (boolean->base.form.mesh.empty())
            boolean->key = Stamp::None;
    } else if (!recipe.isShell() || recipe.defect || !cutShell(recipe, point, normal)) {
        const Mesh front = meshInFront({recipe.mesh, form.recipe}, point, normal);
        recipe = {PlainMesh(), front, recipe.takeRepeats()};
    }
    const auto result = evaluate(recipe);
    // The cut may add faces to copies that were at the limit.
    return result ? *result : Form{recipe.mesh};
}

bool straddles(const Mesh& mesh, const Vec3& point, const Vec3& normal)
{
    return reachesInFront(mesh, point, normal) && reachesInFront(mesh, point, -normal);
}

} // namespace bw
