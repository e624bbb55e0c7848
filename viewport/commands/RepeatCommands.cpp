#include "core/transform/Instances.h"
#include "viewport/commands/Handlers.h"

namespace bw {
namespace {

/// Follows the edits as they are made: it remembers the last for `edit.repeat`, and says when one
/// has changed linked instances.
class EditWatcher {
public:
    explicit EditWatcher(Editor& editor)
        : m_editor(editor), m_known(editor.document().scene().stamp()),
          m_connections{
              editor.commands().executed.connect(std::bind_front(&EditWatcher::hear, this)),
              editor.document().changed.connect([this] { followPreview(); })}
    {}

    bool canRepeat() const { return !m_last.empty(); }

    Reply repeat()
    {
        if (!canRepeat())
            return failure("There is nothing to repeat yet. Make an edit first.");
        Document& document = m_editor.document();
        document.beginPreview();
        const Status status = document.preview([&]() -> Status {
            for (const Call& call : m_last)
                if (const Reply reply = m_editor.commands().run(call.command, call.arguments);
                    !reply)
                    return reply.error();
            return {};
        });
        status ? document.keepPreview() : document.cancelPreview();
        return replyTo(status);
    }

private:
    struct Call {
        QString command;
        QJsonObject arguments;
    };

    static bool makesCopies(const Call& call)
    {
        return call.command == "entity.duplicate" || call.command == "edit.paste" ||
               call.arguments.contains("copy");
    }

    void hear(const Command& command, const Arguments& arguments)
    {
        const bool previewing = m_editor.document().previewing();
        // These never edit, though they may run in the middle of a drag.
        if (QStringList{"snap", "view", "tool"}.contains(command.name.section('.', 0, 0)))
            return;
        m_previewed = {command.name, arguments.json()};
        if (!previewing)
            noteEdit();
    }

    /// A command that ran in a preview counts once that is kept.
    void followPreview()
    {
        if (m_previewed && !m_editor.document().previewing())
            noteEdit();
    }

    void noteEdit()
    {
        Call call = std::exchange(m_previewed, std::nullopt).value_or(Call());
        const History& history = m_editor.document().history();
        const Step& step = history.current();
        const bool isNew = std::exchange(m_known, step.scene.stamp()) != step.scene.stamp();
        const bool travels =
            call.command.startsWith("file.") ||
            QStringList{"edit.undo", "edit.redo", "edit.jump"}.contains(call.command);
        if (!isNew || !step.edit || travels || history.position() == 0)
            return;
        const Step& before = history.step(history.position() - 1);
        if (const QString notice = instanceNotice(before.scene, step.scene, before.selection);
            !notice.isEmpty())
            m_editor.said.notify({notice});
        if (call.command != "edit.repeat")
            remember(std::move(call), before.selection == m_selected);
        m_selected = step.selection;
    }

    /// A duplicate and the moves that put it in place repeat as one.
    void remember(Call call, bool sameSelection)
    {
        call.arguments.remove("name");
        const bool places = sameSelection && canRepeat() && makesCopies(m_last.front()) &&
                            call.command.startsWith("transform.") && !makesCopies(call) &&
                            m_lastScene == previousScene();
        if (!places)
            m_last.clear();
        m_last.push_back(std::move(call));
        m_lastScene = m_known;
    }

    Stamp previousScene() const
    {
        const History& history = m_editor.document().history();
        return history.step(history.position() - 1).scene.stamp();
    }

    Editor& m_editor;
    Stamp m_known;
    std::optional<Call> m_previewed;
    std::vector<Call> m_last;
    /// The scene and the selection that those left.
    Stamp m_lastScene = Stamp::None;
    Selection m_selected;
    std::vector<Connection> m_connections;
};

} // namespace

void addRepeatCommands(Editor& editor)
{
    const auto watcher = std::make_shared<EditWatcher>(editor);
    editor.commands().add({.name = "edit.repeat",
                           .title = text("Repeat Last"),
                           .run = [watcher](const Arguments&) { return watcher->repeat(); },
                           .enabled = [watcher] { return watcher->canRepeat(); }});
}

} // namespace bw
