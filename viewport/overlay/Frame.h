#pragma once

#include "core/document/Selection.h"
#include "picking/query/Hit.h"
#include "picking/query/View.h"
#include "picking/snap/Grid.h"
#include "viewport/overlay/Overlay.h"

namespace bw {

class SceneIndex;

/// The plane that perspective panes draw their grid on. An orthographic pane that looks along an
/// axis draws one that faces it.
struct GridPlane {
    /// The axis of `frame` that the plane is square to: 0, 1 or 2 for X, Y or Z.
    int axis = 1;
    /// Where the plane cuts that axis.
    double offset = 0;
    /// Between the finest lines, in metres. With 0 they are a metre apart.
    double step = 0.25;
    GridFrame frame;

    bool operator==(const GridPlane&) const = default;
};

struct DisplayOptions {
    bool grid = true;
    bool edges = true;
    /// Darkens corners and the ground round things, so that grey shapes read.
    bool shadows = true;
    /// The sun casts shadows, so that heights read. Never in a view along an axis.
    bool sun = true;
    /// Clips are drawn like glass, and all that is not just solid has coloured edges. Off in a
    /// walk.
    bool roles = true;
    /// Squares of one metre on every surface, to judge sizes by.
    bool checker = false;
    /// One colour in place of all materials.
    bool clay = false;
    /// Only edges. Surfaces are not shaded, but still hide what is behind them unless X-ray is on.
    bool wireframe = false;
    /// The id buffer in false colour, in place of the shaded scene.
    bool ids = false;
    /// A top view tints surfaces by how far they lie above or below the work plane.
    bool heights = false;
    /// The grid is drawn on every level surface.
    bool floorGrid = false;
    /// Slopes that the player cannot climb are tinted. Walls are not.
    bool slopes = false;
    /// Slopes have a line at each metre of height.
    bool contours = false;

    bool operator==(const DisplayOptions&) const = default;
};

struct PaneFrame {
    /// Its top-left corner in the viewport, in logical pixels. `view.size` gives its size.
    Vec2 origin;
    View view;
    /// Shown in its top-left corner.
    QString title;
    /// Gets a border when there are several panes.
    bool active = false;
    Overlay overlay;
};

/// All that one repaint of the viewport needs. It has no GL in it, so tests can read it.
struct Frame {
    /// Must outlive the repaint; the renderer does not keep it.
    const SceneIndex* index = nullptr;
    Selection selection;
    SelectMode mode = SelectMode::Object;
    /// What a click would take. Only a hit in the scene is lit: other sources draw their own.
    std::optional<Hit> hover;
    /// Off while painting, and in a walk, where the room would change colour at every glance.
    bool hoverFills = true;
    /// What a marquee would take if it ended now.
    Selection preview;
    /// The parts of booleans that are drawn: those that stay, and those that the hover brings out.
    Selection cutters;
    Selection pointedCutters;
    /// The candidate that the inspector points out. It shows through what hides it.
    std::optional<Hit> inspected;
    /// The only entities that answer, and so get vertex dots. Empty for all.
    Selection scope;
    /// The members of the group that has been entered. All else is dimmed.
    Selection entered;
    GridPlane grid;
    DisplayOptions display;
    std::vector<PaneFrame> panes;
};

} // namespace bw
