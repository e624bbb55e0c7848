#pragma once

#include "viewport/tools/Tool.h"

#include <QHash>

#include <functional>

namespace bw {

struct ToolContext;

struct ToolInfo {
    /// As `tool.set` spells it.
    QString name;
    QString title;
    std::function<std::unique_ptr<Tool>()> make;
};

/// The tools, the one that is chosen, and the gesture under way.
class Tools {
public:
    explicit Tools(const ToolContext& context) : m_context(context) {}

    /// Each time that it is chosen, the tool is made from the context and `settings`.
    template <class Kind, class... Settings>
    void add(const QString& name, const QString& title, Settings... settings)
    {
        m_all.push_back({name, title, [this, settings...] {
                             return std::make_unique<Kind>(m_context, settings...);
                         }});
    }
    /// In the order of the toolbox.
    const std::vector<ToolInfo>& all() const { return m_all; }

    const QString& name() const { return m_name; }
    Tool& tool() const { return *m_tool; }
    /// `name` is one of `all`. It abandons any gesture.
    void choose(const QString& name);
    /// Back to the select tool.
    void leave();

    /// One of the chosen tool's `options`: as it was last set, or else its default.
    QJsonValue option(const QString& name) const;
    /// Only what was set. For use within `Tool::options`, since `option` calls that.
    QJsonObject givenOptions() const { return m_options.value(optionsName()); }
    /// What was set for the tools of one `Tool::optionsName`, whichever tool is chosen.
    QJsonObject sharedOptions(const QString& name) const { return m_options.value(name); }
    /// Fails, and changes nothing, if the chosen tool has no such option or the value does not fit.
    Status changeOptions(const QJsonObject& values);
    /// For the tools of one `Tool::optionsName`, whichever tool is chosen. The value must fit.
    void setSharedOption(const QString& name, const QString& option, const QJsonValue& value);

    /// Null between gestures.
    Gesture* gesture() const;
    /// The gesture, or else the tool.
    Interaction& current() const;
    /// From a tool, or from a command that starts a modal drag. It abandons any other gesture.
    void begin(std::unique_ptr<Gesture> gesture);
    void abandon();
    /// Before a menu or a script runs a command: what a gesture previews is abandoned, unless the
    /// command is a query or safe in a gesture.
    void makeWayFor(const QString& command);

    void act(const Action& action);
    void move();
    bool type(const QString& text);

private:
    /// Shared, so that it outlives a call in which a command replaces it.
    std::shared_ptr<Interaction> listener();
    void dropFinished();
    QString optionsName() const;

    const ToolContext& m_context;
    std::vector<ToolInfo> m_all;
    QString m_name;
    QHash<QString, QJsonObject> m_options;
    std::shared_ptr<Tool> m_tool;
    std::shared_ptr<Gesture> m_gesture;
};

} // namespace bw
