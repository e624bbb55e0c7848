#include "app/window/Theme.h"

#include "app/window/Icons.h"

#include <QApplication>
#include <QFile>
#include <QLabel>
#include <QPalette>
#include <QStyle>

#include <array>

namespace bw {
namespace {

QPalette darkPalette()
{
    QPalette palette(theme::Raised, theme::Window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme::Text);
        palette.setColor(QPalette::Disabled, role, theme::Disabled);
    }
    palette.setColor(QPalette::Base, theme::Base);
    palette.setColor(QPalette::AlternateBase, theme::Window);
    palette.setColor(QPalette::ToolTipBase, theme::Base);
    palette.setColor(QPalette::PlaceholderText, theme::Muted);
    palette.setColor(QPalette::Highlight, theme::Highlight);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, theme::Focus);
    return palette;
}

QString darkStyleSheet()
{
    const std::initializer_list<std::pair<const char*, QColor>> colours{
        {"@window", theme::Window},       {"@base", theme::Base},
        {"@border", theme::Border},       {"@raised", theme::Raised},
        {"@hover", theme::Hover},         {"@text", theme::Text},
        {"@muted", theme::Muted},         {"@disabled", theme::Disabled},
        {"@highlight", theme::Highlight}, {"@focus", theme::Focus},
        {"@accent", theme::Accent},       {"@error", theme::Error}};
    QFile file(":/theme/dark.qss");
    file.open(QIODevice::ReadOnly);
    QString sheet = QString::fromUtf8(file.readAll());
    for (const auto& [name, colour] : colours)
        sheet.replace(name, colour.name());
    return sheet;
}

} // namespace

void applyTheme()
{
    QApplication::setStyle("Fusion");
    QApplication::setPalette(darkPalette());
    QApplication::setWindowIcon(icon("blockwright"));
    qApp->setStyleSheet(darkStyleSheet());
}

void setTone(QLabel& label, Tone tone)
{
    constexpr std::array Names{"plain", "muted", "heading", "warning", "error"};
    const QString name = Names[static_cast<std::size_t>(tone)];
    if (label.property("tone") == name)
        return;
    label.setProperty("tone", name);
    // A style sheet looks at properties only when a widget is polished.
    label.style()->unpolish(&label);
    label.style()->polish(&label);
}

QLabel* plainLabel(const QString& words, Tone tone)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(words);
    setTone(*label, tone);
    return label;
}

QString plainToolTip(const QString& words)
{
    if (words.isEmpty())
        return {};
    return "<p style='white-space:pre-wrap'>" + words.toHtmlEscaped() + "</p>";
}

QString plainMenuText(QString words)
{
    // After a tab, a menu expects the shortcut.
    return words.replace('&', "&&").replace('\t', ' ');
}

} // namespace bw
