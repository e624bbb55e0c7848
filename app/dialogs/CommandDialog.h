#pragma once

#include "core/base/LengthUnit.h"

#include "core/commands/registry/CommandRegistry.h"
#include <QDialog>
#include <QJsonObject>
#include <functional>

class QLabel;

namespace bw {

class ArgumentForm;

/// Asks for a command's arguments and runs it. If that fails, it stays open and says why.
/// It is not modal, so the selection and the view can change meanwhile.
class CommandDialog : public QDialog {
public:
    using Runner = std::function<Reply(const QJsonObject& values)>;

    /// `asked` names the arguments that get a field, which starts with the value in `suggested` or
    /// else the default.
    CommandDialog(const Command& command, const QStringList& asked, const QJsonObject& suggested,
                  LengthUnit units, QWidget* parent, Runner run);

    void accept() override;

private:
    Runner m_run;
    ArgumentForm* m_form;
    QLabel* m_problem;
};

} // namespace bw
