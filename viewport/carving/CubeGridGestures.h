#pragma once

#include "viewport/carving/Panel.h"
#include "viewport/tools/Tool.h"

#include <functional>

namespace bw {

/// Hears which cells are marked once a gesture is over.
using MarkCells = std::function<void(const std::optional<Panel>&)>;

/// The cell of a plane that a place lies in.
[[nodiscard]] Panel cellAt(const Panel& plane, const Vec2& place, double cell);
/// The same rectangle, further out of its surface.
[[nodiscard]] Panel raised(Panel cells, double distance);
void drawCells(Overlay& overlay, const Panel& cells, double cell, Ink ink);

/// Marks the rectangle of cells from `first` to the pointer.
[[nodiscard]] std::unique_ptr<Gesture> markCells(const Panel& first, double cell, MarkCells mark);
/// Pushes or pulls all of `cells`, or only the side or corner that `grip` holds, into a ramp.
[[nodiscard]] std::unique_ptr<Gesture> dragCells(Editor& editor, const Panel& cells, double cell,
                                                 const glm::ivec2& grip, const Vec3& held,
                                                 MarkCells mark);

} // namespace bw
