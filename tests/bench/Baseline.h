#pragma once

#include "tests/bench/Scenes.h"

namespace bw {

// The usual method: project every vertex once, from one flat array, and test no occlusion.
// Both give the median time of a query in milliseconds.

double baselineHover(const BenchScene& bench);
double baselineMarquee(const BenchScene& bench);

} // namespace bw
