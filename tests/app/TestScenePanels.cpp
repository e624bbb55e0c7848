#include "app/dialogs/CommandPalette.h"
#include "app/dialogs/FuzzyMatch.h"
#include "app/panels/LayersPanel.h"
#include "app/panels/properties/PropertiesPanel.h"
#include "core/mesh/Measures.h"
#include "core/recipe/Marker.h"
#include "core/shapes/ShapeRecipe.h"
#include "tests/app/PanelRig.h"
#include "tests/support/Suite.h"

#include <QLabel>
#include <QLineEdit>
#include <QToolButton>
#include <QTreeWidget>

namespace bw {
namespace {

void clickPanelButton(const QWidget& panel, const QString& tipStart)
{
    for (QToolButton* button : panel.findChildren<QToolButton*>())
        if (button->toolTip().startsWith(tipStart)) {
            QTRY_VERIFY(button->isEnabled());
            QTest::mouseClick(button, Qt::LeftButton);
        }
}

struct PropertiesRig : PanelRig<PropertiesPanel> {
    void set(const QString& name, const QString& typed)
    {
        QTRY_VERIFY(panel.findChild<QLineEdit*>(name) != nullptr &&
                    panel.findChild<QLineEdit*>(name)->isVisible());
        panel.findChild<QLineEdit*>(name)->setFocus();
        enter(typed);
    }

    bool shows(const QString& words) const
    {
        return std::ranges::any_of(panel.findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->isVisible() && label->text().replace(QChar::Nbsp, ' ') == words;
        });
    }
};

} // namespace

class TestScenePanels : public QObject {
    Q_OBJECT
private slots:
    void aLayerIsAddedNamedFilledAndHidden()
    {
        PanelRig<LayersPanel> rig;
        QTreeWidget& list = *rig.panel.findChild<QTreeWidget*>();
        rig.select("b");
        clickPanelButton(rig.panel, "Add");
        rig.enter("props");
        QTRY_VERIFY(rig.scene().findLayer("props"));
        clickPanelButton(rig.panel, "Move");
        QTRY_COMPARE(list.topLevelItem(0)->text(LayersPanel::Count), "1");
        QCOMPARE(list.topLevelItem(1)->text(LayersPanel::Count), "2");

        QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                          list.visualRect(list.model()->index(0, LayersPanel::Eye)).center());
        QVERIFY(!rig.scene().shown(rig.entity("b")) && rig.scene().shown(rig.entity("a")));
        clickPanelButton(rig.panel, "Lower");
        QTRY_COMPARE(list.topLevelItem(1)->text(LayersPanel::Name), "props");
        clickPanelButton(rig.panel, "Remove");
        QTRY_COMPARE(list.topLevelItem(0)->text(LayersPanel::Count), "3");
    }

    void aLayerIsMadeActiveAndLeftOutOfExports()
    {
        PanelRig<LayersPanel> rig;
        const QTreeWidget& list = *rig.panel.findChild<QTreeWidget*>();
        clickPanelButton(rig.panel, "Add");
        rig.enter("notes");
        QTRY_VERIFY(rig.scene().findLayer("notes"));
        for (const int column : {LayersPanel::Active, LayersPanel::Export})
            QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                              list.visualRect(list.model()->index(0, column)).center());
        QVERIFY(!rig.scene().layers()[1].exported);
        QTRY_VERIFY(list.topLevelItem(0)->font(LayersPanel::Name).bold());
    }

    void aStartHasARowForItsTeam()
    {
        PropertiesRig rig;
        rig.run("marker.add", {{"kind", "start"}, {"name", "s"}, {"at", QJsonArray{0, 0, 0}}});
        QTRY_COMPARE(rig.panel.findChild<QLineEdit*>("Key")->text(), "team");
        rig.set("Value", "red");
        QCOMPARE(rig.entity("s").marker()->properties["team"].toString(), "red");
    }

    void propertiesTakeTypedValuesWithUnits()
    {
        PropertiesRig rig;
        rig.select("a");
        rig.set("Name", "crate");
        rig.set("Size X", "250cm");
        rig.set("Scale Y", "1,5*2");
        const Entity& crate = rig.entity("crate");
        QVERIFY(boundsOf(crate.mesh, crate.transform).size() == Vec3(2.5, 3, 1));
        QTRY_VERIFY(rig.shows("2.5 m × 3 m × 1 m"));
    }

    void thePointsOfAPathAndOfAProfileAreTyped()
    {
        PropertiesRig rig;
        const QJsonArray path{QJsonArray{0, 0, 0}, QJsonArray{4, 0, 0}};
        QVERIFY(rig.editor.run("shape.add", {{"shape", "sweep"}, {"points", path}}));
        rig.set("Point 2 Y", "3");
        rig.set("Profile 1 X", "40cm");
        QCOMPARE(rig.entity("sweep").shape()->path[1], Vec3(4, 3, 0));
        QCOMPARE(rig.entity("sweep").shape()->profile[0].x, 0.4);
    }

    void aValueThatCannotBeReadChangesNothing()
    {
        PropertiesRig rig;
        rig.select("a");
        const Stamp before = rig.scene().stamp();
        rig.set("Position X", "far");
        QCOMPARE(rig.scene().stamp(), before);
        QVERIFY(rig.problem.contains("far"));
    }

    void propertiesCountWhatIsSelected()
    {
        PropertiesRig rig;
        rig.run("select.all");
        QTRY_VERIFY(rig.shows("24") && rig.shows("36") && rig.shows("18"));
        QVERIFY(rig.shows("5 m × 1 m × 1 m") && !rig.shows("Transform"));
    }

    void wordsBeatAbbreviationsWhichBeatScatteredLetters()
    {
        const auto score = [](const char* typed, const char* title) {
            return fuzzyScore(typed, title, "select.loop");
        };
        QVERIFY(score("all", "Select All") > score("all", "Add Wall"));
        QVERIFY(score("sl", "Select Loop") > score("sl", "Scale"));
        QVERIFY(score("loop SEL", "Select Loop") > 0);
        QCOMPARE(score("loop xyz", "Select Loop"), 0);
    }

    void thePaletteFindsAChoiceShowsItsKeyAndRunsIt()
    {
        Editor editor;
        Actions actions(editor, editor.tools(), editor.keys());
        QWidget window;
        CommandPalette palette(actions, window);
        palette.popUp();
        const int tallest = palette.height();
        QTest::keyClicks(palette.findChild<QLineEdit*>(), "mode face");
        QVERIFY(palette.height() < tallest);
        QCOMPARE(palette.findChild<QTreeWidget*>()->currentItem()->text(2), "3");
        QTest::keyClick(palette.findChild<QLineEdit*>(), Qt::Key_Return);
        QCOMPARE(editor.document().mode(), SelectMode::Face);
        QVERIFY(!palette.isVisible());

        palette.popUp();
        QCOMPARE(palette.findChild<QTreeWidget*>()->currentItem()->text(0), "Selection Mode: Face");
    }
};

BW_SUITE(TestScenePanels);

} // namespace bw

#include "TestScenePanels.moc"
