#pragma once

#include "core/base/Signal.h"
#include "core/document/History.h"

namespace bw {

class SceneIndex;

/// The open scene with its selection and history. Every change goes through here, on one thread.
class Document {
public:
    /// After any change. Listeners compare stamps to see what is new.
    Signal<> changed;

    const Scene& scene() const { return m_history.current().scene; }
    const Selection& selection() const { return m_history.current().selection; }
    SelectMode mode() const { return m_mode; }
    const History& history() const { return m_history; }
    bool modified() const { return scene().stamp() != m_savedStamp; }

    /// The search trees of the current scene, brought up to date on first use after a change.
    /// The reference lasts until then.
    const SceneIndex& index() const;

    /// Starts over with no selection and no history. Pass the scene's index if it was built
    /// beforehand, off the UI thread.
    void reset(Scene scene = {}, std::shared_ptr<const SceneIndex> index = nullptr);

    /// One undo step. The selection loses what the new scene lacks, hides or locks. The mode
    /// switches if it does not take the selection's kind. A scene that is no different is no edit.
    void commit(const QString& label, Scene scene, const Selection& selection);
    /// An undo step that does not modify the file. Nothing happens if the selection is the same.
    void select(const Selection& selection);
    /// Sets the mode together with the selection that it starts with.
    void setMode(SelectMode mode, const Selection& selection);

    bool canUndo() const { return m_history.position() > 0; }
    bool canRedo() const { return m_history.position() + 1 < m_history.size(); }
    /// False if there was nothing to undo, or to redo.
    bool undo();
    bool redo();

private:
    void pushSelection(const Selection& selection);
    void settle();

    History m_history;
    SelectMode m_mode = SelectMode::Object;
    Stamp m_savedStamp = m_history.current().scene.stamp();
    mutable std::shared_ptr<const SceneIndex> m_index;
};

} // namespace bw
