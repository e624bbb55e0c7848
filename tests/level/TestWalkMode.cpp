#include "tests/level/LevelRig.h"
#include "tests/support/Suite.h"
#include "viewport/editor/Presentation.h"
#include "viewport/panes/Panes.h"
#include "viewport/pointing/Pointing.h"
#include "viewport/routing/InputRouter.h"
#include "viewport/tools/Tools.h"
#include "viewport/walk/Gamepads.h"
#include "viewport/walk/Playtest.h"

#include <SDL_events.h>

namespace bw {

class TestWalkMode : public QObject {
    Q_OBJECT
private slots:
    void spaceDropsThePlayerAtThePointerAndEscapeGoesBack()
    {
        LevelRig rig;
        rig.addFloor();
        const Camera before = cameraOf(rig);
        rig.move(rig.pixelOf({2, 0, 1}));
        rig.key("Space");
        QVERIFY(glm::distance(rig.feet(), Vec3(2, 0, 1)) < 1e-3);
        QVERIFY(rig.editor().pointing().locked());
        rig.run("pointer.move", "'by': [500, 0]");
        const Vec3 ahead = cameraOf(rig).forward();
        rig.run("key.down", "'keys': 'W'");
        rig.editor().playtest().walk.advance(1.001);
        rig.run("key.up", "'keys': 'W'");
        QVERIFY(glm::distance(rig.feet(), Vec3(2, 0, 1) + ahead * 4.5) < 0.01);
        QVERIFY(glm::distance(cameraOf(rig).eye, rig.feet() + Vec3(0, 1.656, 0)) < 1e-5);
        rig.key("Escape");
        QVERIFY(!rig.editor().pointing().locked());
        QVERIFY(cameraOf(rig) == before);
    }

    void aWalkStopsWhereItIsTold()
    {
        LevelRig rig;
        rig.addFloor();
        rig.run("walk.start", "'at': [0, 0, 0]");
        rig.run("walk.stop", "'at': [2, 0, 1]");
        QVERIFY(!rig.editor().pointing().locked());
        QVERIFY(glm::distance(cameraOf(rig).eye, Vec3(2, 1.656, 1)) < 1e-3);
    }

    void theToolIsPutDownForAWalk()
    {
        LevelRig rig;
        rig.addFloor();
        rig.key("B");
        rig.run("walk.start", "'at': [0, 0, 0]");
        QCOMPARE(rig.editor().tools().name(), "select");
        rig.key("Escape");
        QCOMPARE(rig.editor().tools().name(), "draw");
    }

    void aPlayerSeesWholeWalls()
    {
        LevelRig rig;
        rig.addFloor();
        rig.run("view.section", "'height': 1");
        rig.run("pick.options", "'xray': true");
        const View before = rig.editor().panes().activeView();
        rig.run("walk.start", "'at': [0, 0, 0]");
        QVERIFY(rig.editor().panes().activeView().section > 100 &&
                !rig.editor().panes().activeView().xray);
        rig.key("Escape");
        QVERIFY(rig.editor().panes().activeView() == before);
    }

    void losingTheFocusFreesTheMouse()
    {
        LevelRig rig;
        faceAWall(rig);
        rig.editor().input().handle({.type = InputEvent::Type::FocusLost});
        QVERIFY(!rig.editor().pointing().locked());
        QVERIFY(!rig.run("walk.get")["walking"].toBool());
    }

    void aPlayerAtRestWakesNothing()
    {
        LevelRig rig;
        faceAWall(rig);
        rig.key("Space");
        QTRY_VERIFY(rig.feet().y > 0.1);
        QTRY_VERIFY(rig.feet().y == 0);
        rig.editor().playtest().walk.advance(1);
        int changes = 0;
        const Connection counting = rig.editor().changed.connect([&] { ++changes; });
        QTest::qWait(60);
        QCOMPARE(changes, 0);
    }

    void theReticleSelectsPushesMeasuresAndLeavesNotes()
    {
        LevelRig rig;
        faceAWall(rig);
        QCOMPARE(rig.hover(), "wall");
        QVERIFY(!frameOf(rig.editor()).hoverFills);
        rig.run("pointer.press");
        rig.run("pointer.release");
        QCOMPARE(rig.selectedNames(), "wall");
        rig.key("M");
        rig.key("E");
        QCOMPARE(rig.run("walk.measure")["length"].toDouble(), 0.25);
        rig.key("Ctrl+Z");
        QCOMPARE(rig.run("scene.list")["entities"][1]["max"][2].toDouble(), -3.0);

        rig.key("Shift+N");
        for (const char* key : {"W", "E", "Space", "S", "Backspace", "A", "Return"})
            rig.key(key);
        QCOMPARE(rig.run("marker.list")["markers"][0]["properties"]["text"].toString(), "we a");
        QCOMPARE(rig.hover(), "sign, note");
        QVERIFY(rig.run("walk.get")["walking"].toBool());
    }

    void aWallThatIsPulledInMovesThePlayerOut()
    {
        LevelRig rig;
        faceAWall(rig);
        rig.walk({0, 0, -1}, 1);
        rig.key("Q");
        QVERIFY(glm::distance(rig.feet(), Vec3(0, 0, -2.4)) < 1e-3);
    }

