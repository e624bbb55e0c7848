#pragma once

namespace bw {

struct ToolContext;

/// The terrain brush, and `terrain.start`.
void addTerrainTool(const ToolContext& context);

} // namespace bw
