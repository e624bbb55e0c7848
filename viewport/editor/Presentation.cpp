#include "viewport/editor/Presentation.h"

#include "core/base/TypedValue.h"
#include "core/document/SceneSettings.h"
#include "viewport/editor/Editor.h"
#include "viewport/navigation/Navigator.h"
#include "viewport/navigation/ViewCube.h"
#include "viewport/overlay/LabelLayout.h"
#include "viewport/pointing/HitWords.h"
#include "viewport/routing/InputRouter.h"
#include "viewport/tools/ToolContext.h"

namespace bw {
namespace {

/// What a click would take, unless the camera or a gesture has the pointer.
std::optional<Hit> litHit(const Editor& editor)
{
    if (editor.navigator().moving())
        return std::nullopt;
    if (const Gesture* gesture = editor.tools().gesture())
        return gesture->lit();
    const std::optional<Hit>& hover = editor.pointing().hover();
    return editor.controls().ownerOf(hover) != nullptr ? hover : editor.tools().tool().lit(hover);
}

GridPlane gridOn(const WorkPlane& plane, double step)
{
    const GridFrame& frame = plane.grid();
    const int axis = axisAlong(plane.normal() * frame.axes).value_or(1);
    return {axis, glm::dot(plane.origin() - frame.origin, frame.axes[axis]), step, frame};
}

void drawCameraMarks(Overlay& overlay, const Editor& editor)
{
    if (const auto pivot = editor.navigator().orbitPivot()) {
        overlay.dot(*pivot, {.ink = Ink::Panel, .size = 10});
        overlay.dot(*pivot, {.ink = Ink::Text, .size = 6});
    }
    if (editor.pointing().locked() || editor.pointing().centred()) {
        const LogicalPoint centre{editor.panes().activeView().size.logical / 2.0};
        overlay.circle(centre, 7, {.ink = Ink::Text});
        overlay.dot(centre, {.ink = Ink::Text, .size = 2});
    }
}

PaneFrame paneFrame(const Editor& editor, std::size_t pane, const std::optional<Hit>& hover)
{
    const Panes& panes = editor.panes();
    PaneFrame frame{panes.origin(pane), panes.view(pane),
                    panes.title(pane, editor.document().scene().settings().units),
                    pane == panes.active()};
    if (frame.view.size.empty())
        return frame;
    editor.controls().drawingMarks.notify(frame.overlay, frame.view);
    editor.tools().tool().draw(frame.overlay, pane);
    if (Gesture* gesture = editor.tools().gesture())
        gesture->draw(frame.overlay, pane);
    if (editor.pointing().query() && !editor.navigator().moving())
        editor.snapping().drawMarker(frame.overlay, frame.view);
    if (frame.active)
        drawCameraMarks(frame.overlay, editor);
    const auto pointer = editor.pointing().pointer();
    editor.controls().draw(frame.overlay, frame.view,
                           pointer && pointer->pane == pane ? hover : std::nullopt);
    drawAxisIndicator(frame.overlay, frame.view);
    spreadLabels(frame.overlay, frame.view,
                 pointer && pointer->pane == pane ? std::optional(pointer->at) : std::nullopt);
    return frame;
}

QString subjectOf(const Editor& editor)
{
    if (Gesture* gesture = editor.tools().gesture())
        return gesture->progress();
    const auto hit = litHit(editor);
    if (!hit) {
        const Entity* group = editor.document().scene().find(editor.document().enteredGroup());
        return group != nullptr ? text("Inside %1", group->name) : QString();
    }
    QString name = nameOf(editor.document().scene(), *hit);
    const CyclePlace place = editor.pointing().cyclePlace();
    return place.count == 0 ? name : text("%1 (%2 of %3)", name, place.index, place.count);
}

/// Where a snap or a click would land, or else the surface under the pointer.
QString placeOf(const Editor& editor)
{
    if (!editor.pointing().query() || editor.navigator().moving())
        return {};
    std::optional<Hit> hit = litHit(editor);
    if (!hit || !hit->inScene())
        hit = editor.pointing().surface(PickEvent::Place);
    const auto& snap = editor.snapping().marker();
    if (!hit && !snap)
        return {};
    const LengthUnit units = editor.document().scene().settings().units;
    const Vec3 point = snap ? snap->point : glm::round(hit->point * 1000.0) / 1000.0;
    return text("X %1   Y %2   Z %3", formatLength(point.x + 0.0, units),
                formatLength(point.y + 0.0, units), formatLength(point.z + 0.0, units));
}

Hints hintsOf(const Editor& editor)
{
    Hints hints = editor.input().handler().hints();
    if (!hints.empty())
        return hints;
    hints = editor.tools().current().hints();
    if (editor.tools().gesture() != nullptr) {
        if (editor.snapping().locked() || editor.snapping().lockable())
            hints.insert(hints.begin(),
                         {action::LockSnap,
                          editor.snapping().locked() ? text("unlock") : text("lock the snap")});
        hints.push_back({action::Cancel, text("cancel")});
        return hints;
    }
    const std::optional<Hit> hover = editor.pointing().hover();
    if (const ViewportControl* control = editor.controls().ownerOf(hover);
        control != nullptr && hover)
        hints = {{action::Use, control->effectOf(*hover)}};
    const auto pointer = editor.pointing().pointer();
    if (pointer && editor.panes().flat(pointer->pane))
        hints.insert(hints.end(), {{action::Orbit, text("pan")}, {action::Zoom, text("zoom")}});
    else
        hints.insert(hints.end(), {{action::Orbit, text("orbit")},
                                   {action::Pan, text("pan")},
                                   {action::Fly, text("fly")}});
    return hints;
}

} // namespace

Frame frameOf(const Editor& editor)
{
    const auto marker = editor.snapping().keepMarker();
    const Document& document = editor.document();
    Frame frame;
    frame.index = &document.index();
    frame.selection = editor.pointing().litSelection();
    frame.mode = document.mode();
    frame.hover = litHit(editor);
    frame.hoverFills = !editor.pointing().playing() && editor.tools().tool().tintsFaces();
    if (!editor.navigator().moving())
        frame.preview = editor.tools().current().preview();
    frame.cutters = editor.pointing().cutters().standing();
    // A marquee does not take the cutters that the hover brought out, so it hides them.
    if (!editor.navigator().moving() &&
        (editor.tools().gesture() == nullptr || frame.preview.empty()))
        frame.pointedCutters = editor.pointing().cutters().pointed();
    frame.inspected = editor.pointing().inspected();
    if (const Selection* scope = editor.pointing().scope())
        frame.scope = *scope;
    if (!editor.pointing().playing())
        frame.entered = editor.pointing().entered();
    frame.grid = gridOn(editor.workPlane(), editor.snapping().gridStep());
    frame.display = editor.display();
    frame.display.roles = !editor.pointing().playing();
    if (editor.tools().tool().showsSlopes() && !editor.pointing().playing())
        frame.display.slopes = frame.display.contours = true;
    for (std::size_t pane = 0; pane < editor.panes().count(); ++pane)
        frame.panes.push_back(paneFrame(editor, pane, frame.hover));
    return frame;
}

StatusText statusOf(const Editor& editor)
{
    const auto marker = editor.snapping().keepMarker();
    StatusText status{.subject = subjectOf(editor), .place = placeOf(editor)};
    for (const Hint& hint : hintsOf(editor))
        if (const QString keys = editor.keys().keymap().keysFor(hint.command, hint.arguments);
            !keys.isEmpty())
            status.controls.push_back({keys, hint.effect});
    return status;
}

} // namespace bw
