#pragma once

#include "core/base/Result.h"

namespace bw {

/// What is pressed or turned.
enum class Control : std::uint8_t {
    /// Modifiers alone.
    None,
    Key,
    Button,
    Wheel,
    /// Two fingers on a trackpad.
    Scroll,
    Pinch,
    /// A button of a gamepad, a trigger, or one way of a stick.
    Pad,
};

/// A control and the modifiers held with it, spelled "Ctrl+Z", "Alt+MouseLeft", "Shift+Scroll",
/// "Num+1" or just "Shift".
struct Chord {
    Control control = Control::None;
    /// A `Qt::Key`, a `Qt::MouseButton` or a place in `PadControlNames`.
    int code = 0;
    Qt::KeyboardModifiers modifiers;

    /// From a key event, in one spelling where Qt has two: Enter is Return, Backtab is Shift+Tab.
    static Chord ofKey(int key, Qt::KeyboardModifiers modifiers = {});
    static Chord ofButton(Qt::MouseButton button, Qt::KeyboardModifiers modifiers = {});
    /// Takes either case, and spaces round the plus signs.
    static Result<Chord> parse(const QString& spelled);
    QString toString() const;

    bool sameControl(const Chord& other) const
    {
        return control == other.control && code == other.code;
    }

    bool operator==(const Chord&) const = default;
};

/// The modifier that a key such as Shift stands for, or none.
[[nodiscard]] Qt::KeyboardModifier modifierOfKey(int key);
/// The reverse, for one modifier.
[[nodiscard]] int keyOfModifier(Qt::KeyboardModifiers modifier);

} // namespace bw
