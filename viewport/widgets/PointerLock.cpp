#include "viewport/widgets/PointerLock.h"

#include "viewport/widgets/WaylandLock.h"

#include <QCursor>
#include <QGuiApplication>
#include <QWidget>

#include <utility>

namespace bw {
namespace {

/// Puts the cursor back in the middle whenever it nears the border.
class WarpingLock : public PointerLock {
public:
    WarpingLock(QWidget& widget, const Vec2& from) : m_widget(widget), m_start(from), m_last(from)
    {
        m_widget.grabMouse(Qt::BlankCursor);
    }

    ~WarpingLock() override
    {
        m_widget.releaseMouse();
        if (m_warped || m_last != m_start)
            placeCursor(m_start);
    }

    Q_DISABLE_COPY_MOVE(WarpingLock)

    Vec2 travelTo(const Vec2& at) override
    {
        const Vec2 centre(m_widget.width() / 2, m_widget.height() / 2);
        // Events from before a warp are still on their way, and a pen ignores it. So it counts
        // only once an event shows that it has happened.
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

private:
    void placeCursor(const Vec2& at)
    {
        QCursor::setPos(m_widget.screen(), m_widget.mapToGlobal(QPointF(at.x, at.y)).toPoint());
    }

    QWidget& m_widget;
    Vec2 m_start;
    Vec2 m_last;
    bool m_warping = false;
    bool m_warped = false;
};

} // namespace

PointerLocker pointerLockerFor(QWidget& widget, [[maybe_unused]] const TravelListener& travelled)
{
#ifdef Q_OS_LINUX
    if (QGuiApplication::platformName().startsWith("wayland"))
        return waylandLockerFor(widget, travelled);
#endif
    return [&widget](const Vec2& from) { return std::make_unique<WarpingLock>(widget, from); };
}

} // namespace bw
