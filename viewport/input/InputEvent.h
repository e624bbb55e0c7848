#pragma once

#include "core/math/Ray.h"
#include "viewport/input/Chord.h"

#include <optional>

namespace bw {

/// What a device did. The widget makes one from each Qt event, and a script from each `pointer.*`
/// and `key.*` command.
struct InputEvent {
    enum class Type : std::uint8_t {
        Move,
        /// Of a button or a key. A double click is one press with `clicks` 2.
        Press,
        /// Leave out the releases that a repeating key sends.
        Release,
        /// A wheel, two fingers or a pinch.
        Turn,
        /// The pointer has left the viewport.
        Leave,
        FocusLost,
    };

    Type type = Type::Move;
    /// For a move, only the modifiers.
    Chord chord;
    /// From the top-left corner of the whole viewport, in logical pixels. Empty for a key, and
    /// while the pointer is locked.
    std::optional<Vec2> at;
    /// In place of `at`, from a device that points in the world.
    std::optional<Ray> ray;
    /// For two fingers and for the move of a locked pointer: logical pixels. For a wheel: notches
    /// in `y`, positive away from the user. For a pinch: the growth in `y`, 0.1 for a tenth.
    /// For a gamepad: how far it is pressed, up to 1, in `x`. Each change is another press.
    Vec2 amount{0};
    int clicks = 1;
    /// What a key types.
    QString text;
    /// For a key of the main block: the `Qt::Key` that a US keyboard has in its place. Else 0.
    int place = 0;
    /// How hard a pen presses, from 0 to 1. It is 1 for any other device.
    double pressure = 1;
};

} // namespace bw
