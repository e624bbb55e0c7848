#include "viewport/tools/transform/TransformGesture.h"

#include "core/commands/registry/CommandRegistry.h"
#include "core/transform/Contents.h"
#include "core/transform/MoveElements.h"
#include "viewport/tools/select/SelectGesture.h"
#include "viewport/tools/transform/GizmoHandles.h"
#include "viewport/tools/transform/MoveGesture.h"
#include "viewport/tools/transform/PointPairs.h"
#include "viewport/tools/transform/RotateGesture.h"
#include "viewport/tools/transform/ScaleGesture.h"

namespace bw {
namespace {

constexpr std::array AxisLocks{action::LockX, action::LockY, action::LockZ};
constexpr std::array PlaneLocks{action::LockYZ, action::LockXZ, action::LockXY};

Selection movingParts(const ToolContext& context, const TransformStart& start)
{
    const Document& document = context.document;
    // Any vertex of those may move, and on a fine mesh one would always catch.
    if (softnessInUse(context).radius > 0)
        return Selection::ofEntities(document.selection().entities());
    if (document.selection().kind() != ElementKind::Entity)
        return verticesOf(document.scene(), document.selection());
    // A copy leaves its original behind, to be snapped to.
    if (start.copy)
        return {};
    std::vector<EntityId> moving = context.pointing.litSelection().entities();
    if (context.commands.find("transform.carry")->checked({})) {
        const auto contents = contentsOf(document.index(), moving, document.enteredGroup());
        std::ranges::copy(document.scene().withDescendants(contents), std::back_inserter(moving));
    }
    return Selection::ofEntities(moving);
}

QString wordsFor(const Lock& lock, Space space)
{
    if (lock.kind == Lock::Kind::Free)
        return {};
    QString axes("XYZ");
    axes = lock.kind == Lock::Kind::Axis ? axes.mid(lock.axis, 1) : axes.remove(lock.axis, 1);
    if (space == Space::World)
        return axes;
    return space == Space::Local ? text("local %1", axes) : text("normal %1", axes);
}

} // namespace

TransformGesture::TransformGesture(const ToolContext& context, const TransformStart& start,
                                   Quantity typed, int fields)
    : EditGesture(context, Ends::OnRelease, typed, movingParts(context, start)), m_start(start),
      m_scene(context.document.scene()), m_subject(context.document.selection()),
      m_frame(gizmoFrameOf(context)), m_firstSpace(start.space.value_or(m_frame.space)),
      m_lock(start.lock),
      m_pressed(context.pointing.pointer().value_or(Pointer{context.panes.active()})),
      m_pointed(context.pointing.pointer().has_value()), m_softness(softnessInUse(context)),
      m_index(m_softness.radius > 0 ? context.document.sharedIndex() : nullptr)
{
    nextStage(start.modal ? Ends::OnClick : Ends::OnRelease, typed, fields);
    setSpace(m_firstSpace);
    if (start.prelude)
        setPrelude(*start.prelude);
}

void TransformGesture::act(const Action& action)
{
    for (int axis = 0; axis < 3; ++axis) {
        if (action.begins(AxisLocks.at(axis)))
            cycleLock({Lock::Kind::Axis, axis});
        if (action.begins(PlaneLocks.at(axis)))
            cycleLock({Lock::Kind::Plane, axis});
    }
    constexpr std::array Changes{action::ToMove, action::ToRotate, action::ToScale};
    for (std::size_t wanted = 0; wanted < Changes.size(); ++wanted)
        if (action.begins(Changes.at(wanted)))
            return changeTo(static_cast<TransformKind>(wanted));
    if (action.begins(action::ChooseBase) && kind() == TransformKind::Move)
        return chooseBasePoint(context(), m_start);
    if (action.begins(action::SoftRadius) && m_index) {
        turnSoftRadius(context(), action.amount);
        m_softness = softnessInUse(context());
        return update();
    }
    EditGesture::act(action);
}

/// A move that is asked for twice is a slide.
void TransformGesture::changeTo(TransformKind wanted)
{
    if (wanted != kind())
        beginTransform(context(), wanted,
                       {.modal = true,
                        .copy = m_start.copy,
                        .linked = m_start.linked,
                        .facingView = m_start.facingView,
                        .prelude = m_start.prelude});
    else if (wanted == TransformKind::Move && m_subject.kind() != ElementKind::Entity &&
             !m_start.prelude)
        (void)context().shell.run("mesh.drag", {{"operation", "slide"}});
}

void TransformGesture::move(const Pointer& pointer)
{
    if (!std::exchange(m_pointed, true))
        m_pressed = pointer;
    EditGesture::move(pointer);
}

void TransformGesture::draw(Overlay& overlay, std::size_t pane)
{
    if (m_index) {
        m_falloff.measure(*m_index, m_subject, m_softness);
        m_falloff.draw(overlay, context().document.scene());
    }
    const double length = 40 * gizmoReach(context().panes.view(pane), m_frame.pivot);
    for (int axis = 0; axis < 3 && m_lock.kind != Lock::Kind::Free; ++axis)
        if ((axis == m_lock.axis) == (m_lock.kind == Lock::Kind::Axis))
            overlay.line(m_frame.pivot - m_frame.axes[axis] * length,
                         m_frame.pivot + m_frame.axes[axis] * length,
                         {.ink = inkOfAxis(axis), .size = 1.25, .occlusion = Occlusion::Faint});
    EditGesture::draw(overlay, pane);
}

Hints TransformGesture::hints() const
{
    Hints all = EditGesture::hints();
    if (m_index)
        all.push_back({action::SoftRadius, text("radius")});
    all.insert(all.end(), {{action::LockX, text("along X")},
                           {action::LockY, text("along Y")},
                           {action::LockZ, text("along Z")},
                           {action::LockXZ, text("level")}});
    if (kind() == TransformKind::Move)
        all.push_back({action::ChooseBase, text("base point")});
    return all;
}

void TransformGesture::confirm()
{
    commit();
    if (!dragged() && m_start.body && !m_start.modal)
        selectAsClick(context(), m_start.clicks);
}

const View& TransformGesture::view() const
{
    return context().panes.view(m_pressed.pane);
}

EditGesture::Edit TransformGesture::editOf(const QString& command, QJsonObject arguments,
                                           const QString& amount) const
{
    QStringList words{wordsFor(m_lock, m_frame.space), amount};
    if (m_start.copy) {
        arguments.insert("copy", m_start.linked ? "linked" : "plain");
        words.prepend(m_start.linked ? text("Linked copy") : text("Copy"));
    }
    if (m_index) {
        arguments.insert("soft", m_softness.radius);
        arguments.insert("along_surface", m_softness.alongSurface);
        words.append(text("soft %1", lengthText(m_softness.radius)));
    }
    words.removeAll(QString());
    return {command, arguments, words.join("  ")};
}

/// The same key again tries the other space, and a third time lets go.
void TransformGesture::cycleLock(const Lock& wanted)
{
    const Space other = m_firstSpace == Space::World ? Space::Local : Space::World;
    const bool again = m_lock == wanted;
    const bool triesOther =
        again && m_frame.space == m_firstSpace && axesOf(m_scene, m_subject, other) != m_frame.axes;
    m_lock = again && !triesOther ? Lock() : wanted;
    setSpace(triesOther ? other : m_firstSpace);
    relock();
    update();
}

void TransformGesture::setSpace(Space space)
{
    if (std::exchange(m_frame.space, space) != space)
        m_frame.axes = axesOf(m_scene, m_subject, space);
}

void beginTransform(const ToolContext& context, TransformKind kind, TransformStart start)
{
    context.tools.abandon();
    start.copy = start.copy && context.document.selection().kind() == ElementKind::Entity;
    // The gesture starts from the scene and the selection that its prelude leaves.
    const auto runPrelude = [&]() -> Status {
        const Reply reply = context.commands.run(start.prelude->command, start.prelude->arguments);
        return reply ? Status() : reply.error();
    };
    if (const Status ran = start.prelude ? context.document.preview(runPrelude) : Status();
        !ran || context.document.selection().empty()) {
        context.document.cancelPreview();
        return context.shell.said.notify(
            {ran ? text("Nothing is selected.") : ran.error().message, true});
    }
    if (kind == TransformKind::Move)
        context.tools.begin(std::make_unique<MoveGesture>(context, start));
    else if (kind == TransformKind::Rotate)
        context.tools.begin(std::make_unique<RotateGesture>(context, start));
    else
        context.tools.begin(std::make_unique<ScaleGesture>(context, start));
}

Call extrusionInPlace()
{
    return {"mesh.extrude", {{"in_place", true}}};
}

void selectAsClick(const ToolContext& context, int clicks)
{
    if (const auto pointer = context.pointing.pointer())
        SelectGesture(context, {.path = {pointer->at}}, clicks)
            .act({action::Use, Action::Phase::End});
}

} // namespace bw
