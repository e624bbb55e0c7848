#include "app/look/Theme.h"

#include "app/look/Icons.h"
#include "viewport/overlay/Palette.h"

#include <QApplication>
#include <QFile>
#include <QLabel>
#include <QMessageBox>
#include <QPalette>
#include <QStyle>

#include <array>

namespace bw {
namespace {

struct ThemeColour {
    const char* name;
    QColor* colour;
    QRgb dark;
    QRgb light;
};

constexpr std::array ThemeColours{
    ThemeColour{"@window", &theme::Window, 0x2a2d33, 0xeceef2},
    ThemeColour{"@base", &theme::Base, 0x1f2126, 0xfbfbfd},
    ThemeColour{"@border", &theme::Border, 0x16171b, 0xc3c8d1},
    ThemeColour{"@raised", &theme::Raised, 0x343840, 0xdde1e8},
    ThemeColour{"@hover", &theme::Hover, 0x434852, 0xc8ced8},
    ThemeColour{"@text", &theme::Text, 0xdde0e6, 0x1d2128},
    ThemeColour{"@muted", &theme::Muted, 0x9aa1ad, 0x565e6c},
    ThemeColour{"@disabled", &theme::Disabled, 0x686e79, 0x949ba7},
    ThemeColour{"@highlight", &theme::Highlight, 0x365a8c, 0xb4d0f6},
    ThemeColour{"@focus", &theme::Focus, 0x5b9bf0, 0x1f66cc},
    ThemeColour{"@accent", &theme::Accent, 0xffa23e, 0xb85c00},
    ThemeColour{"@good", &theme::Good, 0x7fd68f, 0x17742f},
    ThemeColour{"@error", &theme::Error, 0xff7b76, 0xbf2520},
    ThemeColour{"@glyph", &theme::Glyph, 0xd5d9e0, 0x343a45},
};

QPalette themedPalette()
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
    palette.setColor(QPalette::HighlightedText, theme::Text);
    palette.setColor(QPalette::Link, theme::Focus);
    return palette;
}

QString themedStyleSheet()
{
    QFile file(":/theme/widgets.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    for (const ThemeColour& one : ThemeColours)
        sheet.replace(one.name, one.colour->name());
    return sheet;
}

} // namespace

void applyTheme(Theme chosen)
{
    for (const ThemeColour& one : ThemeColours)
        *one.colour = QColor(chosen == Theme::Dark ? one.dark : one.light);
    useLightPanes(chosen == Theme::Light);
    if (qApp->styleSheet().isEmpty())
        QApplication::setStyle("Fusion");
    QApplication::setPalette(themedPalette());
    QApplication::setWindowIcon(icon("blockwright"));
    qApp->setStyleSheet(themedStyleSheet());
}

void setTone(QLabel& label, Tone tone)
{
    constexpr std::array Names{"plain", "muted", "heading", "warning", "error", "key"};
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

QMessageBox* plainMessageBox(QWidget& parent, const QString& title, const QString& words)
{
    auto* box = new QMessageBox(&parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setWindowTitle(title);
    box->setTextFormat(Qt::PlainText);
    box->setText(words);
    return box;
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
