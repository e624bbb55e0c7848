#pragma once

namespace bw {

void benchFiles();
void benchHover();
void benchGrowth();
void benchMarquee();
void benchRays();
void benchModelling();
void benchDrag();

} // namespace bw
