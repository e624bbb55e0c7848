#pragma once

namespace bw {

struct Recipe;

/// Gives each array whose copies butt the step at which they do.
void fitButtingArrays(Recipe& recipe);

} // namespace bw
