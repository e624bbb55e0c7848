#include "core/recipe/Recipe.h"

#include <utility>

namespace bw {

const Operand* Step::operand() const
{
    if (const auto* hollow = as<Hollow>())
        return &hollow->inside;
    if (const auto* opening = as<Opening>())
        return &opening->cutter;
    if (const auto* space = as<ClearSpace>())
        return &space->inside;
    return as<Operand>();
}

Operand* Step::operand()
{
    return const_cast<Operand*>(std::as_const(*this).operand());
}

const ShapeRecipe* Recipe::shape() const
{
    const auto* marker = as<MarkerSource>();
    return marker != nullptr && marker->volume ? &*marker->volume : as<ShapeRecipe>();
}

ShapeRecipe* Recipe::shape()
{
    return const_cast<ShapeRecipe*>(std::as_const(*this).shape());
}

bool Recipe::subtracts() const
{
    const auto* boolean = as<Boolean>();
    return boolean != nullptr && boolean->operation == BooleanOperation::Subtract;
}

bool Recipe::isShell() const
{
    return subtracts() && std::ranges::any_of(steps, [](const Step& step) {
               return step.as<ClearSpace>() != nullptr;
           });
}

const Step* Recipe::stepWith(Stamp key) const
{
    // Keys count up and steps are added at the end, so halving nearly always finds it.
    std::size_t low = 0;
    for (std::size_t high = steps.size(); high - low > 1;) {
        const std::size_t middle = low + (high - low) / 2;
        (steps[middle].key <= key ? low : high) = middle;
    }
    if (!steps.empty() && steps[low].key == key)
        return &steps[low];
    const auto found = std::ranges::find(steps, key, &Step::key);
    return found != steps.end() ? &*found : nullptr;
}

const Operand* Recipe::operandWith(Stamp key) const
{
    if (const auto* boolean = as<Boolean>(); boolean != nullptr && boolean->key == key)
        return key != Stamp::None ? &boolean->base : nullptr;
    const Step* step = stepWith(key);
    return step != nullptr ? step->operand() : nullptr;
}

Operand* Recipe::operandWith(Stamp key)
{
    return const_cast<Operand*>(std::as_const(*this).operandWith(key));
}

std::vector<Stamp> Recipe::operandKeys() const
{
    std::vector<Stamp> keys;
    if (const auto* boolean = as<Boolean>(); boolean != nullptr && boolean->key != Stamp::None)
        keys.push_back(boolean->key);
    for (const Step& step : steps)
        if (step.operand() != nullptr)
            keys.push_back(step.key);
    return keys;
}

ModifierStack Recipe::stack() const
{
    ModifierStack result{mesh};
    for (const Step& step : steps)
        if (const auto* modifier = step.as<Modifier>(); modifier != nullptr && step.enabled)
            result.modifiers.push_back(*modifier);
    return result;
}

void Recipe::add(Step step)
{
    auto place = steps.end();
    while (step.operand() != nullptr && place != steps.begin() && (place - 1)->operand() == nullptr)
        --place;
    steps.insert(place, std::move(step));
}

std::vector<Step> Recipe::takeRepeats()
{
    const auto first =
        std::ranges::find_if(steps, [](const Step& step) { return step.operand() == nullptr; });
    std::vector<Step> repeats(first, steps.end());
    steps.erase(first, steps.end());
    return repeats;
}

Recipe recipeOf(const Form& form)
{
    return form.recipe ? *form.recipe : Recipe{PlainMesh(), form.mesh};
}

PlacedShape shapeBehind(const Recipe* recipe)
{
    if (recipe == nullptr)
        return {};
    if (!recipe->subtracts())
        return {recipe->shape()};
    const Operand& base = recipe->as<Boolean>()->base;
    const PlacedShape inner = shapeBehind(base.form.recipe.get());
    return {inner.recipe, base.placing * inner.placing};
}

} // namespace bw
