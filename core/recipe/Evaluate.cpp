#include "core/recipe/Evaluate.h"

#include "core/csg/BoxTree.h"
#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/recipe/Butting.h"
#include "core/recipe/Inside.h"
#include "core/recipe/Openings.h"
#include "core/recipe/Seams.h"
#include "core/recipe/Shell.h"
#include "core/recipe/SolidCache.h"
#include "core/recipe/Spaces.h"

#include <QHashFunctions>

namespace bw {
namespace {

void mixIn(Digest& digest, const Mat4& matrix)
{
    digest = qHashBits(&matrix, sizeof matrix, digest);
}

void mixIn(Digest& digest, const Operand& operand)
{
    digest = qHashMulti(digest, static_cast<quint64>(operand.form.mesh.stamp()));
    mixIn(digest, operand.placing);
}

/// Of the base and the steps before `end`, and of the copies if a step up to `end` sees them.
Digest digestUpTo(const Recipe& recipe, std::size_t end)
{
    const Boolean& boolean = *recipe.as<Boolean>();
    Digest digest = qHashMulti(1, static_cast<int>(boolean.operation));
    mixIn(digest, boolean.base);
    bool acrossCopies = false;
    for (std::size_t at = 0; at < recipe.steps.size() && at <= end; ++at) {
        const Step& step = recipe.steps[at];
        if (step.operand() == nullptr)
            break;
        acrossCopies = acrossCopies || step.acrossCopies || step.as<ClearSpace>() != nullptr;
        digest = qHashMulti(digest, static_cast<quint64>(step.key), step.enabled, step.copy,
                            step.action.index());
        if (const auto* hollow = step.as<Hollow>()) {
            digest = qHashMulti(digest, hollow->thickness, hollow->ceiling);
            mixIn(digest, Mat4(hollow->metric));
        }
        if (const auto* space = step.as<ClearSpace>())
            digest = qHashMulti(digest, space->thickness, space->ceiling, space->join,
                                static_cast<quint64>(space->outside.stamp()));
        if (at < end)
            mixIn(digest, *step.operand());
    }
    if (acrossCopies)
        for (const Modifier& modifier : recipe.stack().modifiers) {
            digest = qHashMulti(digest, modifier.count);
            mixIn(digest, modifier.step);
        }
    return digest;
}

/// The faces of a shape were not drawn by anyone, so they may merge.
FlatEdges flatEdgesOf(const Form& form)
{
    return form.recipe && form.recipe->as<ShapeRecipe>() != nullptr ? FlatEdges::Merge
                                                                    : FlatEdges::Keep;
}

/// A cut needs only the surface of its base. All else needs to know what is inside.
bool takesRoughBase(const Recipe& recipe, const SolidDefect& defect)
{
    return recipe.subtracts() && defect.kind != SolidDefect::Kind::InsideOut &&
           std::ranges::none_of(recipe.steps, [](const Step& step) {
               return step.enabled && step.as<Hollow>() != nullptr;
           });
}

/// The base with the steps before `end`, or nothing after noting the operand that is no solid.
std::optional<Mesh> combinedUpTo(Recipe& recipe, std::size_t end)
{
    const Boolean& boolean = *recipe.as<Boolean>();
    if (recipe.isShell())
        return shellUpTo(recipe, end);
    // With the wall gone, a door must not take its place.
    if (boolean.key == Stamp::None && recipe.subtracts())
        return Mesh();

    std::vector<Solid> solids;
    std::optional<SolidDefect::Kind> roughness;
    const auto add = [&](Stamp key, const Form& form, const Mat4& placing) {
        auto prepared = preparedSolid(form, placing, flatEdgesOf(form));
        if (prepared.defect && key == boolean.key && takesRoughBase(recipe, *prepared.defect))
            roughness = prepared.defect->kind;
        else if (prepared.defect)
            recipe.defect = {key, std::move(*prepared.defect)};
        solids.push_back(std::move(prepared.solid));
    };
    if (boolean.key != Stamp::None)
        add(boolean.key, boolean.base.form, boolean.base.placing);
    for (const Step& step : std::span(recipe.steps).first(end))
        if (step.enabled && step.operand() != nullptr && !recipe.defect)
            for (const Mat4& placing : placingsOf(recipe, step))
                add(step.key, step.operand()->form, placing);
    if (recipe.defect)
        return std::nullopt;
    if (roughness)
        return cutRough(boolean.base, *roughness, std::span(solids).subspan(1));
    // A hollow that comes first sees the base's own faces, and so keeps their order.
    if (solids.size() == 1 && end < recipe.steps.size() && recipe.steps[end].operand() != nullptr)
        return solids[0].mesh();
    return combine(boolean.operation, solids);
}

/// Over before a thread would be worth starting.
bool isTrifle(const Recipe& recipe)
{
    const std::size_t base = recipe.as<Boolean>()->base.form.mesh.data().corners.size();
    std::size_t corners = base;
    for (const Step& step : recipe.steps)
        if (const Operand* operand = step.operand())
            corners +=
                step.as<Hollow>() != nullptr ? 2 * base : operand->form.mesh.data().corners.size();
    return corners < 500;
}

bool isFixed(const Step& step)
{
    return step.as<Modifier>() != nullptr && step.as<Modifier>()->fixed;
}

bool overlapInside(const Box& one, const Box& other)
{
    return !one.empty() && !other.empty() && csg::touch(csg::widened(one, -1e-7), other);
}

} // namespace

Result<Form> evaluate(Recipe recipe, Effort effort)
{
    if (recipe.as<PlainMesh>() != nullptr && (recipe.steps.empty() || recipe.mesh.empty()))
        return Form{recipe.mesh};
    // The copies are counted first, since a cutter may visit each of them.
    if (const Status room = checkSize(recipe.stack()); !room)
        return room.error();
    fitButtingArrays(recipe);
    if (recipe.as<Boolean>() != nullptr) {
        recipe.late = recipe.carvedFrom != carvingDigest(recipe);
        if (recipe.late && (effort == Effort::Full || isTrifle(recipe))) {
            recipe = carved(std::move(recipe));
            fitButtingArrays(recipe);
        }
    }
    Mesh mesh = recipe.mesh;
    if (const ModifierStack stack = recipe.stack(); !stack.modifiers.empty()) {
        auto repeated = evaluate(stack);
        if (!repeated)
            return repeated.error();
        mesh = std::move(repeated->mesh);
    }
    return Form{std::move(mesh), std::make_shared<const Recipe>(std::move(recipe))};
}

Recipe withInsides(Recipe recipe)
{
    // A defect has to be found again.
    if (std::exchange(recipe.defect, std::nullopt))
        recipe.carvedFrom = 0;
    if (recipe.isShell())
        growSpaces(recipe);
    for (std::size_t at = 0; at < recipe.steps.size(); ++at) {
        Step& step = recipe.steps[at];
        auto* hollow = step.as<Hollow>();
        if (hollow == nullptr || !step.enabled || hollow->madeFrom == digestUpTo(recipe, at))
            continue;
        const auto solid = combinedUpTo(recipe, at);
        if (!solid)
            break;
        const auto seams = step.acrossCopies ? seamsOf(recipe) : std::vector<Seam>();
        hollow->inside.form = insideOf(*solid, *hollow, seams);
        hollow->inside.placing = Mat4(1);
        hollow->madeFrom = digestUpTo(recipe, at);
    }
    return recipe;
}

Recipe carved(Recipe recipe)
{
    const bool hadDefect = recipe.carvedFrom == 0 || recipe.defect;
    recipe = withInsides(std::move(recipe));
    if (const auto mesh = recipe.defect ? std::nullopt : combinedUpTo(recipe, recipe.steps.size()))
        recipe.mesh = following(recipe.mesh, *mesh);
    const auto changed =
        recipe.pieces && !recipe.defect && !hadDefect ? recipe.pieces->changed : std::nullopt;
    findMisfits(recipe, [&](const Box& box) { return !changed || csg::touch(*changed, box); });
    recipe.carvedFrom = carvingDigest(recipe);
    recipe.late = false;
    return recipe;
}

Digest carvingDigest(const Recipe& recipe)
{
    return digestUpTo(recipe, recipe.steps.size());
}

Recipe trusted(Recipe recipe)
{
    if (recipe.as<Boolean>() == nullptr)
        return recipe;
    if (recipe.isShell()) {
        growSpacesFromMesh(recipe);
        deferPieces(recipe);
    }
    for (std::size_t at = 0; at < recipe.steps.size(); ++at)
        if (auto* hollow = recipe.steps[at].as<Hollow>())
            hollow->madeFrom = digestUpTo(recipe, at);
    findMisfits(recipe);
    recipe.carvedFrom = carvingDigest(recipe);
    return recipe;
}

Form placedAt(const Form& form, const Mat4& toWorld)
{
    const auto isStale = [&](const Step& step) {
        const auto* modifier = step.as<Modifier>();
        return isFixed(step) && modifier->step != stepInMesh(*modifier->fixed, toWorld);
    };
    if (!form.recipe || std::ranges::none_of(form.recipe->steps, isStale))
        return form;

    Recipe placed = *form.recipe;
    for (Step& step : placed.steps)
        if (isFixed(step))
            step.as<Modifier>()->step = stepInMesh(*step.as<Modifier>()->fixed, toWorld);
    const auto result = evaluate(std::move(placed), Effort::Light);
    return result ? Form{following(form.mesh, result->mesh), result->recipe} : unfixed(form);
}

Form unfixed(const Form& form)
{
    if (!form.recipe || std::ranges::none_of(form.recipe->steps, isFixed))
        return form;
    Recipe recipe = *form.recipe;
    for (Step& step : recipe.steps)
        if (isFixed(step))
            step.as<Modifier>()->fixed.reset();
    return {form.mesh, std::make_shared<const Recipe>(std::move(recipe))};
}

std::vector<Mat4> copiesOf(const Recipe& recipe)
{
    std::vector<Mat4> copies{Mat4(1)};
    for (const Modifier& modifier : recipe.stack().modifiers) {
        const std::size_t earlier = copies.size();
        for (std::size_t at = 0; at < earlier * (modifier.count - 1); ++at)
            copies.push_back(modifier.step * copies[at]);
    }
    return copies;
}

Mat4 shownPlacing(const Recipe& recipe, const Step& step)
{
    const Mat4& placing = step.operand()->placing;
    if (step.copy == 0)
        return placing;
    const std::vector<Mat4> copies = copiesOf(recipe);
    return step.copy < copies.size() ? copies[step.copy] * placing : placing;
}

std::vector<Mat4> placingsOf(const Recipe& recipe, const Step& step)
{
    const Operand& operand = *step.operand();
    std::vector<Mat4> placings{operand.placing};
    if (!step.acrossCopies || !recipe.subtracts() || recipe.isShell() ||
        step.as<Hollow>() != nullptr)
        return placings;

    const Operand& base = recipe.as<Boolean>()->base;
    const Box reach = boundsOf(base.form.mesh, base.placing);
    const Box own = boundsOf(operand.form.mesh);
    const Mat4 shown = shownPlacing(recipe, step);
    const std::vector<Mat4> copies = copiesOf(recipe);
    const Index home = step.copy < copies.size() ? step.copy : 0;
    for (Index copy = 0; copy < copies.size(); ++copy)
        if (const Mat4 back = glm::inverse(copies[copy]) * shown;
            copy != home && overlapInside(own.transformed(back), reach))
            placings.push_back(affine(tidy(Mat3(back)), Vec3(back[3])));
    return placings;
}

bool sameElements(const Mesh& one, const Mesh& other)
{
    return one.vertexCount() == other.vertexCount() &&
           one.data().faceStarts == other.data().faceStarts &&
           one.data().corners == other.data().corners &&
           one.data().looseEdges == other.data().looseEdges && one.data().ties == other.data().ties;
}

Mesh following(const Mesh& old, const Mesh& mesh)
{
    if (mesh.topologyStamp() == old.topologyStamp() || !sameElements(mesh, old))
        return mesh;
    return mesh.data() == old.data() ? old : old.withSameTopology(mesh.data());
}

} // namespace bw
