#include "app/toolbars/FamilyButton.h"
#include "tests/app/WindowRig.h"

#include <QContextMenuEvent>
#include <QDockWidget>
#include <QMenu>
#include <QTabBar>
#include <QToolBar>

namespace bw {
namespace {

bool showsTitleBar(const WindowRig& rig, const QString& panel)
{
    return rig.window.findChild<QDockWidget*>(panel)->widget()->y() > 10;
}

void chooseFromTabMenu(WindowRig& rig, const QString& title, int choice)
{
    for (QTabBar* tabs : rig.window.findChildren<QTabBar*>())
        for (int at = 0; at < tabs->count(); ++at)
            if (tabs->isVisible() && tabs->tabText(at) == title) {
                const QPoint point = tabs->tabRect(at).center();
                QContextMenuEvent event(QContextMenuEvent::Mouse, point, tabs->mapToGlobal(point));
                QCoreApplication::sendEvent(tabs, &event);
            }
    auto* menu = rig.showing<QMenu>("tab");
    QVERIFY(menu != nullptr);
    menu->actions().at(choice)->trigger();
    menu->close();
}

} // namespace

class TestWindowLayout : public QObject {
    Q_OBJECT
private slots:
    void init() { WindowRig::forgetSettings(); }

    void theToolBarsFitTheFirstWindowOnASmallScreen()
    {
        const QSize first = QSize(1280, 720) * 0.92;
        const WindowRig rig;
        const auto* top = rig.window.findChild<QToolBar*>("main");
        const auto* left = rig.window.findChild<QToolBar*>("tools");
        QVERIFY(top->sizeHint().width() <= qMin(first.width(), rig.window.width()));
        QVERIFY(left->sizeHint().height() + rig.window.height() - left->height() <= first.height());
    }

    void optionsThatDoNotFitTheStripGoIntoAMenu()
    {
        WindowRig rig;
        rig.run("tool.set", {{"tool", "space"}, {"options", QJsonObject{{"form", "corridor"}}}});
        rig.run("view.set", {{"size", QJsonArray{1400, 600}}});
        QTRY_VERIFY(rig.showing<QWidget>("join") != nullptr);
        QVERIFY(rig.showing<QToolButton>("more") == nullptr);
        rig.run("view.set", {{"size", QJsonArray{500, 600}}});
        QTRY_VERIFY(rig.showing<QToolButton>("more") != nullptr);
        QVERIFY(rig.showing<QToolButton>("more")->menu()->findChild<QWidget*>("join") != nullptr);
    }

    void aFamilysButtonStandsForItsLastTool()
    {
        WindowRig rig;
        QAction* lasso = rig.action("tool.set", {{"tool", "lasso"}});
        FamilyButton* button = nullptr;
        for (QObject* holder : lasso->associatedObjects())
            if (auto* found = dynamic_cast<FamilyButton*>(holder))
                button = found;
        QVERIFY(button != nullptr);
        for (const char* tool : {"lasso", "move"}) {
            rig.run("tool.set", {{"tool", tool}});
            rig.settle();
            QCOMPARE(button->defaultAction(), lasso);
        }
        QVERIFY(!button->isChecked());
        QTest::mouseClick(button, Qt::LeftButton);
        QCOMPARE(rig.run("state.get")["tool"].toString(), "lasso");
    }

    void aPanelHasATabOrATitleBarButNeverBoth()
    {
        WindowRig rig;
        QTRY_VERIFY(!showsTitleBar(rig, "outliner") && showsTitleBar(rig, "properties"));
        rig.run("window.panel", {{"name", "inspector"}, {"open", true}});
        QTRY_VERIFY(!showsTitleBar(rig, "inspector") && !showsTitleBar(rig, "properties"));
        chooseFromTabMenu(rig, "Pick Inspector", 1);
        QTRY_VERIFY(showsTitleBar(rig, "properties"));

        chooseFromTabMenu(rig, "Layers", 0);
        const auto* layers = rig.window.findChild<QDockWidget*>("layers");
        QVERIFY(layers->isFloating() && layers->titleBarWidget() == nullptr);
        rig.run("window.reset");
        QTRY_VERIFY(layers->titleBarWidget() != nullptr);
    }
};

BW_SUITE(TestWindowLayout);

} // namespace bw

#include "TestWindowLayout.moc"
