#pragma once

#include "core/document/Selection.h"
#include "viewport/render/MeshMarks.h"

namespace bw {

/// A set of entities or elements to be shown in one colour.
///
/// Surfaces are tinted on screen from the picking buffer, at a cost that depends on pixels alone.
/// Lines and dots are painted over that: on each element of a small set, and in a large set
/// wherever there is room for them.
struct Highlight {
    Selection set;
    glm::vec4 colour;
    /// It shows in full through what hides it.
    bool through = false;
    /// Else only its edges and its outline show.
    bool fills = true;
    /// Its lines lie on dark ones, to show on a surface of their own colour.
    bool cased = false;
    /// Scales its tint and its edges, but not its outline.
    double strength = 1;
    /// It changes with each frame, so a large set of elements goes without an outline.
    bool fleeting = false;

    /// Too many to paint one by one on every repaint.
    bool large() const { return set.count() > (set.kind() == ElementKind::Entity ? 500 : 2048); }
};

/// The lines and dots of a highlight.
void markHighlight(ShapePainter& painter, const SceneIndex& index, const Highlight& highlight);
/// One vertex, edge or face, with its fill and bolder than in a set. It needs no tint.
void markPointedAt(ShapePainter& painter, const SceneIndex& index, const Highlight& highlight);

} // namespace bw
