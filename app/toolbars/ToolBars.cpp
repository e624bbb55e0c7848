#include "app/toolbars/ToolBars.h"

#include "app/look/Icons.h"
#include "app/menus/MenuBuilder.h"
#include "app/menus/Menus.h"
#include "app/toolbars/FamilyButton.h"
#include "app/toolbars/ToolBox.h"
#include "core/commands/registry/SceneJson.h"
#include "viewport/tools/Tools.h"

#include <QMainWindow>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace bw {
namespace {

QToolBar& newToolBar(QMainWindow& window, const char* name, Qt::ToolBarArea area, int iconSize)
{
    auto* bar = new QToolBar;
    bar->setObjectName(name);
    bar->setMovable(false);
    bar->setIconSize({iconSize, iconSize});
    window.addToolBar(area, bar);
    return *bar;
}

void addButtons(QToolBar& bar, Actions& actions, std::initializer_list<Entry> entries)
{
    for (const Entry& entry : entries)
        bar.addAction(actions.actionFor(entry));
}

void addNamedButton(QToolBar& bar, QAction* action, const QString& name)
{
    action->setIconText(name);
    bar.addAction(action);
    qobject_cast<QToolButton*>(bar.widgetForAction(action))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

/// Adds a button that opens a menu, which is still empty.
QMenu& addMenuButton(QToolBar& bar, const char* iconName, const QString& title)
{
    auto* button = new QToolButton;
    button->setIcon(icon(iconName));
    button->setText(title);
    button->setToolTip(title);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(new QMenu(button));
    bar.addWidget(button);
    return *button->menu();
}

void addSnapControls(QToolBar& bar, Actions& actions, QWidget* gridStep)
{
    addButtons(bar, actions, {{"snap.toggle", {{"what", "grid"}}}});
    bar.addWidget(gridStep);
    addButtons(bar, actions, {{"snap.toggle", {{"what", "vertex"}}}});

    QMenu& more = addMenuButton(bar, "down", text("Snapping and the work plane"));
    QObject::connect(&more, &QMenu::aboutToShow, &actions, [&actions] { actions.showStates(); });
    MenuBuilder builder(actions, more, {});
    fillSnapMenu(builder);
    fillWorkPlaneMenu(builder);
}

void addStretch(QToolBar& bar)
{
    auto* space = new QWidget;
    space->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar.addWidget(space);
}

Entry toggle(const QString& what)
{
    return {"view.toggle", {{"what", what}}};
}

Entry paneLayout(int panes)
{
    return {"view.layout", {{"panes", panes}}};
}

void fillMainBar(QToolBar& bar, Actions& actions, QWidget* gridStep, QWidget* sectionHeight)
{
    addButtons(bar, actions, {{"file.open"}, {"file.save"}, {"edit.undo"}, {"edit.redo"}});
    bar.addSeparator();
    for (const QString& mode : modeNames())
        addButtons(bar, actions, {{"select.mode", {{"mode", mode}}}});
    bar.addSeparator();
    addButtons(bar, actions, {toggle("xray"), toggle("touch")});
    bar.addSeparator();
    for (const char* operation : {"extrude", "inset", "bevel"})
        addButtons(bar, actions, {{"mesh.drag", {{"operation", operation}}}});
    bar.addSeparator();
    addSnapControls(bar, actions, gridStep);
    bar.addSeparator();
    addButtons(bar, actions, {Entry{"transform.carry"}});
    addStretch(bar);
    addNamedButton(bar, actions.actionFor({"walk.start"}), text("Walk"));
    addNamedButton(bar, actions.actionFor({"window.panel", {{"name", "level"}}}), text("Check"));
    bar.addSeparator();
    addButtons(bar, actions, {toggle("figure"), toggle("section")});
    bar.addWidget(sectionHeight);
    bar.addSeparator();
    addButtons(bar, actions, {Entry{"view.frame"}});
    MenuBuilder(actions, addMenuButton(bar, "bookmark", text("Bookmarks")), {})
        .refillOnShow(fillBookmarkMenu);
    bar.addWidget(
        new FamilyButton({actions.actionFor(paneLayout(1)), actions.actionFor(paneLayout(2)),
                          actions.actionFor(paneLayout(4))}));
    bar.addSeparator();
    addButtons(bar, actions, {{"window.panel", {{"name", "inspector"}}}, {"macro.record"}});
}

} // namespace

void addToolBars(QMainWindow& window, Actions& actions, QWidget* gridStep, QWidget* sectionHeight)
{
    fillMainBar(newToolBar(window, "main", Qt::TopToolBarArea, 20), actions, gridStep,
                sectionHeight);
    fillToolBox(newToolBar(window, "tools", Qt::LeftToolBarArea, 22), actions);
}

} // namespace bw
