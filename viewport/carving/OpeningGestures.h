#pragma once

#include "core/document/Entity.h"
#include "viewport/carving/Panel.h"
#include "viewport/tools/Tool.h"

namespace bw {

/// An opening that the pointer is over.
struct OpeningGrip {
    EntityId opening = EntityId::None;
    /// Its side towards the viewer.
    Panel panel;
    /// As `Panel::gripAt` gives it.
    glm::ivec2 sides{0};
    Vec3 point{0};
};

/// The opening that a click would cut.
struct StandardOpening {
    Panel panel;
    QString kind;
};

/// Slides an opening along its wall, or moves the sides that are held.
[[nodiscard]] std::unique_ptr<Gesture> dragOpening(Editor& editor, const OpeningGrip& grip);
/// Cuts a rectangle from `start` to the pointer, or `onClick` if the pointer stays.
[[nodiscard]] std::unique_ptr<Gesture> drawOpening(Editor& editor, const Panel& start,
                                                   const StandardOpening& onClick);

} // namespace bw
