#pragma once

#include "core/document/Scene.h"

namespace bw {

// A space is nothing without a shell, so it travels through the clipboard in one.

/// For copying `ids`, which hold their descendants: cuts each shell with some spaces among them
/// down to those and their doors. Returns `ids` with those shells and their parts, ascending.
Result<std::vector<EntityId>> withShellsOfSpaces(Scene& scene, std::vector<EntityId> ids);

/// The shell that new spaces join by default: one that is not mirrored, linked or in a group.
[[nodiscard]] const Entity* oldestPlainShell(const Scene& scene);

/// The plain shells among `roots`, which have been added since `before`, hand all that they hold to
/// the oldest plain shell that was there. Returns the roots that are left, with those things.
[[nodiscard]] std::vector<EntityId> joinPastedShells(Scene& scene, const Scene& before,
                                                     std::span<const EntityId> roots);

} // namespace bw
