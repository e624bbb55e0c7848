#include "app/toolbars/ToolBars.h"

#include "app/look/Icons.h"
#include "app/menus/MenuBuilder.h"
#include "app/menus/Menus.h"
#include "app/toolbars/FamilyButton.h"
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
    addButtons(bar, actions, {{"walk.start"}, {"window.panel", {{"name", "level"}}}});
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

void offerShapes(QToolBar& bar, Actions& actions)
{
    QAction* draw = actions.actionFor({"tool.set", {{"tool", "draw"}}});
    auto* button = qobject_cast<QToolButton*>(bar.widgetForAction(draw));
    auto* shapes = new QMenu(button);
    MenuBuilder(actions, *shapes, {}).refillOnShow(fillShapeMenu);
    button->setMenu(shapes);
    button->setProperty("flyout", true);
    button->setPopupMode(QToolButton::InstantPopup);
}

/// The tools that share a button with this one, and itself.
QStringList familyOfTool(const QString& name)
{
    const QList<QStringList> families{{"select", "lasso", "brush"},
                                      {"loop_cut", "knife", "plane_cut"}};
    for (const QStringList& family : families)
        if (family.contains(name))
            return family;
    return {name};
}

/// A tool's icon has the tool's name.
void fillToolBox(QToolBar& bar, Actions& actions)
{
    QHash<QString, QAction*> choosers;
    for (const ToolInfo& tool : actions.tools().all())
        choosers[tool.name] =
            actions.actionFor({"tool.set", {{"tool", tool.name}}, tool.title, tool.name});
    for (const ToolInfo& tool : actions.tools().all()) {
        const QStringList family = familyOfTool(tool.name);
        QList<QAction*> members;
        for (const QString& name : family)
            members.append(choosers[name]);
        if (members.size() == 1)
            bar.addAction(members.front());
        else if (tool.name == family.front())
            bar.addWidget(new FamilyButton(members));
    }
    offerShapes(bar, actions);
}

} // namespace

void addToolBars(QMainWindow& window, Actions& actions, QWidget* gridStep, QWidget* sectionHeight)
{
    fillMainBar(newToolBar(window, "main", Qt::TopToolBarArea, 20), actions, gridStep,
                sectionHeight);
    fillToolBox(newToolBar(window, "tools", Qt::LeftToolBarArea, 24), actions);
}

} // namespace bw
