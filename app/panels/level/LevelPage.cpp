#include "app/panels/level/LevelPage.h"

#include "viewport/shell/Shell.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QStyledItemDelegate>

namespace bw {

namespace {

/// Qt rounds the height of wrapped text down, and then drops its last line.
class RoomyRows : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(0, 6);
    }
};

} // namespace

LevelPage::LevelPage(Shell& shell, QString overlay)
    : m_shell(shell), m_overlay(std::move(overlay)), m_column(new QVBoxLayout(this)),
      m_summary(new QLabel), m_list(new QListWidget)
{
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setWordWrap(true);
    m_list->setWordWrap(true);
    m_list->setTextElideMode(Qt::ElideNone);
    m_list->setItemDelegate(new RoomyRows(m_list));
    m_list->setMinimumHeight(40);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const auto chosen = [this] {
        if (m_list->currentRow() >= 0)
            choose(m_list->currentRow());
    };
    // Not on a change of the current row, which merely getting the focus makes.
    connect(m_list, &QListWidget::itemSelectionChanged, this, chosen);
    connect(m_list, &QListWidget::itemClicked, this, chosen);
    m_column->setContentsMargins(0, 6, 0, 0);
    m_column->addWidget(m_summary);
    m_column->addWidget(m_list, 1);
}

void LevelPage::showEvent(QShowEvent* /*event*/)
{
    (void)m_shell.run("level.show", {{"what", m_overlay}, {"on", true}});
}

void LevelPage::hideEvent(QHideEvent* /*event*/)
{
    (void)m_shell.run("level.show", {{"what", m_overlay}, {"on", false}});
}

void LevelPage::say(const QString& words)
{
    fill(words, {});
}

void LevelPage::fill(const QString& summary, const QStringList& rows)
{
    m_summary->setText(summary);
    const QSignalBlocker quiet(m_list);
    while (m_list->count() > rows.size())
        delete m_list->takeItem(m_list->count() - 1);
    for (int row = 0; row < rows.size(); ++row) {
        if (row == m_list->count())
            m_list->addItem(QString());
        m_list->item(row)->setText(rows[row]);
    }
}

} // namespace bw
