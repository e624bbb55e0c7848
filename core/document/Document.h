#pragma once

#include "core/base/Result.h"
#include "core/base/Signal.h"
#include "core/document/Ancestor.h"
#include "core/document/History.h"

#include <QJsonObject>
#include <QStringList>

namespace bw {

class Evaluator;
class SceneIndex;

/// Whether the steps and links that an edit ends are news to the user.
enum class Endings : std::uint8_t { Told, AskedFor };

/// The open scene with its selection and history. Every change goes through here, on one thread.
class Document {
public:
    /// After any change. Listeners compare stamps to see what is new.
    Signal<> changed;
    /// Before a save. Listeners add what they want back in `SceneSettings::workspace`.
    Signal<QJsonObject&> saving;
    /// After `reset`: another scene has taken the place of the one that was open.
    Signal<> replaced;
    /// After a recorded command has succeeded, whether or not it made a step. The commands of a
    /// preview come together once it is kept. The flag is true if they replace the last edit.
    Signal<const std::vector<Call>&, bool> performed;

    Document();

    const Scene& scene() const { return shownStep().scene; }
    const Selection& selection() const { return shownStep().selection; }
    SelectMode mode() const { return m_mode; }
    const History& history() const { return m_history; }
    bool modified() const { return scene().stamp() != m_savedStamp; }

    /// The file that was opened or last saved, which may be a model. Empty for a new scene.
    const QString& path() const { return m_path; }
    /// What that file held when it was last read or written. Undoing a merge goes back in this too.
    const Ancestor& ancestor() const;
    /// The scene is now what the file at `path` holds, whose bytes have that digest.
    void markSaved(const QString& path, const FileDigest& digest = {});
    /// The scene belongs to `path` but differs from it, as recovered work does.
    void markUnsaved(const QString& path, Ancestor ancestor = {});
    /// One undo step to a scene that was read, and so has ids of its own. With `file`, it takes in
    /// what the document's file holds now.
    void replaceScene(const QString& label, Scene scene, std::optional<Ancestor> file = {});

    /// The search trees of the current scene, brought up to date on first use after a change.
    /// The reference lasts until then.
    const SceneIndex& index() const { return *sharedIndex(); }
    /// The same, for keeping: a drag snaps to the scene as it was at the start.
    const std::shared_ptr<const SceneIndex>& sharedIndex() const;

    /// Starts over with no selection, history or path. Pass the scene's index if it was built
    /// beforehand, off the UI thread.
    void reset(Scene scene = {}, std::shared_ptr<const SceneIndex> index = nullptr);

    /// Calls `command`, which returns whether it succeeded, and writes `call` into the step that it
    /// makes. A command that another one runs is part of that one, and is not written.
    void runAs(const Call& call, const std::function<bool()>& command);

    /// One undo step. The selection loses what the new scene lacks, hides or locks. The mode
    /// switches if it does not take the selection's kind. A scene that is no different is no edit.
    /// Sources and steps follow the edit, and `takeOutcome` warns of those that cannot.
    void commit(const QString& label, Scene scene, const Selection& selection,
                Endings endings = Endings::Told);
    /// For a setting that is saved with the scene, but is not worth asking to save it for.
    void commitKeepingSaved(const QString& label, Scene scene);
    /// The warnings of the commits since the last call, or the failure of one that was cancelled.
    Result<QStringList> takeOutcome();
    /// An undo step that does not modify the file. Nothing happens if the selection is the same.
    void select(const Selection& selection);
    /// Sets the mode together with the selection that it starts with.
    void setMode(SelectMode mode, const Selection& selection);

    /// The group that the user works in, or `None`. New entities with no parent join it.
    EntityId enteredGroup() const
    {
        return scene().find(m_group) != nullptr ? m_group : EntityId::None;
    }
    void enterGroup(EntityId group);
    /// The entities whose elements alone can be selected, or none for all. It lasts until object
    /// mode comes back.
    const Selection& edited() const;
    void setEdited(Selection entities) { m_edited = std::move(entities); }
    /// The entered group and all below it, or nothing.
    Selection enteredMembers() const;
    /// Less what lies outside the edited entities, or else outside the entered group.
    Selection withinScope(const Selection& selection) const;
    /// The layer that new things are made on: the chosen one while it is there, shown and
    /// unlocked, and else the default one.
    Index activeLayer() const;
    void activateLayer(const QString& name);

    bool canUndo() const { return m_history.position() > 0; }
    bool canRedo() const { return m_history.position() + 1 < m_history.size(); }
    /// False if there was nothing to undo, or to redo.
    bool undo();
    bool redo();
    /// Undoes or redoes up to a step of the history. False if there is no such step.
    bool jumpTo(std::size_t position);

    // A preview shows edits without touching the history, until it is kept or cancelled.
    // Undo, redo and `reset` cancel it.
    bool previewing() const { return m_preview.has_value(); }
    /// For a drag: previews start from the present state.
    void beginPreview();
    /// For adjusting the last edit: previews start from the state before it, and keeping one
    /// replaces it. False, and nothing begins, if the last step is no edit.
    bool beginAmend();
    /// Goes back to the start and calls `edit`, which may run any number of commands. Listeners
    /// hear of it once. If `edit` fails, the previous preview stays.
    Status preview(const std::function<Status()>& edit);
    /// Ends the preview as one undo step, or as none if it changed nothing.
    void keepPreview();
    /// Ends the preview and restores the start exactly, with all that could be redone.
    void cancelPreview();

    Evaluator& evaluator() const { return *m_evaluator; }
    /// Shows the results of booleans that were too slow for the preview, as far as they are done.
    void catchUpPreview();

private:
    struct Preview {
        /// The position in the history that each attempt starts from.
        std::size_t start;
        SelectMode startMode;
        HistoryStep shown;
        bool running = false;
        /// Each attempt may search the start, which must not cost the index of what is shown.
        mutable std::shared_ptr<const SceneIndex> startIndex;
    };

    const HistoryStep& shownStep() const
    {
        return m_preview ? m_preview->shown : m_history.current();
    }
    void record(HistoryStep step);
    void settle();

    History m_history;
    std::optional<Preview> m_preview;
    /// The outermost command that is running.
    const Call* m_call = nullptr;
    QString m_path;
    Ancestor m_ancestor;
    /// Newer ones, each with the stamp of the step that took it in.
    std::vector<std::pair<Stamp, Ancestor>> m_takenIn;
    EntityId m_group = EntityId::None;
    Selection m_edited;
    QString m_activeLayer;
    SelectMode m_mode = SelectMode::Object;
    Stamp m_savedStamp = m_history.current().scene.stamp();
    mutable std::shared_ptr<const SceneIndex> m_index;
    std::shared_ptr<Evaluator> m_evaluator;
    Result<QStringList> m_outcome = QStringList();
};

} // namespace bw
