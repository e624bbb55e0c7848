#include "app/panels/AdjustPanel.h"
#include "core/document/Document.h"
#include "tests/app/WindowRig.h"

#include <QLineEdit>
#include <QPushButton>
#include <QTabletEvent>

namespace bw {

class TestModellingPanels : public QObject {
    Q_OBJECT

    static void enter(WindowRig& rig, const QWidget& panel, const QString& name,
                      const QString& value)
    {
        for (const QWidget* field : panel.findChildren<QWidget*>(name))
            if (auto* line = field->findChild<QLineEdit*>(); line != nullptr && line->isVisible()) {
                line->selectAll();
                QTest::keyClicks(line, value);
                QTest::keyClick(line, Qt::Key_Return);
                return rig.settle();
            }
        QFAIL(qPrintable(name));
    }

    static double volumeIn(WindowRig& rig)
    {
        return rig.run("scene.list").value("entities")[0]["volume"].toDouble();
    }

private slots:
    void theLastEditIsAdjustedInItsPanel()
    {
        WindowRig rig;
        rig.addBox("A", Vec3(0), Vec3(1));
        rig.run("select.set", {{"kind", "face"}, {"items", QJsonObject{{"A", QJsonArray{0}}}}});
        rig.settle();
        QVERIFY(rig.showing<AdjustPanel>() == nullptr);
        rig.run("mesh.extrude");
        rig.settle();
        const auto* panel = rig.showing<AdjustPanel>();
        QVERIFY(panel != nullptr && rig.window.viewport().rect().contains(panel->geometry()));
        for (const char* typed : {"2", "300cm", "far"})
            enter(rig, *panel, "distance", typed);
        QCOMPARE(volumeIn(rig), 4);
        rig.run("edit.undo");
        rig.settle();
        QCOMPARE(volumeIn(rig), 1);
        QVERIFY(!panel->isVisible());
    }

    void aVertexTakesTypedCoordinates()
    {
        WindowRig rig;
        rig.addBox("A", Vec3(0), Vec3(1));
        rig.run("select.set", {{"kind", "vertex"}, {"items", QJsonObject{{"A", QJsonArray{0}}}}});
        QTRY_VERIFY(rig.showing<QLineEdit>("Coordinate Y") != nullptr);
        auto* field = rig.showing<QLineEdit>("Coordinate Y");
        field->selectAll();
        QTest::keyClicks(field, "-130cm");
        QTest::keyClick(field, Qt::Key_Return);
        QCOMPARE(rig.run("scene.list").value("entities")[0]["min"][1].toDouble(), -1.3);
    }

    void aPenSculptsByItsPressureAndAMouseInFull()
    {
#if !QT_CONFIG(tabletevent)
        QSKIP("This Qt knows no pens.");
#else
        WindowRig rig;
        rig.run("terrain.start");
        rig.settle();
        const auto top = [&] {
            return rig.run("scene.list").value("entities")[0]["max"][1].toDouble();
        };
        const auto pen = [&](QEvent::Type type, double pressure, Qt::MouseButtons down) {
            QTabletEvent event(type, QPointingDevice::primaryPointingDevice(), {400, 300}, {},
                               pressure, 0, 0, 0, 0, 0, {}, Qt::LeftButton, down);
            QCoreApplication::sendEvent(&rig.window.viewport(), &event);
            QVERIFY(!event.isAccepted());
        };
        pen(QEvent::TabletPress, 0.25, Qt::LeftButton);
        rig.press({400, 300});
        pen(QEvent::TabletRelease, 0, {});
        rig.release({400, 300});
        const double light = top();
        rig.run("edit.undo");
        rig.click({400, 300});
        QVERIFY(light > 0.1 && std::abs(top() - 4 * light) < 1e-9);
#endif
    }

    void anArrayIsAddedAndChangedInTheProperties()
    {
        WindowRig rig;
        rig.addBox("A", Vec3(0), Vec3(1));
        rig.run("select.all");
        QTRY_VERIFY(rig.showing<QPushButton>("entity.array") != nullptr);
        rig.showing<QPushButton>("entity.array")->click();
        QTRY_VERIFY(rig.showing<QFrame>("card") != nullptr);
        rig.settle();
        enter(rig, *rig.showing<QFrame>("card"), "count", "7");
        QCOMPARE(volumeIn(rig), 7);
        QCOMPARE(rig.run("scene.list").value("entities")[0]["max"][0].toDouble(), 13);
    }
};

BW_SUITE(TestModellingPanels);

} // namespace bw

#include "TestModellingPanels.moc"
