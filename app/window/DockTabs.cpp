#include "app/window/DockTabs.h"

#include "core/base/Text.h"

#include <QBoxLayout>
#include <QContextMenuEvent>
#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>
#include <QTabBar>

namespace bw {
namespace {

constexpr QSize SmallestFloatingPanel(320, 400);

void showTitleBar(QDockWidget& dock, bool shown)
{
    QWidget* blank = dock.titleBarWidget();
    if (shown && blank != nullptr) {
        dock.setTitleBarWidget(nullptr);
        delete blank;
    } else if (!shown && blank == nullptr) {
        blank = new QWidget(&dock);
        (new QHBoxLayout(blank))->setContentsMargins({});
        dock.setTitleBarWidget(blank);
    }
}

void offerTabMenu(QDockWidget& dock, QWidget& window, const QPoint& at)
{
    auto* menu = new QMenu(&window);
    menu->setObjectName("tab");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(text("Float"), &dock, [&dock, at] {
        showTitleBar(dock, true);
        dock.setFloating(true);
        dock.resize(dock.size().expandedTo(SmallestFloatingPanel));
        dock.move(at - QPoint(dock.width(), 0));
    });
    menu->addAction(text("Close"), &dock, &QWidget::close);
    menu->popup(at);
}

} // namespace

DockTabs::DockTabs(QMainWindow& window) : QObject(&window), m_window(window)
{
    for (const QDockWidget* dock : window.findChildren<QDockWidget*>()) {
        connect(dock, &QDockWidget::visibilityChanged, &m_refresh, &Deferred::request);
        connect(dock, &QDockWidget::topLevelChanged, &m_refresh, &Deferred::request);
        connect(dock, &QDockWidget::dockLocationChanged, &m_refresh, &Deferred::request);
    }
}

void DockTabs::refresh()
{
    for (QDockWidget* dock : m_window.findChildren<QDockWidget*>(Qt::FindDirectChildrenOnly))
        showTitleBar(*dock, !hasTab(*dock));
    // The window makes its tab bars as it needs them.
    for (QTabBar* tabs : m_window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly))
        tabs->installEventFilter(this);
}

bool DockTabs::hasTab(QDockWidget& dock) const
{
    return !dock.isFloating() &&
           std::ranges::any_of(m_window.tabifiedDockWidgets(&dock), [](const QDockWidget* other) {
               return !other->isHidden() && !other->isFloating();
           });
}

QDockWidget* DockTabs::dockAt(const QTabBar& tabs, const QPoint& point) const
{
    for (QDockWidget* dock : m_window.findChildren<QDockWidget*>(Qt::FindDirectChildrenOnly))
        if (dock->windowTitle() == tabs.tabText(tabs.tabAt(point)))
            return dock;
    return nullptr;
}

bool DockTabs::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::ContextMenu)
        return false;
    const auto& asked = static_cast<const QContextMenuEvent&>(*event);
    if (QDockWidget* dock = dockAt(static_cast<const QTabBar&>(*watched), asked.pos()))
        offerTabMenu(*dock, m_window, asked.globalPos());
    return true;
}

} // namespace bw
