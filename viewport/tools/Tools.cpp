#include "viewport/tools/Tools.h"
#include "viewport/tools/ToolContext.h"

namespace bw {

void Tools::choose(const QString& name)
{
    abandon();
    for (const ToolInfo& info : m_all) {
        if (info.name == name) {
            m_name = name;
            m_tool = info.make();
        }
    }
    m_context.shell.refresh();
    move();
}

void Tools::leave()
{
    std::ignore = m_context.shell.run("tool.set", {{"tool", "select"}});
}

QJsonValue Tools::option(const QString& name) const
{
    const QJsonValue given = givenOptions().value(name);
    for (const Argument& offered : m_tool->options())
        if (offered.name == name)
            return !given.isUndefined() && offered.check(given) ? given : offered.fallback;
    return QJsonValue::Undefined;
}

Status Tools::changeOptions(const QJsonObject& values)
{
    // They are set first, since one value can bring other options with it.
    const QJsonObject before = givenOptions();
    for (auto value = values.begin(); value != values.end(); ++value)
        m_options[optionsName()].insert(value.key(), value.value());
    if (const auto checked = Arguments::checked(m_tool->options(), values); !checked) {
        m_options[optionsName()] = before;
        return failure("The %1 tool: %2", m_name, checked.error().message);
    }
    m_context.shell.refresh();
    return {};
}

void Tools::setSharedOption(const QString& name, const QString& option, const QJsonValue& value)
{
    m_options[name].insert(option, value);
    m_context.shell.refresh();
}

Gesture* Tools::gesture() const
{
    return m_gesture && !m_gesture->finished() ? m_gesture.get() : nullptr;
}

Interaction& Tools::current() const
{
    if (Gesture* underWay = gesture())
        return *underWay;
    return *m_tool;
}

void Tools::begin(std::unique_ptr<Gesture> gesture)
{
    abandon();
    m_gesture = std::move(gesture);
    m_context.pointing.setCaptured(true);
    m_context.shell.refresh();
}

void Tools::abandon()
{
    const auto ended = std::exchange(m_gesture, nullptr);
    m_context.pointing.setCaptured(false);
    m_context.snapping.unlock();
    if (!ended || ended->finished())
        return;
    ended->abandon();
    m_context.snapping.clearMarker();
    m_context.shell.refresh();
}

void Tools::makeWayFor(const QString& command)
{
    const Command* known = m_context.commands.find(command);
    const bool harmless =
        known == nullptr || !known->traits.recorded || known->traits.safeInGesture;
    if (!harmless && m_context.document.previewing())
        abandon();
}

void Tools::act(const Action& action)
{
    if (gesture() == nullptr && action.begins(action::Use)) {
        const std::optional<Hit> hover = m_context.pointing.hover();
        if (ViewportControl* control = m_context.controls.ownerOf(hover);
            control != nullptr && hover)
            return control->press(*hover);
    }
    if (gesture() == nullptr && action.begins(action::Cancel) && !m_tool->takesCancel())
        return leave();
    if (action.begins(action::LockSnap) && m_context.snapping.toggleLock())
        return move();
    const bool starts = gesture() == nullptr && action.begins(action::Use);
    listener()->act(action);
    if (starts)
        m_context.snapping.unlock();
    dropFinished();
}

void Tools::move()
{
    m_context.snapping.followPointer();
    if (const auto pointer = m_context.pointing.pointer())
        listener()->move(*pointer);
    dropFinished();
}

bool Tools::type(const QString& text)
{
    const bool taken = gesture() != nullptr && std::shared_ptr(m_gesture)->type(text);
    dropFinished();
    return taken;
}

std::shared_ptr<Interaction> Tools::listener()
{
    if (gesture() != nullptr)
        return m_gesture;
    return m_tool;
}

QString Tools::optionsName() const
{
    const QString shared = m_tool->optionsName();
    return shared.isEmpty() ? m_name : shared;
}

void Tools::dropFinished()
{
    if (m_gesture && m_gesture->finished()) {
        m_gesture.reset();
        m_context.pointing.setCaptured(false);
        m_context.snapping.unlock();
        m_context.snapping.clearMarker();
        m_context.shell.refresh();
    }
}

} // namespace bw
