#include "app/panels/HistoryPanel.h"
#include "tests/app/PanelRig.h"
#include "tests/support/Suite.h"

namespace bw {

class TestHistoryPanel : public QObject {
    Q_OBJECT
private slots:
    void aClickGoesToAStepAndANewEditDropsThoseAfterIt()
    {
        PanelRig<HistoryPanel> rig;
        const QAbstractItemModel& steps = *rig.panel.model();
        QCOMPARE(steps.index(2, 0).data(), "Add Box:  b");
        QTest::mouseClick(rig.panel.viewport(), Qt::LeftButton, {},
                          rig.panel.visualRect(steps.index(1, 0)).center());
        QCOMPARE(rig.scene().entityCount(), 1U);
        QTest::keyClick(&rig.panel, Qt::Key_Down);
        QCOMPARE(rig.scene().entityCount(), 2U);

        rig.run("entity.delete");
        QTRY_COMPARE(steps.rowCount(), 4);
        QCOMPARE(rig.panel.currentIndex().row(), 3);
        QCOMPARE(rig.scene().entityCount(), 1U);
    }
};

BW_SUITE(TestHistoryPanel);

} // namespace bw

#include "TestHistoryPanel.moc"
