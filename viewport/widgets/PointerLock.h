#pragma once

#include "core/math/Vectors.h"

#include <QPointF>

class QWidget;

namespace bw {

/// For as long as it lives, hides the cursor and keeps it inside a widget, so that the mouse can
/// travel without end. It then puts the cursor back where it was.
class PointerLock {
public:
    /// `from` is where the pointer is, in the widget.
    PointerLock(QWidget& widget, const Vec2& from);
    ~PointerLock();
    Q_DISABLE_COPY_MOVE(PointerLock)

    /// How far the device has moved, given where its latest event puts it.
    Vec2 travelTo(const Vec2& at);

private:
    void placeCursor(const Vec2& at);

    QWidget& m_widget;
    Vec2 m_start;
    Vec2 m_last;
    bool m_warping = false;
    bool m_warped = false;
};

} // namespace bw
