#include "viewport/walk/WalkMode.h"

#include "core/base/TypedValue.h"
#include "core/document/SceneSettings.h"
#include "viewport/input/WalkActions.h"
#include "viewport/panes/CameraMoves.h"
#include "viewport/walk/Footholds.h"

namespace bw {
namespace {

/// Any other tool would show its preview in front of the player, and edit at a click.
constexpr const char* ToolOfAWalk = "select";
/// The other panes are plans and elevations.
constexpr std::size_t WalkPane = 0;
constexpr double WalkFov = 65;
constexpr double TargetAhead = 4;
constexpr double StickDegreesPerSecond = 160;
/// The part of its way that the eye makes up in a tick.
constexpr double EyeCatchUp = 0.15;
/// After a stall the player carries on from where they were.
constexpr double LongestFrameSeconds = 0.25;

} // namespace

WalkMode::WalkMode(const ToolContext& context) : m_context(context)
{
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.setInterval(static_cast<int>(Walker::TickSeconds * 1000));
    m_timer.callOnTimeout([this] {
        const auto elapsed = static_cast<double>(m_sinceTick.nsecsElapsed()) / 1e9;
        m_sinceTick.start();
        advance(glm::min(elapsed, LongestFrameSeconds));
    });
}

Status WalkMode::start(const Vec3& feet, const Vec3& looking)
{
    auto walker = Walker::start(m_context.document.sharedIndex(), feet);
    if (!walker)
        return walker.error();
    Panes& panes = m_context.panes;
    if (!active()) {
        m_viewBefore = panes.view(WalkPane);
        m_toolBefore = m_context.tools.name();
        if (m_toolBefore != ToolOfAWalk)
            m_context.tools.choose(ToolOfAWalk);
    }
    m_connections.clear();
    m_walker = std::move(*walker);
    m_context.pointing.setPlaying(true);
    m_eyeLevel = settledEyeLevel();
    panes.setActive(WalkPane);
    // A player sees whole walls, whatever was cut away to work on them.
    panes.setView(
        WalkPane,
        {.camera = {.eye = eye(), .target = eye() + looking * TargetAhead, .fov = WalkFov},
         .cull = m_viewBefore.cull});
    m_context.pointing.setLocked(true);
    m_connections = {m_context.shell.changed.connect([this] { keepUp(); })};
    return {};
}

void WalkMode::stop(bool stay)
{
    if (!active())
        return;
    m_connections.clear();
    m_walker.reset();
    m_context.pointing.setPlaying(false);
    m_timer.stop();
    m_tape.clear();
    m_jumpAsked = false;
    View view = m_viewBefore;
    if (stay) {
        view.camera = m_context.panes.view(WalkPane).camera;
        view.camera.fov = m_viewBefore.camera.fov;
    }
    m_context.panes.setView(WalkPane, view);
    m_context.pointing.setLocked(false);
    if (m_context.tools.name() == ToolOfAWalk && m_toolBefore != ToolOfAWalk)
        m_context.tools.choose(m_toolBefore);
}

void WalkMode::move(Steering steering, double seconds)
{
    for (auto ticks = std::llround(seconds / Walker::TickSeconds); ticks > 0; --ticks) {
        tick(steering);
        steering.jump = false;
    }
    m_eyeLevel = settledEyeLevel();
    showEye();
}

QStringList WalkMode::contextsFor(const Chord& chord, const QStringList& gesture) const
{
    // Ctrl+S saves and does not walk back, unless Ctrl is what crouches.
    const bool shortcut =
        chord.modifiers.testFlag(Qt::ControlModifier) && !m_context.input.holds(action::Crouch);
    return shortcut ? gesture : gesture + QStringList{context::Walking};
}

bool WalkMode::leave()
{
    (void)m_context.shell.run("walk.stop");
    return true;
}

bool WalkMode::act(const Action& action)
{
    if (action.begins(action::PushFace) || action.begins(action::PullFace))
        (void)m_context.shell.run("walk.push",
                                  {{"steps", action.name == action::PushFace ? 1 : -1}});
    else if (action.begins(action::Tape))
        (void)m_context.shell.run("walk.measure");
    else if (action.begins(action::StayHere))
        (void)m_context.shell.run("walk.stop", {{"stay", true}});
    else if (action.name.startsWith("player."))
        wake();
    m_jumpAsked = m_jumpAsked || action.begins(action::Jump);
    return action.name.startsWith("player.") || action.name.startsWith("navigate.");
}

void WalkMode::advance(double seconds)
{
    Steering steering = heldSteering();
    const Vec2 turn = heldTurn();
    for (m_unspentSeconds += seconds; m_unspentSeconds >= Walker::TickSeconds;
         m_unspentSeconds -= Walker::TickSeconds) {
        steering.jump = std::exchange(m_jumpAsked, false);
        tick(steering);
        // The eye eases over a step, but never lags by more than half the body, as in a fall.
        const double reach = m_walker->player().height / 2;
        const double left = glm::clamp(settledEyeLevel() - m_eyeLevel, -reach, reach);
        m_eyeLevel = settledEyeLevel() - (std::abs(left) < 1e-3 ? 0 : left * (1 - EyeCatchUp));
    }
    if (steering.direction == Vec2(0) && turn == Vec2(0) && !m_jumpAsked &&
        (steering.rise == 0 || m_walker->grounded()) && m_walker->atRest() &&
        m_eyeLevel == settledEyeLevel() && m_unspentSeconds < seconds)
        m_timer.stop();
    if (const Camera& camera = m_context.panes.view(WalkPane).camera; turn != Vec2(0))
        m_context.panes.setCamera(
            WalkPane, orbited(camera, camera.eye, turn * (StickDegreesPerSecond * seconds)));
    showEye();
}

void WalkMode::wake()
{
    if (!active() || m_timer.isActive())
        return;
    m_sinceTick.start();
    m_timer.start();
}

std::optional<double> WalkMode::pinTape(const Vec3& point)
{
    if (m_tape.size() == 2)
        m_tape.clear();
    else
        m_tape.push_back(point);
    m_context.shell.refresh();
    return m_tape.size() == 2 ? std::optional(glm::distance(m_tape[0], m_tape[1])) : std::nullopt;
}

void WalkMode::draw(Overlay& overlay) const
{
    if (!active())
        return;
    const LengthUnit units = m_context.document.scene().settings().units;
    const auto spell = [units](double metres) {
        return formatLength(std::round(metres * 100) / 100, units);
    };
    const auto aimed = surfaceUnderPointer(m_context);
    std::vector<Vec3> ends = m_tape;
    if (ends.size() == 1 && aimed)
        ends.push_back(aimed->point);
    for (const Vec3& end : ends)
        overlay.dot(end, {.ink = Ink::Snap, .size = 8});
    if (ends.size() < 2)
        return;
    overlay.line(ends[0], ends[1], {.ink = Ink::Snap, .size = 2});
    overlay.label(ends[1], {.text = text("%1, rise %2", spell(glm::distance(ends[0], ends[1])),
                                         spell(ends[1].y - ends[0].y)),
                            .offset = {0, -26}});
}

Hints WalkMode::hints() const
{
    if (m_context.tools.gesture() != nullptr)
        return {};
    return {{action::Cancel, text("leave")},  {action::WalkForward, text("walk")},
            {action::Jump, text("jump")},     {action::Crouch, text("crouch")},
            {action::Sprint, text("sprint")}, {action::PushFace, text("push")},
            {action::PullFace, text("pull")}, {action::Tape, text("measure")},
            {"walk.note", text("note")},      {action::StayHere, text("edit here")}};
}

Steering WalkMode::heldSteering() const
{
    const InputState& input = m_context.input;
    const Vec2 right = inPlan(m_context.panes.view(WalkPane).camera.right());
    // A swimmer goes where they look, but stays on a ladder.
    const double dive = m_walker->swimming()
                            ? input.strength(action::WalkForward) *
                                  glm::min(m_context.panes.view(WalkPane).camera.forward().y, 0.5)
                            : 0;
    return {.direction =
                right * (input.strength(action::WalkRight) - input.strength(action::WalkLeft)) +
                Vec2(right.y, -right.x) *
                    (input.strength(action::WalkForward) - input.strength(action::WalkBack)),
            .crouch = input.holds(action::Crouch),
            .sprint = input.holds(action::Sprint),
            .rise = input.holds(action::Jump) ? 1 : (input.holds(action::Crouch) ? -1 : dive)};
}

Vec2 WalkMode::heldTurn() const
{
    const InputState& input = m_context.input;
    const Vec2 tilt(input.strength(action::LookRight) - input.strength(action::LookLeft),
                    input.strength(action::LookDown) - input.strength(action::LookUp));
    // Squared, so that a light touch can aim.
    return tilt * glm::abs(tilt);
}

void WalkMode::tick(const Steering& steering)
{
    const Walker::Events before = m_walker->events();
    m_walker->tick(steering);
    const Walker::Events& after = m_walker->events();
    if (after.falls != before.falls)
        m_context.shell.said.notify(
            {text("The player fell out of the level, and is back at the start.")});
    if (after.deaths != before.deaths)
        m_context.shell.said.notify({text("The player met a hazard, and is back at the start.")});
    if (const Vec3 ahead = onLevel(unitOrZero(inPlan(m_walker->facing())));
        after.teleports != before.teleports && ahead != Vec3(0)) {
        m_eyeLevel = settledEyeLevel();
        m_context.panes.setCamera(
            WalkPane, {.eye = eye(), .target = eye() + ahead * TargetAhead, .fov = WalkFov});
    }
}

Vec3 WalkMode::eye() const
{
    return {m_walker->feet().x, m_eyeLevel, m_walker->feet().z};
}

double WalkMode::settledEyeLevel() const
{
    return m_walker->feet().y + m_walker->player().eyeHeight(m_walker->crouched());
}

void WalkMode::showEye()
{
    const Camera& camera = m_context.panes.view(WalkPane).camera;
    if (glm::distance(camera.eye, eye()) > 1e-6 || camera.orthographic)
        m_context.panes.setCamera(WalkPane, {.eye = eye(),
                                             .target = eye() + camera.forward() * TargetAhead,
                                             .up = camera.up,
                                             .fov = camera.fov});
}

/// Follows what the rest of the editor did: an edit, another file, or the loss of the pointer.
void WalkMode::keepUp()
{
    const Document& document = m_context.document;
    if (!m_context.pointing.locked())
        return stop(true);
    // A modifier key begins no action, so a change of crouch is noticed here.
    if (m_context.input.holds(action::Crouch) !=
        std::exchange(m_crouchHeld, m_context.input.holds(action::Crouch)))
        wake();
    if (m_walker->index().scene().stamp() == document.scene().stamp())
        return;
    if (document.history().size() == 1 && !document.previewing())
        return stop(true);
    m_walker->follow(document.sharedIndex());
    wake();
}

} // namespace bw
