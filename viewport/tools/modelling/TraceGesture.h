#pragma once

namespace bw {

struct ToolContext;

/// Each click adds an edge, from the one selected vertex or else from the first click.
void beginTrace(const ToolContext& context);

} // namespace bw
