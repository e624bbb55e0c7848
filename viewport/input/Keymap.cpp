#include "viewport/input/Keymap.h"

#include "viewport/input/Action.h"

#include <algorithm>
#include <bit>

namespace bw {
namespace {

bool isClick(const Binding& binding)
{
    return binding.chord.control == Control::Button && !binding.isAction();
}

/// The modifiers that may be held for a command without being named: which digits and signs need
/// Shift depends on the keyboard's layout, and the keypad repeats other keys.
Qt::KeyboardModifiers incidental(const Chord& chord)
{
    const bool sign = chord.control == Control::Key && chord.code > Qt::Key_Space &&
                      chord.code <= 0xffff && !QChar(chord.code).isLetter();
    return Qt::KeypadModifier | (sign ? Qt::ShiftModifier : Qt::NoModifier);
}

bool answers(const Binding& binding, const Chord& chord)
{
    if (!binding.chord.sameControl(chord) || (binding.chord.modifiers & ~chord.modifiers) != 0)
        return false;
    const Qt::KeyboardModifiers unnamed = chord.modifiers & ~binding.chord.modifiers;
    return binding.isAction() || (unnamed & ~incidental(chord)) == 0;
}

} // namespace

bool Binding::isAction() const
{
    return findAction(command) != nullptr;
}

QString Binding::context() const
{
    const ActionInfo* info = findAction(command);
    return info != nullptr ? info->context : "";
}

bool Binding::conflictsWith(const Binding& other) const
{
    return chord == other.chord && context() == other.context() && isClick(*this) == isClick(other);
}

Status Binding::check() const
{
    const ActionInfo* info = findAction(command);
    const Drive drive = info != nullptr ? info->drive : Drive::Press;
    if (info != nullptr && !arguments.isEmpty())
        return failure("%1 takes no arguments.", command);
    const bool pressed = chord.control == Control::Key || chord.control == Control::Button ||
                         chord.control == Control::Pad;
    if (drive == Drive::Turn && (pressed || chord.control == Control::None))
        return failure("%1 needs Wheel, Scroll or Pinch, not %2.", command, chord.toString());
    const bool fits = chord.control == Control::None
                          ? drive == Drive::Hold
                          : pressed || drive == Drive::Motion || drive == Drive::Turn;
    if (!fits)
        return failure("%1 needs a key or a mouse button, not %2.", command, chord.toString());
    return {};
}

bool Keymap::contains(const Binding& binding) const
{
    return std::ranges::find(m_bindings, binding) != m_bindings.end();
}

void Keymap::add(const Binding& binding)
{
    Binding kept = binding;
    std::erase(m_bindings, kept);
    m_bindings.push_back(std::move(kept));
}

void Keymap::remove(const Binding& binding)
{
    // A copy, since it may be one of those that move.
    std::erase(m_bindings, Binding(binding));
}

std::vector<Chord> Keymap::chordsFor(const QString& command, const QJsonObject& arguments) const
{
    std::vector<Chord> chords;
    for (auto binding = m_bindings.begin(); binding != m_bindings.end(); ++binding) {
        const auto hidesIt = [&](const Binding& later) { return later.conflictsWith(*binding); };
        if (binding->command == command && binding->arguments == arguments &&
            std::none_of(binding + 1, m_bindings.end(), hidesIt))
            chords.push_back(binding->chord);
    }
    return chords;
}

QString Keymap::keysFor(const QString& command, const QJsonObject& arguments) const
{
    const auto chords = chordsFor(command, arguments);
    return chords.empty() ? QString() : chords.front().toString();
}

std::vector<Binding> Keymap::conflictsOf(const Binding& binding) const
{
    std::vector<Binding> conflicts;
    for (const Binding& other : m_bindings)
        if (other.conflictsWith(binding) && other != binding)
            conflicts.push_back(other);
    return conflicts;
}

const Binding* Keymap::find(const Chord& chord, const QStringList& contexts) const
{
    const Binding* best = nullptr;
    std::pair<int, qsizetype> bestRank;
    for (const Binding& binding : m_bindings) {
        if (!answers(binding, chord) || isClick(binding))
            continue;
        const qsizetype place = contexts.indexOf(binding.context());
        const std::pair rank(std::popcount(static_cast<unsigned>(binding.chord.modifiers)), -place);
        if (place >= 0 && (best == nullptr || rank >= bestRank)) {
            best = &binding;
            bestRank = rank;
        }
    }
    return best;
}

const Binding* Keymap::findClick(const Chord& chord) const
{
    const auto found = std::find_if(m_bindings.rbegin(), m_bindings.rend(), [&](const auto& one) {
        return one.chord == chord && isClick(one);
    });
    return found == m_bindings.rend() ? nullptr : &*found;
}

} // namespace bw
