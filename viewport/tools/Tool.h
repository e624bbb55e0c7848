#pragma once

#include "core/commands/registry/Argument.h"
#include "core/document/Selection.h"
#include "picking/query/Hit.h"
#include "viewport/input/Action.h"
#include "viewport/input/Hint.h"
#include "viewport/input/Pointer.h"

namespace bw {

class Overlay;

/// What a tool and a gesture have in common: they hear actions and say what to show.
class Interaction {
public:
    Interaction() = default;
    virtual ~Interaction() = default;
    Q_DISABLE_COPY_MOVE(Interaction)

    virtual void act(const Action& action) = 0;
    /// After the pointer, the modifiers or the camera changed.
    virtual void move(const Pointer& /*pointer*/) {}

    // These three only describe. They may fill a cache, and change nothing else.
    /// Called for each pane at each repaint.
    virtual void draw(Overlay& /*overlay*/, std::size_t /*pane*/) {}
    /// What to light as about to be taken.
    virtual Selection preview() { return {}; }
    virtual Hints hints() const { return {}; }
};

/// One drag or one modal step, from its start to the single command that it ends in. While it
/// lasts it gets all actions, and the pointer stays in its pane. One that edits shows its progress
/// through `Document::preview`.
class Gesture : public Interaction {
public:
    /// Offered each typed character, Backspace ("\b") and Tab before the keymap. True if taken.
    virtual bool type(const QString& /*text*/) { return false; }
    /// Escape, a loss of focus or another tool ends it: put back whatever it changed.
    virtual void abandon() {}

    /// A context of the keymap whose actions apply while it lasts, besides `context::Gesture`.
    virtual const char* keymapContext() const { return ""; }
    /// Another, which an option of its tool has switched on.
    virtual const char* optionContext() const { return ""; }
    /// What to light in place of the hover.
    virtual std::optional<Hit> lit() const { return std::nullopt; }
    /// For the status bar: "12 faces", "2.5 m".
    virtual QString progress() { return {}; }

    bool finished() const { return m_finished; }

protected:
    /// Call before running the command. The gesture is destroyed once the call to it returns.
    void finish() { m_finished = true; }

private:
    bool m_finished = false;
};

/// What the pointer does between gestures. A tool lives while it is chosen, so the sources that it
/// adds to the hub in its constructor come and go with it. It starts gestures by `Tools::begin`.
class Tool : public Interaction {
public:
    /// What to light, given what the hub found. A tool that takes nothing of the scene hides it.
    virtual std::optional<Hit> lit(const std::optional<Hit>& hover) const { return hover; }
    /// Whether a click on the scene only selects.
    virtual bool selects() const { return false; }
    /// Whether it has a use for Escape just now. If not, that leads back to the select tool.
    virtual bool takesCancel() const { return selects(); }
    /// Whether a lit face is tinted. If not it is only outlined, and its own colour shows.
    virtual bool tintsFaces() const { return true; }
    /// Whether the slopes that the player cannot climb are tinted while it is chosen.
    virtual bool showsSlopes() const { return false; }
    /// What the strip above the viewport offers, each with a default. The list may depend on the
    /// values, which `Tools::option` gives and which outlast the tool.
    virtual std::vector<Argument> options() const { return {}; }
    /// Tools that give the same name here share their options.
    virtual QString optionsName() const { return {}; }
};

} // namespace bw
