#pragma once

namespace bw {

void benchExport();
void benchFiles();
void benchHover();
void benchSnap();
void benchGrowth();
void benchMarquee();
void benchRays();
void benchHoverFrame();
void benchRegionFrame();
void benchOpen();
void benchWindow();
void benchWalk();
void benchBooleans();
void benchModelling();
void benchDrag();
void benchTerrain();
void benchLevel();
void benchSpaces();
void benchPrefabs();
void benchCheck();

} // namespace bw
