#pragma once

#include <QObject>

#include <vector>

class QDockWidget;
class QMainWindow;

namespace bw {

class Actions;

struct PanelInfo {
    /// As `window.panel` spells it.
    QString name;
    QString title;
    QWidget* (*make)(Actions&);
    /// Whether it is open before the user has arranged anything.
    bool open = true;
    /// The earlier panel that it shares a place with, as a tab.
    QString behind;
    QString icon;
};

/// Every panel, from top to bottom.
[[nodiscard]] std::vector<PanelInfo> allPanels();

/// The docks that hold the panels, and the commands that show and arrange them.
class Docks : public QObject {
public:
    Docks(QMainWindow& window, Actions& actions);

    /// Puts the docks where they are at the first start.
    void arrange();

private:
    QDockWidget& dock(const QString& name) const;
    bool inFront(const QString& name) const;
    void setOpen(const QString& name, bool open);
    void addCommands(Actions& actions);

    QMainWindow& m_window;
};

} // namespace bw
