#pragma once

#include "core/commands/registry/Arguments.h"

#include <QHash>

#include <deque>

namespace bw {

class Document;

/// The fields of a command's reply, or why it failed.
using Reply = Result<QJsonObject>;

/// The reply of a command that has nothing to tell.
[[nodiscard]] inline Reply done()
{
    return QJsonObject();
}

[[nodiscard]] inline Reply replyTo(const Status& status)
{
    return status ? done() : status.error();
}

/// What other parts need to know about a command, so that none of them tests its name. The
/// defaults are those of an ordinary edit.
struct Traits {
    /// Steps of the history and macros hold it. False for a query, which changes nothing, and for
    /// input, whose effects are commands.
    bool recorded = true;
    /// It changes neither the document nor which panes there are, so it may run during a gesture.
    /// The key of any other command is then ignored, and a menu or script that runs any other
    /// recorded command ends the gesture first.
    bool safeInGesture = false;
    /// During a gesture, its key or click abandons that, and does nothing more.
    bool cancelsGesture = false;
    /// Its edit can be made again with other settings.
    bool adjustable = true;
    /// Handles or a panel already show its settings, so the window does not offer to adjust it.
    bool hasOwnControls = false;
    /// Repeat Last and Repeat Macro run it. False for commands of the view and of files.
    bool repeatable = true;
    /// It makes copies and selects them. Transforms that follow are repeated together with it.
    bool copies = false;
    /// It moves, turns or scales its targets.
    bool transforms = false;
    /// It stretches the level by its `point`, `normal` and `distance`, which rulers follow.
    bool stretches = false;
    /// It may put another scene in the place of the open one, so the window asks to save first.
    bool replacesScene = false;
    /// It undoes or redoes.
    bool movesThroughHistory = false;
    /// What it selects depends on the size of the window, so a macro holds the result instead.
    bool selectsOnScreen = false;
};

/// One thing that the editor can do, whether a menu, a key, the palette or a script asks.
struct Command {
    /// As scripts spell it: "mesh.extrude".
    QString name;
    /// As menus show it: "Extrude".
    QString title;
    std::vector<Argument> arguments;
    /// One that fails must have changed nothing.
    std::function<Reply(const Arguments&)> run;
    /// For menus only: `run` still says why it cannot. Empty means always.
    std::function<bool()> enabled;
    /// For a switch or a choice in a menu: whether what these arguments ask for holds already.
    std::function<bool(const QJsonObject&)> checked;
    /// Right after its edit: the values that it worked out for arguments that were left out.
    std::function<QJsonObject(const QJsonObject& given)> implied;
    Traits traits;
};

class CommandRegistry {
public:
    /// The warnings of the document's commits join each reply, and its history learns which
    /// command made each step.
    explicit CommandRegistry(Document& document) : m_document(document) {}

    /// The name must be new.
    void add(Command command);
    /// The same, for a command that a helper has put together.
    void add(Command command, const Traits& traits);
    /// Adds a command that is not recorded.
    void addQuery(Command command);
    /// For every command that has an argument of that name. It is how a switch of the window
    /// reaches all the ways of running them, and is recorded with each call.
    void setDefault(const QString& argument, const QJsonValue& value);

    /// In the order in which they were added. Each keeps its address.
    const std::deque<Command>& commands() const { return m_commands; }
    const Command* find(const QString& name) const;

    /// Fails if the command is unknown or the arguments do not fit it. Runs nothing.
    Result<Arguments> check(const QString& name, const QJsonObject& arguments) const;
    Reply run(const QString& name, const QJsonObject& arguments = {});

private:
    Error unknown(const QString& name) const;

    Document& m_document;
    std::deque<Command> m_commands;
    QHash<QString, const Command*> m_byName;
};

} // namespace bw
