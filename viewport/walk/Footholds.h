#pragma once

#include "picking/query/Hit.h"

#include <optional>

namespace bw {

class Editor;

/// The surface of the scene under the pointer. The work plane does not count.
[[nodiscard]] std::optional<Hit> surfaceUnderPointer(const Editor& editor);
/// The floor there or, for a wall or a ceiling, the floor in front of it.
[[nodiscard]] std::optional<Vec3> floorUnderPointer(const Editor& editor);
/// The floor in the middle of the active pane or, failing that, a high point of the level.
[[nodiscard]] std::optional<Vec3> floorInView(const Editor& editor);

} // namespace bw
