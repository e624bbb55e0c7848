#pragma once

#include "viewport/walk/LevelReport.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QListWidget;

namespace bw {

class Shell;

/// A tab of the level panel: a summary over a list, and the overlay that goes with them.
class LevelPage : public QWidget {
public:
    /// `overlay` is as `level.show` names it.
    LevelPage(Shell& shell, QString overlay);

    /// `fresh` is false while a newer report is on its way.
    virtual void refresh(const LevelReport& report, bool fresh) = 0;
    /// In place of a report.
    void say(const QString& words);

protected:
    /// A row was chosen, by a click or a key.
    virtual void choose(int row) = 0;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

    void fill(const QString& summary, const QStringList& rows);
    Shell& shell() const { return m_shell; }
    QListWidget& list() const { return *m_list; }
    QBoxLayout& column() const { return *m_column; }

private:
    Shell& m_shell;
    QString m_overlay;
    QBoxLayout* m_column;
    QLabel* m_summary;
    QListWidget* m_list;
};

} // namespace bw
