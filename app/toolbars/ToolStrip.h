#pragma once

#include "app/controls/Deferred.h"
#include "core/base/Signal.h"
#include "core/commands/registry/Argument.h"

#include <QJsonObject>
#include <QWidget>

namespace bw {

class Shell;
class Tools;

/// The row above the viewport that names the chosen tool and offers its options.
class ToolStrip : public QWidget {
public:
    /// The keyboard goes back to `viewport` after each change.
    ToolStrip(Shell& shell, Tools& tools, QWidget& viewport);

private:
    void follow();
    bool event(QEvent* event) override;
    /// The width that the options may take.
    int room() const;
    QWidget* newField(const Argument& option);

    Shell& m_shell;
    Tools& m_tools;
    QWidget& m_viewport;
    QWidget* m_row = nullptr;
    /// The tool's name, and the name and value of each option, as they are shown.
    QList<QJsonValue> m_shown;
    Deferred m_follow{[this] { follow(); }};
    Connection m_onChange;
};

} // namespace bw
