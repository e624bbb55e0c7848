#pragma once

#include "viewport/input/Chord.h"

#include <QJsonObject>
#include <QStringList>

#include <vector>

namespace bw {

struct Binding {
    Chord chord;
    /// The name of a command or of an action.
    QString command;
    QJsonObject arguments;

    bool isAction() const;
    /// As `ActionInfo::context`. Empty for a command.
    QString context() const;
    /// Whether only one of the two can answer. A command on a mouse button is run by a click, so
    /// it can share the button with an action, which is a drag.
    bool conflictsWith(const Binding& other) const;
    /// Fails if its kind of control cannot drive it, as a wheel cannot run a command.
    Status check() const;

    bool operator==(const Binding&) const = default;
};

/// What each key, button and gesture means. Where bindings conflict, the later one answers.
class Keymap {
public:
    const std::vector<Binding>& bindings() const { return m_bindings; }
    bool contains(const Binding& binding) const;
    /// Adds it as the last.
    void add(const Binding& binding);
    void remove(const Binding& binding);

    /// The chords that really lead to a command with these arguments, or to an action.
    std::vector<Chord> chordsFor(const QString& command, const QJsonObject& arguments = {}) const;
    /// The first of them as text, or nothing.
    QString keysFor(const QString& command, const QJsonObject& arguments = {}) const;
    /// The other bindings that conflict with this one.
    std::vector<Binding> conflictsOf(const Binding& binding) const;

    /// What a chord means in any of `contexts`, the earlier first. An action also answers with
    /// more modifiers than it names, unless another binding names them.
    const Binding* find(const Chord& chord, const QStringList& contexts) const;
    /// The command that a click of a mouse button runs.
    const Binding* findClick(const Chord& chord) const;

    bool operator==(const Keymap&) const = default;

private:
    std::vector<Binding> m_bindings;
};

} // namespace bw
