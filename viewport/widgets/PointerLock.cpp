#include "viewport/widgets/PointerLock.h"

#include <QWidget>

namespace bw {

PointerLock::PointerLock(QWidget& widget, const Vec2& from)
    : m_widget(widget), m_start(from), m_last(from)
{
    m_widget.grabMouse(Qt::BlankCursor);
}

PointerLock::~PointerLock()
{
    m_widget.releaseMouse();
    if (m_warped || m_last != m_start)
        placeCursor(m_start);
}

Vec2 PointerLock::travelTo(const Vec2& at)
{
    const Vec2 centre(m_widget.width() / 2, m_widget.height() / 2);
    // Events from before a warp are still on their way, and a pen or Wayland ignores it. So it
    // counts only once an event shows that it has happened.
    if (m_warping && glm::distance(at, centre) < glm::distance(at, m_last)) {
        m_warping = false;
        m_last = centre;
    }
    const Vec2 travel = at - std::exchange(m_last, at);
    if (!m_warping && glm::distance(at, centre) > glm::min(centre.x, centre.y) * 0.8) {
        m_warping = m_warped = true;
        placeCursor(centre);
    }
    return travel;
}

void PointerLock::placeCursor(const Vec2& at)
{
    QCursor::setPos(m_widget.screen(), m_widget.mapToGlobal(QPointF(at.x, at.y)).toPoint());
}

} // namespace bw
