#include "core/recipe/Butting.h"

#include "core/math/Rounding.h"
#include "core/recipe/Recipe.h"

#include <algorithm>
#include <vector>

namespace bw {
namespace {

bool butts(const Step& step)
{
    return step.enabled && step.as<Modifier>() != nullptr && step.as<Modifier>()->gap;
}

double lengthOfCopies(const Mesh& mesh, std::span<const Mat4> copies, const Vec3& direction)
{
    double low = Infinity;
    double high = -Infinity;
    for (const Mat4& copy : copies)
        for (const Vec3& position : mesh.data().positions) {
            const double along = glm::dot(transformPoint(copy, position), direction);
            low = std::min(low, along);
            high = std::max(high, along);
        }
    return tidySum(high, -low);
}

} // namespace

void fitButtingArrays(Recipe& recipe)
{
    if (std::ranges::none_of(recipe.steps, butts))
        return;
    // What a cutter takes away depends on where the copies are, and so cannot place them.
    const Operand measured = recipe.subtracts() && !recipe.isShell() ? recipe.as<Boolean>()->base
                                                                     : Operand{{recipe.mesh}};
    if (measured.form.mesh.empty())
        return;

    std::vector<Mat4> copies{measured.placing};
    for (Step& step : recipe.steps) {
        auto* modifier = step.as<Modifier>();
        if (modifier == nullptr || !step.enabled)
            continue;
        if (const Vec3 offset(modifier->step[3]); modifier->gap && offset != Vec3(0)) {
            // Rounded, so that fitting again gives the same bits, whatever the step was before.
            const Vec3 direction =
                glm::normalize(glm::round(offset / largestMagnitude(offset) * 1e9) / 1e9 + 0.0);
            const double length =
                tidySum(lengthOfCopies(measured.form.mesh, copies, direction), *modifier->gap);
            if (length > 1e-6)
                modifier->step[3] = Vec4(direction * length, 1);
        }
        const std::size_t earlier = copies.size();
        for (std::size_t at = 0; at < earlier * (modifier->count - 1); ++at)
            copies.push_back(modifier->step * copies[at]);
    }
}

} // namespace bw
