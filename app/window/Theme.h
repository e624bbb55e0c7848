#pragma once

#include <QColor>

class QLabel;

namespace bw {

/// The interface's colours. The style sheet names each as `@window`, `@base` and so on.
namespace theme {
inline constexpr QColor Window{0x2a, 0x2d, 0x33};
inline constexpr QColor Base{0x1f, 0x21, 0x26};
inline constexpr QColor Border{0x16, 0x17, 0x1b};
inline constexpr QColor Raised{0x34, 0x38, 0x40};
inline constexpr QColor Hover{0x43, 0x48, 0x52};
inline constexpr QColor Text{0xdd, 0xe0, 0xe6};
inline constexpr QColor Muted{0x9a, 0xa1, 0xad};
inline constexpr QColor Disabled{0x68, 0x6e, 0x79};
inline constexpr QColor Highlight{0x36, 0x5a, 0x8c};
inline constexpr QColor Focus{0x5b, 0x9b, 0xf0};
inline constexpr QColor Accent{0xff, 0xa2, 0x3e};
inline constexpr QColor Good{0x7f, 0xd6, 0x8f};
inline constexpr QColor Error{0xff, 0x7b, 0x76};
} // namespace theme

/// Gives the application its style, palette, style sheet and icon.
void applyTheme();

enum class Tone : std::uint8_t { Plain, Muted, Heading, Warning, Error };

void setTone(QLabel& label, Tone tone);

/// A label that never reads its words as rich text.
[[nodiscard]] QLabel* plainLabel(const QString& words = {}, Tone tone = Tone::Plain);
/// Words for a tooltip, which would otherwise read `<b>` in a name as markup.
[[nodiscard]] QString plainToolTip(const QString& words);
/// Words for a menu or a button, which would otherwise read `&` as a mnemonic.
[[nodiscard]] QString plainMenuText(QString words);

} // namespace bw
