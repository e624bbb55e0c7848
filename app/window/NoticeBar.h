#pragma once

#include "app/look/Theme.h"

#include <QFrame>

namespace bw {

/// A strip above the viewport for what must be read: it stays until it is dismissed, and unlike a
/// message box it blocks nothing.
class NoticeBar : public QFrame {
public:
    NoticeBar();

    /// Shows the first few lines, and has the rest in its tooltip.
    void post(const QStringList& lines, Tone tone);

private:
    QLabel* m_words = plainLabel();
};

} // namespace bw
