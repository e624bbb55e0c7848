#pragma once

#include "core/commands/registry/Arguments.h"
#include "core/document/Document.h"

namespace bw {

// With the flag `contents`, what stands in a space goes with it. See `core/transform/Contents.h`.

inline constexpr const char* ContentsFlag = "contents";

[[nodiscard]] Argument contentsArgument();

/// `scene` is the document's, after some of its entities were moved. After a failure it is half
/// changed.
Status carryIfAsked(Document& document, Scene& scene, const Arguments& given);

/// For a command that copies. Both lists are ascending.
[[nodiscard]] std::vector<EntityId>
withContentsIfAsked(const Document& document, std::vector<EntityId> ids, const Arguments& given);

} // namespace bw