    void aSwitchAnswersByThePickingRules()
    {
        LevelRig rig;
        rig.ortho();
        for (const char* layer : {"a", "b", "ui"})
            rig.run("layer.set", text("'layer': '%1'", QString(layer)));
        QVERIFY(rig.errorOf("switch.add", "'layer': 'c'").contains("no layer"));
        rig.run("switch.add", "'layer': 'a', 'instead': 'b', 'at': [0, -0.7, 0]");
        rig.run("entity.set", "'entity': 'switch', 'layer': 'ui'");
        const auto hidden = [&](Index layer) {
            return rig.editor().document().scene().layers()[layer].hidden;
        };
        const auto lost = [&](const char* at) {
            for (const auto& candidate :
                 rig.run("pick.explain", text("'at': %1", QString(at)))["candidates"].toArray())
                if (candidate.toObject()["source"] == "sign")
                    return candidate.toObject()["lost"].toString("won");
            return QString();
        };
        rig.click({400, 300});
        QVERIFY(hidden(1) && !hidden(2));
        rig.click({400, 300});
        QVERIFY(!hidden(1) && hidden(2));
        QCOMPARE(lost("[425, 281]"), "shape");
        rig.addBox("wall", {{0.1, -1, 1}, {1, 1, 2}});
        QCOMPARE(lost("[420, 300]"), "occluded");
        QCOMPARE(lost("[390, 300]"), "won");
        rig.run("layer.set", "'layer': 'ui', 'locked': true");
        QCOMPARE(lost("[390, 300]"), "layer");
    }

    void aBookmarkSwitchTakesThePlayerThere()
    {
        LevelRig rig;
        faceAWall(rig);
        rig.run("view.set", "'eye': [7, 2, 7], 'target': [0, 2, 7]");
        rig.run("view.bookmark", "'name': 'yard'");
        rig.run("switch.add", "'bookmark': 'yard'");
        rig.run("switch.press", "'entity': 'switch'");
        QVERIFY(glm::distance(rig.feet(), Vec3(7, 0, 7)) < 1e-9);
    }

    void theOverlayFollowsAnEditInTheBackground()
    {
        LevelRig rig;
        rig.addFloor();
        rig.addMarker("start", {0, 0, -5});
        const auto cutOff = [&] {
            const Frame frame = frameOf(rig.editor());
            return std::ranges::count_if(frame.panes[0].overlay.shapes(), [](const auto& shape) {
                return shape.kind == Overlay::Kind::Triangle && shape.style.ink == Ink::Problem;
            });
        };
        rig.key("Shift+F10");
        const LevelWatch& watch = rig.editor().playtest().watch;
        QTRY_VERIFY(watch.upToDate());
        QCOMPARE(cutOff(), 0);
        rig.addWallWithDoor(0.5, 2);
        QVERIFY(!watch.upToDate());
        QTRY_VERIFY(cutOff() > 0);
    }

    void aGamepadWalksThroughTheKeymapAndTakesThePointer()
    {
        LevelRig rig;
        faceAWall(rig);
        rig.run("walk.stop", "'stay': true");
        Gamepads pads(rig.editor(), rig.editor().input(), rig.editor().playtest().walk);
        pads.setListening(true);
        pads.poll();
        const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
        QVERIFY2(device >= 0, SDL_GetError());
        SDL_Joystick* stick = SDL_JoystickOpen(device);
        const auto tap = [&](SDL_GameControllerButton button) {
            for (const Uint8 state : {SDL_PRESSED, SDL_RELEASED}) {
                SDL_JoystickSetVirtualButton(stick, button, state);
                pads.poll();
            }
        };
        SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
        SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
        QCOMPARE(rig.move({400, 5}), "");
        tap(SDL_CONTROLLER_BUTTON_A);
        QCOMPARE(rig.hover(), "wall");
        QCOMPARE(rig.move({400, 5}), "");

        tap(SDL_CONTROLLER_BUTTON_START);
        const Vec3 from = rig.feet();
        // 60% of the way is half of what lies beyond the dead zone.
        SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTY, 19660);
        pads.poll();
        rig.editor().playtest().walk.advance(1.001);
        QVERIFY(glm::distance(rig.feet(), from + Vec3(0, 0, 2.25)) < 0.01);
        rig.run("keymap.bind", "'command': 'walk.stop', 'keys': 'PadUp'");
        tap(SDL_CONTROLLER_BUTTON_DPAD_UP);
        QVERIFY(!rig.run("walk.get")["walking"].toBool());

        SDL_JoystickClose(stick);
        SDL_JoystickDetachVirtual(device);
        pads.poll();
        // The stick was tilted when the pad went, and must not stay held.
        rig.run("walk.start", "'at': [0, 0, 0]");
        const Vec3 start = rig.feet();
        rig.editor().playtest().walk.advance(1);
        QVERIFY(glm::distance(rig.feet(), start) < 0.01);
    }

private:
    static Camera cameraOf(LevelRig& rig) { return rig.editor().panes().activeView().camera; }

    /// Stands at the origin, 3 m from it.
    static void faceAWall(LevelRig& rig)
    {
        rig.addFloor();
        rig.addBox("wall", {{-5, 0, -4}, {5, 2.5, -3}});
        rig.persp();
        rig.start(Vec3(0));
    }
};

BW_SUITE(TestWalkMode);

} // namespace bw

#include "TestWalkMode.moc"
