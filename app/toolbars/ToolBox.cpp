#include "app/toolbars/ToolBox.h"

#include "app/actions/Actions.h"
#include "app/menus/Menus.h"
#include "app/toolbars/FamilyButton.h"
#include "viewport/tools/Tools.h"

#include <QMenu>
#include <QToolBar>

namespace bw {
namespace {

class ToolButtons {
public:
    ToolButtons(QToolBar& bar, Actions& actions) : m_bar(bar)
    {
        // A tool's icon has the tool's name.
        for (const ToolInfo& tool : actions.tools().all())
            m_left[tool.name] =
                actions.actionFor({"tool.set", {{"tool", tool.name}}, tool.title, tool.name});
    }

    /// One button for all these tools.
    QToolButton& add(const QStringList& family, const QString& label = {})
    {
        QList<QAction*> members;
        for (const QString& name : family)
            members.append(m_left.take(name));
        auto* button = members.size() > 1 ? new FamilyButton(members) : new QToolButton;
        if (!label.isEmpty()) {
            members.front()->setIconText(label);
            button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        }
        if (members.size() == 1)
            button->setDefaultAction(members.front());
        button->setFocusPolicy(Qt::NoFocus);
        button->setIconSize(m_bar.iconSize());
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        m_bar.addWidget(button);
        return *button;
    }

    void addGroup(const QList<QStringList>& families)
    {
        m_bar.addSeparator();
        for (const QStringList& family : families)
            add(family);
    }

    /// So that a new tool is never out of reach.
    void addRest()
    {
        while (!m_left.isEmpty())
            add({m_left.firstKey()});
    }

private:
    QToolBar& m_bar;
    QMap<QString, QAction*> m_left;
};

void offerShapes(QToolButton& button, Actions& actions)
{
    auto* shapes = new QMenu(&button);
    MenuBuilder(actions, *shapes, {}).refillOnShow(fillShapeMenu);
    button.setMenu(shapes);
    button.setProperty("flyout", true);
    button.setPopupMode(QToolButton::InstantPopup);
}

} // namespace

void fillToolBox(QToolBar& bar, Actions& actions)
{
    ToolButtons buttons(bar, actions);
    buttons.add({"select", "lasso", "brush"}, text("Select"));
    buttons.add({"move"}, text("Move"));
    buttons.add({"space"}, text("Space"));
    buttons.add({"opening"}, text("Door"));
    offerShapes(buttons.add({"draw"}, text("Shape")), actions);
    buttons.addGroup({{"rotate", "scale"}, {"stretch"}});
    buttons.addGroup({{"push_pull", "cube_grid"}, {"loop_cut", "knife", "plane_cut"}, {"terrain"}});
    buttons.addGroup({{"stamp"}, {"paint"}, {"marker"}, {"ruler", "guide"}});
    buttons.addRest();
}

} // namespace bw
