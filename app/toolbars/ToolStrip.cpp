#include "app/toolbars/ToolStrip.h"

#include "app/controls/ArgumentField.h"
#include "app/controls/ArgumentForm.h"
#include "app/look/Theme.h"
#include "core/document/SceneSettings.h"
#include "viewport/shell/Shell.h"
#include "viewport/tools/Tools.h"

#include <QBoxLayout>
#include <QEvent>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPointer>
#include <QToolButton>
#include <QWidgetAction>

namespace bw {
namespace {

constexpr int StripHeight = 32;
constexpr int LineWidth = 58;
constexpr int Gap = 6;
constexpr int MoreWidth = 48;

QFormLayout* addMoreButton(QHBoxLayout& row)
{
    auto* button = new QToolButton;
    button->setObjectName("more");
    button->setText(text("More…"));
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(new QMenu(button));
    row.addWidget(button);
    auto* form = new QWidget;
    auto* holder = new QWidgetAction(button);
    holder->setDefaultWidget(form);
    button->menu()->addAction(holder);
    return new QFormLayout(form);
}

QString titleOfTool(const Tools& tools)
{
    for (const ToolInfo& tool : tools.all())
        if (tool.name == tools.name())
            return tool.title;
    return tools.name();
}

} // namespace

ToolStrip::ToolStrip(Shell& shell, Tools& tools, QWidget& viewport)
    : m_shell(shell), m_tools(tools), m_viewport(viewport)
{
    setObjectName("toolStrip");
    // The viewport keeps its size whatever the tool.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setFixedHeight(StripHeight);
    (new QHBoxLayout(this))->setContentsMargins(10, 0, 6, 0);
    m_onChange = shell.changed.connect([this] { m_follow.request(); });
    follow();
}

void ToolStrip::follow()
{
    const std::vector<Argument> options = m_tools.tool().options();
    QList<QJsonValue> wanted{m_tools.name(), room(),
                             static_cast<int>(m_shell.document().scene().settings().units)};
    for (const Argument& option : options)
        wanted << option.name << m_tools.option(option.name);
    if (std::exchange(m_shown, wanted) == wanted)
        return;

    if (m_row != nullptr) {
        m_row->hide();
        m_row->deleteLater();
    }
    m_row = new QWidget;
    auto* row = new QHBoxLayout(m_row);
    row->setContentsMargins({});
    row->addWidget(plainLabel(titleOfTool(m_tools), Tone::Heading));
    // Those that do not fit go into a menu.
    QFormLayout* rest = nullptr;
    for (const Argument& option : options) {
        QLabel* label = plainLabel(labelFor(option.name), Tone::Muted);
        QWidget* field = newField(option);
        label->setParent(m_row);
        field->setParent(m_row);
        const int needed =
            row->sizeHint().width() + label->sizeHint().width() + field->sizeHint().width();
        if (rest == nullptr && needed + 3 * Gap + MoreWidth > room())
            rest = addMoreButton(*row);
        if (rest != nullptr) {
            rest->addRow(label, field);
        } else {
            row->addSpacing(Gap);
            row->addWidget(label);
            row->addWidget(field);
        }
    }
    row->addStretch();
    static_cast<QHBoxLayout*>(layout())->insertWidget(0, m_row, 1);
}

int ToolStrip::room() const
{
    int left = rect().marginsRemoved(layout()->contentsMargins()).width();
    for (int at = 0; at < layout()->count(); ++at)
        if (const QLayoutItem* item = layout()->itemAt(at);
            item->widget() != m_row && !item->isEmpty())
            left -= item->sizeHint().width() + Gap;
    return left;
}

bool ToolStrip::event(QEvent* event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest)
        m_follow.request();
    return QWidget::event(event);
}

QWidget* ToolStrip::newField(const Argument& option)
{
    const auto field = std::make_shared<QPointer<ArgumentField>>();
    *field = fieldFor(
        option, m_tools.option(option.name),
        [this, field] {
            // A field that is being replaced loses the focus, and so reports an edit.
            if (field->isNull() || !(*field)->isVisible())
                return;
            const auto value = (*field)->value();
            if (!value)
                m_shell.said.notify({value.error().message, true});
            const QJsonObject values{{(*field)->objectName(), value ? *value : QJsonValue()}};
            if (!value || value->isUndefined() ||
                !m_shell.run("tool.options", {{"values", values}}))
                m_shown.clear();
            m_follow.request();
            if ((*field)->isAncestorOf(window()->focusWidget()))
                m_viewport.setFocus();
        },
        m_shell.document().scene().settings().units);
    for (QLineEdit* line : (*field)->findChildren<QLineEdit*>())
        line->setMaximumWidth(option.type == ArgumentType::Text ? 2 * LineWidth : LineWidth);
    (*field)->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    return *field;
}

} // namespace bw
