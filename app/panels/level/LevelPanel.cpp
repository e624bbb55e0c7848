#include "app/panels/level/LevelPanel.h"

#include "app/actions/LevelEntries.h"
#include "app/panels/level/LevelPages.h"
#include "viewport/shell/Shell.h"
#include "viewport/walk/LevelWatch.h"

#include <QBoxLayout>
#include <QMenu>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

namespace bw {
namespace {

QLayout* levelButtons(Actions& actions)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    const auto addButton = [row] {
        auto* button = new QToolButton;
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        row->addWidget(button);
        return button;
    };
    const std::initializer_list<std::pair<Entry, QString>> buttons{
        {{"level.show", {{"what", "floor"}}, text("Show Reachable Floor")}, text("Floor")},
        {{"level.show", {{"what", "jump"}}, text("Show the Jump under the Pointer")}, text("Jump")},
        {{"level.pick_path"}, text("Path")},
        {{"level.clear"}, text("Clear")}};
    for (const auto& [entry, word] : buttons) {
        QAction* action = actions.actionFor(entry);
        action->setIconText(word);
        addButton()->setDefaultAction(action);
    }
    QToolButton* rules = addButton();
    auto* menu = new QMenu(rules);
    for (Entry entry : levelRuleEntries()) {
        entry.group = text("Walk") + " › " + text("Rules");
        menu->addAction(actions.actionFor(entry));
    }
    QObject::connect(menu, &QMenu::aboutToShow, &actions, [&actions] { actions.showStates(); });
    rules->setText(text("Rules"));
    rules->setMenu(menu);
    rules->setPopupMode(QToolButton::InstantPopup);
    return row;
}

} // namespace

LevelPanel::LevelPanel(Actions& actions, LevelWatch& watch)
    : m_watch(watch), m_pages(new QTabWidget)
{
    m_pages->setDocumentMode(true);
    m_pages->tabBar()->setExpanding(true);
    m_pages->addTab(newProblemsPage(actions.shell()), text("Problems"));
    m_pages->addTab(newRoutesPage(actions), text("Routes"));
    m_pages->addTab(newTeamsPage(actions.shell()), text("Teams"));
    m_pages->addTab(newSightPage(actions.shell()), text("Sight"));
    connect(m_pages, &QTabWidget::currentChanged, this, [this] { refresh(); });
    auto* column = new QVBoxLayout(this);
    column->addLayout(levelButtons(actions));
    column->addWidget(m_pages, 1);
}

void LevelPanel::showEvent(QShowEvent* /*event*/)
{
    m_onReport = m_watch.updated.connect([this, following = m_watch.follow()] { refresh(); });
    refresh();
}

void LevelPanel::hideEvent(QHideEvent* /*event*/)
{
    m_onReport.reset();
}

void LevelPanel::refresh()
{
    auto* page = dynamic_cast<LevelPage*>(m_pages->currentWidget());
    if (page == nullptr)
        return;
    if (const auto& trouble = m_watch.trouble())
        page->say(trouble->message);
    else if (const LevelWatch::Report report = m_watch.latest())
        page->refresh(*report, m_watch.upToDate());
    else
        page->say(text("Checking…"));
}

} // namespace bw
