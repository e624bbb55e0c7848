#include "app/panels/library/LibraryList.h"

#include "core/base/Text.h"

#include <QApplication>
#include <QMouseEvent>

#include <QKeyEvent>
#include <utility>

namespace bw {

LibraryList::LibraryList(QWidget& viewport, std::function<void(bool)> dragging)
    : m_viewport(viewport), m_dragging(std::move(dragging))
{
    setAccessibleName(text("Library"));
    setViewMode(QListView::IconMode);
    setMovement(QListView::Static);
    setResizeMode(QListView::Adjust);
    setIconSize({IconSide, IconSide});
    setGridSize({IconSide + 24, IconSide + 42});
    setWordWrap(true);
    setTextElideMode(Qt::ElideMiddle);
    setVerticalScrollMode(ScrollPerPixel);
    setFocusPolicy(Qt::TabFocus);
    setContextMenuPolicy(Qt::CustomContextMenu);
    viewport.installEventFilter(this);
}

bool LibraryList::eventFilter(QObject* watched, QEvent* event)
{
    if (watched != &m_viewport)
        return QListWidget::eventFilter(watched, event);
    if (!m_dragged || event->type() != QEvent::KeyPress ||
        static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape)
        return false;
    m_dragged = false;
    m_pressedAt.reset();
    m_dragging(false);
    return true;
}

void LibraryList::mousePressEvent(QMouseEvent* event)
{
    if (m_dragged)
        return;
    QListWidget::mousePressEvent(event);
    const bool onItem = event->button() == Qt::LeftButton && itemAt(event->pos()) != nullptr;
    m_pressedAt = onItem ? std::optional(event->position()) : std::nullopt;
}

void LibraryList::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_pressedAt)
        return;
    if (!m_dragged && !viewport()->rect().contains(event->pos())) {
        m_dragged = true;
        m_viewport.setFocus();
        m_dragging(true);
    }
    if (m_dragged)
        handOver(QEvent::MouseMove, *event);
}

void LibraryList::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton)
        m_pressedAt.reset();
    if (!m_dragged)
        return QListWidget::mouseReleaseEvent(event);
    if (event->button() != Qt::LeftButton)
        return;
    m_dragged = false;
    if (handOver(QEvent::MouseButtonPress, *event))
        handOver(QEvent::MouseButtonRelease, *event);
    m_dragging(false);
}

bool LibraryList::handOver(QEvent::Type type, const QMouseEvent& event) const
{
    const QPointF at = m_viewport.mapFromGlobal(event.globalPosition());
    if (!m_viewport.rect().contains(at.toPoint())) {
        QEvent left(QEvent::Leave);
        QApplication::sendEvent(&m_viewport, &left);
        return false;
    }
    const Qt::MouseButton button = type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton;
    QMouseEvent sent(type, at, event.globalPosition(), button,
                     type == QEvent::MouseButtonPress ? Qt::LeftButton : Qt::NoButton,
                     event.modifiers());
    QApplication::sendEvent(&m_viewport, &sent);
    return true;
}

} // namespace bw
