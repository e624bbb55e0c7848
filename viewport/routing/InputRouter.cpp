#include "viewport/routing/InputRouter.h"

#include "viewport/input/KeyLayouts.h"
#include "viewport/navigation/Navigator.h"
#include "viewport/snapping/Snapping.h"
#include "viewport/tools/ToolContext.h"

#include <algorithm>

namespace bw {
namespace {

/// What a key gives a gesture that takes typed values.
QString typedBy(const InputEvent& event)
{
    if (event.chord.control != Control::Key || event.chord.modifiers.testFlag(Qt::ControlModifier))
        return {};
    if (event.chord.code == Qt::Key_Backspace)
        return "\b";
    if (event.chord.code == Qt::Key_Tab)
        return "\t";
    return !event.text.isEmpty() && event.text[0].isPrint() ? event.text : QString();
}

/// A key may change what it types between its press and its release, as Shift comes or goes.
bool isHeld(const InputState::Held& held, const InputEvent& event)
{
    return event.place != 0 ? held.place == event.place : held.chord.sameControl(event.chord);
}

} // namespace

InputHandler& InputRouter::handler() const
{
    const auto found = std::ranges::find_if(m_handlers, &InputHandler::active);
    return found != m_handlers.end() ? **found : m_navigator;
}

bool InputRouter::handle(const InputEvent& event)
{
    trackModifiers(event);
    if (event.at || event.ray)
        m_state.pressure = event.pressure;
    trackPointer(event);
    m_context.pointing.invalidate();
    if (!m_navigator.moving())
        m_context.tools.move();

    bool meant = true;
    switch (event.type) {
    case InputEvent::Type::Move:
    case InputEvent::Type::Leave:
        break;
    case InputEvent::Type::Press:
        meant = press(event);
        break;
    case InputEvent::Type::Release:
        meant = release(event);
        break;
    case InputEvent::Type::Turn:
        meant = turn(event);
        break;
    case InputEvent::Type::FocusLost:
        loseFocus();
        break;
    }
    m_context.shell.changed.notify();
    return meant;
}

void InputRouter::abandonGestures()
{
    m_navigator.abandon();
    m_context.tools.abandon();
}

bool InputRouter::capturesKeys() const
{
    return busy() || m_navigator.flying();
}

bool InputRouter::busy() const
{
    return m_context.tools.gesture() != nullptr || m_navigator.dragging();
}

void InputRouter::trackModifiers(const InputEvent& event)
{
    if (event.chord.control == Control::Pad)
        return;
    m_state.modifiers = event.chord.modifiers;
    // Some platforms report the state from before the modifier's own key.
    if (const auto modifier = modifierOfKey(event.chord.code); modifier != Qt::NoModifier)
        m_state.modifiers.setFlag(modifier, event.type == InputEvent::Type::Press);
}

void InputRouter::trackPointer(const InputEvent& event)
{
    Pointing& pointing = m_context.pointing;
    if (event.type == InputEvent::Type::Leave && !capturesKeys())
        pointing.leave();

    const bool relative = event.type == InputEvent::Type::Move && !event.at && !event.ray;
    Vec2 by = relative ? event.amount : Vec2(0);
    if (event.at)
        by = *event.at - std::exchange(m_lastAt, event.at).value_or(*event.at);
    for (Held& held : m_state.down)
        held.travel += by;
    if (by != Vec2(0) && (m_navigator.dragging() || (relative && pointing.locked())))
        m_navigator.drag(by);
    if (m_navigator.moving())
        for (Held& held : m_state.down)
            held.click.reset();

    if ((relative && pointing.locked()) || event.chord.control == Control::Pad)
        pointing.centre();
    else
        place(event);
}

void InputRouter::place(const InputEvent& event)
{
    const Panes& panes = m_context.panes;
    Pointing& pointing = m_context.pointing;
    const bool captured = busy();
    if (event.ray) {
        pointing.aim(*event.ray);
    } else if (event.at) {
        const std::size_t pane = captured ? panes.active() : panes.paneAt(*event.at);
        pointing.moveTo(pane, {*event.at - panes.origin(pane)});
    }

    const bool deliberate =
        event.type == InputEvent::Type::Turn || (event.type == InputEvent::Type::Press &&
                                                 modifierOfKey(event.chord.code) == Qt::NoModifier);
    if (const auto pointer = deliberate && !captured ? pointing.pointer() : std::nullopt;
        pointer && pointer->pane != panes.active())
        (void)m_context.shell.run("view.pane", {{"number", static_cast<int>(pointer->pane) + 1}});
}

bool InputRouter::press(const InputEvent& event)
{
    const Chord& chord = event.chord;
    const auto same = [&](const Held& held) { return isHeld(held, event); };
    const double strength = chord.control == Control::Pad ? event.amount.x : 1;
    if (const auto held = std::ranges::find_if(m_state.down, same); held != m_state.down.end()) {
        held->strength = strength;
        if (chord.control != Control::Button)
            return true; // A key repeats, or a stick tilts further.
        // The release was lost, so whatever the button began never ended.
        abandonGestures();
        std::erase_if(m_state.down, same);
    }
    if (const QString typed = typedBy(event);
        !typed.isEmpty() && !handler().takesLetters() && m_context.tools.type(typed))
        return true;

    const auto binding = bindingOf(event);
    if (binding && !binding->isAction()) {
        // A trigger goes on reporting while it is squeezed.
        if (chord.control == Control::Pad)
            m_state.down.push_back({chord});
        invoke(*binding);
        return true;
    }
    const Binding* click = m_state.keys.keymap().findClick(chord);
    if (!binding && click == nullptr)
        return false;
    // If Shift+click is bound to a command, it does not also begin the action of the plain button.
    const bool acts = binding && (click == nullptr || binding->chord == chord);
    m_state.down.push_back({chord, acts ? binding->command : QString(),
                            click != nullptr ? std::optional(*click) : std::nullopt, Vec2(0),
                            strength, event.place});
    if (acts)
        perform({binding->command, Action::Phase::Begin, event.clicks});
    return true;
}

bool InputRouter::release(const InputEvent& event)
{
    const auto found =
        std::ranges::find_if(m_state.down, [&](const Held& held) { return isHeld(held, event); });
    if (found == m_state.down.end())
        return false;
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the original is erased
    const Held held = *found;
    m_state.down.erase(found);
    if (!held.action.isEmpty())
        perform({held.action, Action::Phase::End});
    if (held.click && withinClick(Vec2(0), held.travel) && handler().allowsClickCommands())
        invoke(*held.click);
    return true;
}

bool InputRouter::turn(const InputEvent& event)
{
    const auto binding = bindingOf(event);
    if (!binding)
        return false;
    if (!handler().turn(binding->command, event))
        perform({.name = binding->command, .amount = notchesOf(event)});
    m_context.tools.move();
    return true;
}

void InputRouter::loseFocus()
{
    m_state.down.clear();
    m_state.modifiers = {};
    abandonGestures();
    if (m_context.pointing.locked())
        m_context.pointing.setLocked(false);
}

std::optional<Binding> InputRouter::bindingOf(const InputEvent& event) const
{
    QStringList ofGesture;
    if (const Gesture* gesture = m_context.tools.gesture())
        ofGesture << gesture->optionContext() << gesture->keymapContext() << context::Gesture;
    ofGesture.removeAll("");
    const QStringList modal = handler().contextsFor(event.chord, ofGesture);
    // The first point of a gesture can be held to a line too. Else that key has other uses.
    if (const auto& marked = m_context.snapping.marker();
        ofGesture.isEmpty() && (m_context.snapping.locked() || (marked && marked->line != Vec3(0))))
        if (const Binding* binding = bindingFor(m_state.keys, event, {context::Gesture});
            binding != nullptr && binding->command == action::LockSnap)
            return *binding;
    for (const QStringList& contexts : {modal, QStringList{m_context.tools.name(), ""}})
        if (const Binding* binding = bindingFor(m_state.keys, event, contexts))
            return *binding;
    return std::nullopt;
}

void InputRouter::perform(const Action& action)
{
    if (action.begins(action::Cancel) || action.begins(action::CancelTransform))
        cancel();
    else if (!handler().act(action) &&
             (action.phase == Action::Phase::End || !m_navigator.dragging()))
        m_context.tools.act(action);
}

void InputRouter::cancel()
{
    for (Held& held : m_state.down)
        held.click.reset();
    if (m_navigator.dragging())
        m_navigator.abandon();
    else if (m_context.tools.gesture() != nullptr)
        m_context.tools.abandon();
    else if (!handler().leave())
        m_context.tools.act({action::Cancel});
}

void InputRouter::invoke(const Binding& binding)
{
    const Command* command = m_context.commands.find(binding.command);
    if (m_context.tools.gesture() != nullptr && command != nullptr &&
        command->traits.cancelsGesture)
        return m_context.tools.abandon();
    if (busy() && (command == nullptr || !command->traits.safeInGesture))
        return;
    if (!m_context.shell.host().intercept(binding.command, binding.arguments))
        (void)m_context.shell.run(binding.command, binding.arguments);
    m_context.tools.move();
}

} // namespace bw
