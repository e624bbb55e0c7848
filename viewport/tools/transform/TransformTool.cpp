#include "viewport/tools/transform/TransformTool.h"

#include "core/transform/MoveElements.h"
#include "viewport/tools/transform/SoftSelection.h"
#include "viewport/tools/transform/TransformGesture.h"

namespace bw {

TransformTool::TransformTool(const ToolContext& context, TransformKind kind)
    : SelectTool(context, RegionShape::Box), m_context(context), m_kind(kind),
      m_gizmo(context, kind), m_inHub(context.pointing.hub().add(m_gizmo))
{}

void TransformTool::act(const Action& action)
{
    if (!action.begins(action::Use) || !beginDrag(action.clicks))
        SelectTool::act(action);
}

void TransformTool::draw(Overlay& overlay, std::size_t pane)
{
    const View& view = m_context.panes.view(pane);
    if (m_context.tools.gesture() != nullptr) {
        if (m_kind == TransformKind::Move || !m_context.document.previewing())
            m_gizmo.draw(overlay, view, std::nullopt);
        return;
    }
    const auto pointer = m_context.pointing.pointer();
    const bool pointed = pointer && pointer->pane == pane;
    if (const auto side = pointed ? sideInReach() : std::nullopt)
        side->draw(overlay);
    if (const auto corner = pointed ? cornerInReach() : std::nullopt)
        overlay.dot(*corner, {.ink = Ink::ActiveHandle, .size = 10});
    m_gizmo.draw(overlay, view, pointed ? m_context.pointing.hover() : std::nullopt);
}

Hints TransformTool::hints() const
{
    const ElementKind kind = m_context.document.selection().kind();
    const bool onSelection = hoversOverSelection();
    if (m_gizmo.lockOf(m_context.pointing.hover()) ||
        (onSelection && m_kind == TransformKind::Move)) {
        constexpr std::array Drags{QT_TR_NOOP("drag to move"), QT_TR_NOOP("drag to turn"),
                                   QT_TR_NOOP("drag to scale")};
        Hints all{{action::Use, text(Drags.at(static_cast<std::size_t>(m_kind)))}};
        if (kind == ElementKind::Entity)
            all.push_back({action::DragCopy, text("drag a copy")});
        return all;
    }
    if (onSelection && m_kind == TransformKind::Scale &&
        (kind == ElementKind::Entity || kind == ElementKind::Face))
        return {{action::Use, text("drag this face to resize")}};
    return SelectTool::hints();
}

std::vector<Argument> TransformTool::options() const
{
    return gizmoOptions(m_context);
}

bool TransformTool::hoversOverSelection() const
{
    const auto& hover = m_context.pointing.hover();
    return hover && hover->inScene() &&
           m_context.pointing.litSelection().contains(hover->kind, hover->entity, hover->id);
}

std::optional<Vec3> TransformTool::cornerInReach() const
{
    auto query = m_context.pointing.query();
    const Selection& selected = m_context.pointing.litSelection();
    if (!query || m_kind != TransformKind::Move || !m_context.snapping.settings().vertex ||
        selected.empty())
        return std::nullopt;
    query->filter = {ElementKind::Vertex};
    query->only = &selected;
    const auto hit = m_context.pointing.hub().pick(*query);
    if (!hit || !hit->inScene())
        return std::nullopt;
    const bool moves = selected.kind() == ElementKind::Entity ||
                       verticesOf(m_context.document.scene(), selected)
                           .contains(ElementKind::Vertex, hit->entity, hit->id);
    return moves ? std::optional(hit->point) : std::nullopt;
}

std::optional<BoxSideInHand> TransformTool::sideInReach()
{
    const Scene& scene = m_context.document.scene();
    const Selection& selection = m_context.document.selection();
    if (m_kind != TransformKind::Scale || selection.kind() != ElementKind::Entity ||
        !hoversOverSelection())
        return std::nullopt;
    const auto face = m_context.pointing.surface(PickEvent::Place);
    if (!face || !m_context.pointing.litSelection().holds(face->entity))
        return std::nullopt;
    const Mat3 axes = axesOf(scene, selection, Space::Local);
    if (const std::pair now(scene.stamp(), selection.stamp());
        std::exchange(m_measured, now) != now)
        m_box = boundsAlong(scene, selection, axes);
    return BoxSideInHand::behind(*face, axes, m_box);
}

bool TransformTool::beginDrag(int clicks)
{
    const std::optional<Hit> hover = m_context.pointing.hover();
    TransformStart start{.copy = m_context.input.holds(action::DragCopy), .clicks = clicks};
    if (m_context.input.holds(action::DragExtrude) && m_gizmo.lockOf(hover) &&
        m_context.document.selection().kind() != ElementKind::Entity)
        start.prelude = extrusionInPlace();
    if (const auto lock = m_gizmo.lockOf(hover)) {
        start.lock = *lock;
        start.space = m_gizmo.space();
        beginTransform(m_context, m_kind, start);
        return true;
    }
    if (const auto side = sideInReach()) {
        m_context.tools.begin(std::make_unique<ResizeGesture>(m_context, *side, clicks));
        return true;
    }
    start.body = cornerInReach();
    start.byPoint = start.body.has_value();
    if (!start.body && hover && hoversOverSelection())
        start.body = hover->point;
    const bool pushesFace =
        m_kind == TransformKind::Scale && hover && hover->kind == ElementKind::Face;
    if (!start.body || (m_kind != TransformKind::Move && !pushesFace))
        return false;
    if (pushesFace) {
        start.lock = {Lock::Kind::Axis, 1};
        start.space = Space::Normal;
    }
    beginTransform(m_context, TransformKind::Move, start);
    return true;
}

void addTransformTools(const ToolContext& context)
{
    context.tools.add<TransformTool>("move", text("Move"), TransformKind::Move);
    context.tools.add<TransformTool>("rotate", text("Rotate"), TransformKind::Rotate);
    context.tools.add<TransformTool>("scale", text("Scale"), TransformKind::Scale);
    addGizmoCommands(context);
    addSoftSelection(context);
}

} // namespace bw
