#pragma once

#include "core/math/Box.h"
#include "viewport/input/UserKeymap.h"

#include <optional>

namespace bw {

/// The keys and buttons that are down. The router writes it, and everything else reads it.
struct InputState {
    struct Held {
        Chord chord;
        /// The action that it began, if any.
        QString action;
        /// What its release runs, for as long as it is still a click.
        std::optional<Binding> click;
        Vec2 travel{0};
        double strength = 1;
        int place = 0;
    };

    const UserKeymap& keys;
    std::vector<Held> down;
    Qt::KeyboardModifiers modifiers;
    /// As of the last event that pointed.
    double pressure = 1;

    /// Whether the key, button or modifiers of an action are down.
    bool holds(const char* action) const;
    /// The same from 0 to 1, for a stick that is tilted part of the way.
    double strength(const char* action) const;
};

} // namespace bw
