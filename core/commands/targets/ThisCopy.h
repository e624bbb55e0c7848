#pragma once

#include "core/commands/registry/Arguments.h"
#include "core/document/Scene.h"

namespace bw {

class Document;

/// The flag `this_copy`, by which an edit changes one twin and leaves the others.
[[nodiscard]] Argument thisCopyArgument();

/// If the flag is given, ends the links of the entities, and unpacks the copies of prefabs that
/// they lie in. With `repeatsToo`, also makes the copies of their mirrors and arrays a plain mesh,
/// in which element ids keep their meaning.
void setApartIfAsked(const Document& document, Scene& scene, std::span<const EntityId> ids,
                     const Arguments& given, bool repeatsToo = true);

} // namespace bw
