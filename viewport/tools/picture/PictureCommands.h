#pragma once

namespace bw {

struct ToolContext;

/// `image.*`: reference pictures to trace over.
void addPictureCommands(const ToolContext& context);

} // namespace bw
