#pragma once

#include <QColor>

class QLabel;
class QMessageBox;
class QWidget;

namespace bw {

/// The interface's colours, which `applyTheme` sets. The style sheet names each as `@window`,
/// `@base` and so on.
namespace theme {
inline QColor Window;
inline QColor Base;
inline QColor Border;
inline QColor Raised;
inline QColor Hover;
inline QColor Text;
inline QColor Muted;
inline QColor Disabled;
inline QColor Highlight;
inline QColor Focus;
inline QColor Accent;
inline QColor Good;
inline QColor Error;
/// The lines of icons.
inline QColor Glyph;
} // namespace theme

enum class Theme : std::uint8_t { Dark, Light };

/// Gives the application its style, palette, style sheet and icon, and the panes their colours.
void applyTheme(Theme chosen = Theme::Dark);

enum class Tone : std::uint8_t { Plain, Muted, Heading, Warning, Error, Key };

void setTone(QLabel& label, Tone tone);

/// A label that never reads its words as rich text.
[[nodiscard]] QLabel* plainLabel(const QString& words = {}, Tone tone = Tone::Plain);
/// The same for a message box, which deletes itself when it closes.
[[nodiscard]] QMessageBox* plainMessageBox(QWidget& parent, const QString& title,
                                           const QString& words);
/// Words for a tooltip, which would otherwise read `<b>` in a name as markup.
[[nodiscard]] QString plainToolTip(const QString& words);
/// Words for a menu or a button, which would otherwise read `&` as a mnemonic.
[[nodiscard]] QString plainMenuText(QString words);

} // namespace bw
