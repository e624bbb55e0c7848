#include "app/dialogs/CommandDialog.h"

#include "app/controls/ArgumentForm.h"
#include "app/look/Theme.h"
#include "core/commands/registry/CommandRegistry.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>

namespace bw {
namespace {

std::vector<Argument> argumentsNamed(const Command& command, const QStringList& names)
{
    std::vector<Argument> named = command.arguments;
    std::erase_if(named, [&](const Argument& argument) { return !names.contains(argument.name); });
    return named;
}

} // namespace

CommandDialog::CommandDialog(const Command& command, const QStringList& asked,
                             const QJsonObject& suggested, LengthUnit units, QWidget* parent,
                             Runner run)
    : QDialog(parent), m_run(std::move(run)),
      m_form(new ArgumentForm(argumentsNamed(command, asked), suggested, nullptr, units)),
      m_problem(plainLabel({}, Tone::Error))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(command.title);
    setMinimumWidth(340);
    m_problem->setWordWrap(true);
    m_problem->hide();

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* column = new QVBoxLayout(this);
    column->setSpacing(12);
    column->addWidget(m_form);
    column->addWidget(m_problem);
    column->addWidget(buttons);
    m_form->setFocus();
}

void CommandDialog::accept()
{
    const auto values = m_form->values();
    const Reply reply = values ? m_run(*values) : values;
    if (reply) {
        QDialog::accept();
        return;
    }
    m_problem->setText(reply.error().message);
    m_problem->show();
    adjustSize();
}

} // namespace bw
