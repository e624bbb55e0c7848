#include "tests/app/WindowRig.h"
#include "viewport/snapping/Snapping.h"
#include "viewport/tools/Tools.h"

#include <QComboBox>
#include <QLineEdit>

namespace bw {

class TestTransformControls : public QObject {
    Q_OBJECT
private slots:
    void init() { WindowRig::forgetSettings(); }

    void theStripSetsOptionsThatTheToolsShare()
    {
        WindowRig rig;
        rig.key(Qt::Key_W);
        rig.settle();
        const QSize size = rig.window.viewport().size();
        auto* strip = rig.showing<QWidget>("toolStrip");
        QTest::keyClick(strip->findChild<QWidget*>("space")->findChild<QComboBox*>(), Qt::Key_Down);
        rig.key(Qt::Key_E);
        QCOMPARE(rig.editor.tools().name(), "rotate");
        QCOMPARE(rig.editor.tools().option("space"), "local");
        rig.key(Qt::Key_Q);
        rig.settle();
        QCOMPARE(rig.window.viewport().size(), size);
    }

    void theGridFieldTakesUnitsAndSurvivesAMistake()
    {
        WindowRig rig;
        auto* field = rig.showing<QLineEdit>("gridStep");
        for (const char* typed : {"50cm", "fine"}) {
            field->selectAll();
            QTest::keyClicks(field, typed);
            QTest::keyClick(field, Qt::Key_Return);
            QCOMPARE(rig.editor.snapping().settings().grid, 0.5);
            QCOMPARE(field->text(), "0.5 m");
        }
    }

    void aButtonEndsAGrabBeforeItActs()
    {
        WindowRig rig;
        rig.addThreeBoxes();
        rig.click({400, 300});
        rig.key(Qt::Key_G);
        rig.move({500, 300});
        QVERIFY(rig.editor.document().previewing());
        rig.action("snap.coarser")->trigger();
        QVERIFY(rig.editor.document().previewing());
        rig.action("transform.nudge", {{"way", "left"}})->trigger();
        QVERIFY(rig.editor.tools().gesture() == nullptr);
        QCOMPARE(rig.run("scene.list")["entities"][0]["min"][0].toDouble(), -1.5);
    }
};

BW_SUITE(TestTransformControls);

} // namespace bw

#include "TestTransformControls.moc"
