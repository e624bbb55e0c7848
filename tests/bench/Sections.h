#pragma once

namespace bw {

void benchHover();
void benchGrowth();
void benchMarquee();
void benchRays();

} // namespace bw
