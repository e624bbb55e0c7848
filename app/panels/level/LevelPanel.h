#pragma once

#include "core/base/Signal.h"

#include <QWidget>

class QTabWidget;

namespace bw {

class Actions;
class LevelWatch;

/// The level's problems, routes, teams and sight lines, kept up to date while it is open.
class LevelPanel : public QWidget {
public:
    LevelPanel(Actions& actions, LevelWatch& watch);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void refresh();

    LevelWatch& m_watch;
    QTabWidget* m_pages;
    Connection m_onReport;
};

} // namespace bw
