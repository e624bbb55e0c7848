#include "app/window/StatusLine.h"
#include "tests/app/WindowRig.h"
#include "viewport/panes/Panes.h"
#include "viewport/shell/Host.h"
#include "viewport/widgets/PointerLock.h"

#include <QDockWidget>
#include <QMenuBar>

#include <QOpenGLContext>
#include <QPointer>

namespace bw {

class TestViewportWidget : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowRig> m_rig;

    Camera camera() const { return m_rig->editor.panes().activeView().camera; }

    void turn(const QPoint& pixels, const QPoint& angle, Qt::ScrollPhase phase,
              Qt::KeyboardModifiers modifiers = {})
    {
        QWheelEvent event({400, 300}, {}, pixels, angle, {}, modifiers, phase, false);
        QCoreApplication::sendEvent(&m_rig->window.viewport(), &event);
    }

private slots:
    void init()
    {
        WindowRig::forgetSettings();
        m_rig = std::make_unique<WindowRig>();
        m_rig->addThreeBoxes();
    }

    void cleanup() { m_rig.reset(); }

    void aClickTakesWhatIsLitAndDeleteRemovesIt()
    {
        m_rig->move({650, 300});
        m_rig->settle();
        QCOMPARE(m_rig->hovered(), "B");
        QVERIFY(m_rig->showing<StatusLine>()->subject().startsWith("B"));

        m_rig->press({650, 300});
        m_rig->release({652, 302});
        m_rig->settle();
        QCOMPARE(m_rig->selected(), QStringList{"B"});
        QCOMPARE(m_rig->showing<StatusLine>()->selected(), "1 entity selected");

        m_rig->key(Qt::Key_Delete);
        QCOMPARE(m_rig->hovered(), "");
        m_rig->key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(m_rig->hovered(), "B");
    }

    void aMarqueeFollowsBothSwitches()
    {
        const auto taken = [this] {
            m_rig->drag({280, 180}, {650, 420});
            return m_rig->selected().join("");
        };
        QCOMPARE(taken(), "A");
        m_rig->key(Qt::Key_T);
        QCOMPARE(taken(), "AB");
        m_rig->key(Qt::Key_X);
        QCOMPARE(taken(), "ABC");
        m_rig->key(Qt::Key_T);
        QCOMPARE(taken(), "AC");
    }

    void shiftAddsAndCtrlRemoves()
    {
        m_rig->click({400, 300});
        m_rig->click({650, 300}, Qt::LeftButton, Qt::ShiftModifier);
        QCOMPARE(m_rig->selected().join(""), "AB");
        m_rig->click({400, 300}, Qt::LeftButton, Qt::ControlModifier);
        QCOMPARE(m_rig->selected().join(""), "B");
    }

    void aDoubleClickTakesTheConnectedPiece()
    {
        m_rig->key(Qt::Key_3);
        const QPoint at = m_rig->window.viewport().mapTo(&m_rig->window, QPoint(400, 300));
        QTest::mouseDClick(m_rig->window.windowHandle(), Qt::LeftButton, {}, at);
        QCOMPARE(m_rig->editor.document().selection().count(), 6U);
    }

    void escapeOrLostFocusAbandonsAMarquee()
    {
        const std::vector<std::function<void()>> interruptions{
            [this] { m_rig->key(Qt::Key_Escape); },
            [this] { m_rig->window.viewport().clearFocus(); }};
        for (const auto& interrupt : interruptions) {
            m_rig->press({280, 180});
            m_rig->move({650, 420});
            interrupt();
            m_rig->release({650, 420});
            QCOMPARE(m_rig->selected(), QStringList());
        }
    }

    void tabCyclesAndKeepsTheFocus()
    {
        m_rig->key(Qt::Key_X);
        m_rig->move({400, 300});
        m_rig->key(Qt::Key_Tab);
        QCOMPARE(m_rig->hovered(), "C");
        QVERIFY(m_rig->window.viewport().hasFocus());
    }

    void leavingPutsTheHoverOut()
    {
        m_rig->move({400, 300});
        QCOMPARE(m_rig->hovered(), "A");
        m_rig->move({400, -10});
        QCOMPARE(m_rig->hovered(), "");
    }

    void theIdBufferProposesTheHover()
    {
        const auto drawn = [this] {
            return m_rig->editor.host().drawnAround(0, m_rig->editor.panes().view(0), {{650, 300}});
        };
        m_rig->move({650, 300});
        QTRY_VERIFY(drawn() == m_rig->editor.document().scene().find("B")->id);
        m_rig->run("view.set", {{"height", 7}});
        QVERIFY(!drawn());
    }

    void thePictureComesBackAfterItsContextIsLost()
    {
        ViewportWidget& viewport = m_rig->window.viewport();
        const QImage before = viewport.grabFramebuffer();
        const QPointer<QOpenGLContext> first = viewport.context();
        // Qt destroys the context of a widget that moves to another window.
        QWidget other;
        viewport.setParent(&other);
        other.show();
        QVERIFY(QTest::qWaitForWindowExposed(&other));
        const QImage after = viewport.grabFramebuffer();
        viewport.setParent(m_rig->window.centralWidget());
        QVERIFY(first.isNull());
        QCOMPARE(after, before);
    }

    void aWheelZoomsButTwoFingersTurn()
    {
        const Camera start = camera();
        turn({}, {0, 120}, Qt::NoScrollPhase);
        QVERIFY(camera().height < start.height);
        QCOMPARE(camera().forward(), start.forward());

        turn({30, 0}, {60, 0}, Qt::ScrollUpdate);
        QVERIFY(glm::distance(camera().forward(), start.forward()) > 0.01);
    }

    void aPinchZooms()
    {
        const double before = camera().height;
        QNativeGestureEvent pinch(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(),
                                  2, {400, 300}, {}, {}, 0.2, {});
        QCoreApplication::sendEvent(&m_rig->window.viewport(), &pinch);
        QVERIFY(camera().height < before);
    }

    void menusTakeNoKeysFromAGesture()
    {
        m_rig->press({280, 180});
        m_rig->move({650, 420});
        m_rig->key(Qt::Key_F, Qt::AltModifier);
        QVERIFY(m_rig->window.menuBar()->activeAction() == nullptr);
        m_rig->release({650, 420});
        QCOMPARE(m_rig->selected().join(""), "A");

        m_rig->key(Qt::Key_F, Qt::AltModifier);
        QVERIFY(m_rig->window.menuBar()->activeAction() != nullptr);
    }

    void keysThatAPanelIgnoresStillWork()
    {
        m_rig->run("window.panel", {{"name", "inspector"}, {"open", true}});
        m_rig->window.findChild<QDockWidget*>("inspector")->widget()->setFocus();
        m_rig->key(Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(m_rig->selected().join(""), "ABC");
    }

    void aLockedPointerCountsNoWarpAsTravel()
    {
        const auto lock = pointerLockerFor(m_rig->window.viewport(), {})({600, 300});
        QCOMPARE(lock->travelTo({700, 300}), Vec2(100, 0));
        // Sent before the warp to the centre took effect.
        QCOMPARE(lock->travelTo({710, 300}), Vec2(10, 0));
        QCOMPARE(lock->travelTo({405, 300}), Vec2(5, 0));
    }
};

BW_SUITE(TestViewportWidget);

} // namespace bw

#include "TestViewportWidget.moc"
