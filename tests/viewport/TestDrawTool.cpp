#include "core/shapes/ShapeKinds.h"
#include "tests/support/Suite.h"
#include "tests/viewport/DrawRig.h"

#include <random>

namespace bw {

class TestDrawTool : public QObject {
    Q_OBJECT
private slots:
    void aRoomTakesADragAndAClick()
    {
        DrawRig rig;
        rig.draw("room");
        rig.dragOver({0.04, 0, -0.03}, {6.05, 0, 4.02});
        QVERIFY(rig.labels().contains("6 m") && rig.labels().contains("4 m"));
        rig.click(rig.pixelOf({6.05, 0, 4.02}) + Vec2(2, 3));
        QCOMPARE(rig.bounds(), (Box{{0, 0, 0}, {6, 3, 4}}));
        QCOMPARE(rig.steps(), 1U);
    }

    void aSecondStoreyIsDrawnFromCornerToCorner()
    {
        DrawRig rig;
        rig.run("shape.add",
                "'shape': 'room', 'min': [0.1, 0, 0], 'max': [6.1, 2.9, 4.3], 'thickness': 0.5");
        rig.draw("room");
        rig.drag({rig.pixelOf({6.1, 2.9, 4.3}) + Vec2(2, 4), rig.pixelOf({0.1, 2.9, 0}) - 3.0});
        rig.key("Return");
        QCOMPARE(rig.bounds(), (Box{{0.1, 2.9, 0}, {6.1, 5.8, 4.3}}));
    }

    void everyShapeCanBeDrawnAndIsClosed()
    {
        for (const ShapeKind& kind : shapeKinds()) {
            DrawRig rig;
            rig.draw(kind.name);
            if (kind.fewestPoints == 0) {
                rig.dragOver({0, 0, 0}, {4, 0, 3});
            } else {
                for (const Vec3& corner : {Vec3(0), Vec3(4, 0, 0), Vec3(4, 0, 3)})
                    rig.clickOn(corner);
                rig.key("Return");
            }
            // These have no second stage.
            const QMap<QString, double> heights{
                {"plane", 0}, {"sweep", 0.5}, {"cover", 1.1}, {"figure", 1.8}, {"car", 1.45}};
            if (!heights.contains(kind.name))
                rig.keys("2 Return");
            QVERIFY2(rig.steps() == 1 && rig.newest().shape()->kind == kind.name, kind.name);
            QCOMPARE(rig.bounds().size().y, heights.value(kind.name, 2));
            QCOMPARE(rig.run("scene.list").value("entities")[0]["closed"].toBool(), !kind.flat);
        }
    }

    void theHeightFollowsThePointerAndIsRemembered()
    {
        DrawRig rig;
        rig.draw("box");
        rig.dragOver({0, 0, 0}, {2, 0, 2});
        rig.clickOn({2, 1.5, 2});
        QCOMPARE(rig.bounds(), (Box{{0, 0, 0}, {2, 2.5, 2}}));
        rig.dragOver({4, 0, 3}, {5, 0, 5});
        rig.key("Return");
        QCOMPARE(rig.bounds(), (Box{{4, 0, 3}, {5, 2.5, 5}}));
    }

    void threeTypedSizesGoTheWayOfThePointer()
    {
        DrawRig rig;
        rig.draw("box");
        rig.clickOn({1, 0, 1});
        rig.move(rig.pixelOf({0, 0, 2}));
        rig.keys("2 , 5 Tab 1 1 0 C M Tab 3 * 1 . 2 Return");
        QCOMPARE(rig.bounds(), (Box{{-1.5, 0, 1}, {1, 3.6, 2.1}}));
    }

    void stairsRiseTheWayOfTheDrag()
    {
        for (const Vec3& end : {Vec3(4, 0, 1), Vec3(-4, 0, 1), Vec3(1, 0, 4), Vec3(-1, 0, -4)}) {
            DrawRig rig;
            rig.draw("stairs");
            rig.dragOver(Vec3(0), end);
            rig.key("Return");
            const auto& positions = rig.newest().mesh.data().positions;
            for (const Vec3& position : positions)
                if (position.y == 3)
                    QVERIFY(glm::dot(position, end) > 14);
        }
    }

    void aShapeGrowsOutOfTheFaceThatItIsDrawnOn()
    {
        DrawRig rig;
        rig.addBox("wall", {{0, 0, 0}, {4, 4, 0.137}});
        rig.draw("cylinder");
        rig.dragOver({1, 1, 0.137}, {2, 3, 0.137});
        rig.keys("2 Return");
        QCOMPARE(rig.bounds(), (Box{{1, 1, 0.137}, {2, 3, 2.137}}));
        QCOMPARE(rig.newest().shape()->up, Direction::PlusZ);
    }

    void aLadderThatIsDraggedUpFromTheFootOfAWallLiesOnIt()
    {
        DrawRig rig;
        rig.addBox("wall", {{-4, 0, -1}, {6, 4, 0}});
        rig.draw("ladder");
        rig.dragOver({2, 0, 0.5}, {2, 3, 0});
        QCOMPARE(rig.steps(), 2U);
        QCOMPARE(rig.bounds(), (Box{{2, 0, 0}, {2.5, 3, 0.1}}));
    }

    void aHandThatDriftsBetweenTwoClicksEndsThePath()
    {
        DrawRig rig;
        rig.run("snap.set", "'grid': 0");
        rig.draw("corridor");
        rig.clickOn({0, 0, 0});
        rig.clickOn({6, 0, 0});
        const Vec2 drifted = rig.pixelOf({6, 0, 0}) + Vec2(-2, 3);
        rig.move(drifted);
        rig.click(drifted);
        rig.key("Return");
        QCOMPARE(rig.steps(), 1U);
        QCOMPARE(rig.newest().shape()->path.size(), 2U);
    }

    void aBoxLiesFlatOnASlope()
    {
        DrawRig rig;
        rig.run("shape.add",
                "'shape': 'ramp', 'min': [0, 0, 0], 'max': [4, 3, 4], 'forward': '-z'");
        rig.draw("box");
        rig.dragOver({1, 0.75, 3}, {3, 2.25, 1});
        rig.keys("1 Return");
        const Entity& box = rig.newest();
        for (VertexId vertex = 0; vertex < 8; ++vertex) {
            const Vec3 corner = transformPoint(box.transform, box.mesh.data().positions[vertex]);
            const double above = glm::dot(corner - Vec3(0, 3, 0), Vec3(0, 0.8, 0.6));
            QVERIFY(std::abs(std::abs(above - 0.5) - 0.5) < 1e-9);
        }
        QCOMPARE(rig.steps(), 2U);
    }

    void aPlanViewNeedsNoSecondStage()
    {
        DrawRig rig;
        rig.run("view.set", "'eye': [0, 9, 0], 'target': [0, 0, 0], 'height': 10");
        rig.draw("room");
        rig.dragOver({-2, 0, -1}, {3, 0, 2});
        QVERIFY(!rig.editor().document().previewing());
        QCOMPARE(rig.bounds(), (Box{{-2, 0, -1}, {3, 3, 2}}));
    }

    void aWallFollowsClicksAndTypedLengthsAndCloses()
    {
        DrawRig rig;
        rig.draw("wall");
        rig.clickOn({0, 0, 0});
        rig.move(rig.pixelOf({2, 0, 0}));
        rig.keys("4 . 1 Return");
        rig.clickOn({6, 0, 6});
        rig.key("Backspace");
        rig.clickOn({4, 0, 3});
        rig.clickOn({0, 0, 0});
        rig.keys("2 . 5 Return");
        QCOMPARE(rig.steps(), 1U);
        QVERIFY(
            (rig.newest().shape()->path == std::vector<Vec3>{{0, 0, 0}, {4.1, 0, 0}, {4, 0, 3}}));
        QCOMPARE(rig.newest().shape()->value("closed"), 1);
        QCOMPARE(rig.bounds().max.y, 2.5);
    }

    void anOutlineThatCrossesItselfStaysOpenToBeMended()
    {
        DrawRig rig;
        rig.draw("outline");
        for (const Vec3& corner : {Vec3(0), Vec3(4, 0, 0), Vec3(0, 0, 3), Vec3(4, 0, 3)})
            rig.clickOn(corner);
        rig.keys("Return Return");
        QCOMPARE(rig.scene().entityCount(), 0U);
        rig.keys("Backspace Return 1 Return");
        QCOMPARE(rig.run("scene.list").value("entities")[0]["volume"].toDouble(), 6);
    }

    void strayKeysWhileDrawingLeaveOnlySoundShapes()
    {
        const QStringList keys{"Return", "Backspace", "Tab", "0", "2", "-", ".", "M", "Escape"};
        std::mt19937 random(1);
        for (const ShapeKind& kind : shapeKinds()) {
            DrawRig rig;
            rig.run("view.show", "'handles': true, 'dimensions': true");
            for (int event = 0; event < 200; ++event) {
                if (rig.run("state.get").value("tool") != "draw")
                    rig.draw(kind.name);
                const Vec2 at{random() % 800, random() % 600};
                if (event % 2 == 0)
                    rig.drag({at, at + Vec2{random() % 2 * 90, random() % 2 * 60}});
                else
                    rig.key(keys[static_cast<int>(random() % 9)]);
                QVERIFY(!rig.labels().join(' ').contains("nan"));
            }
            rig.run("tool.set", "'tool': 'select'");
            QVERIFY2(rig.scene().entityCount() > 0, kind.name);
            const QJsonArray entities = rig.run("scene.list").value("entities").toArray();
            for (const auto& entity : entities)
                QVERIFY(kind.flat ||
                        (entity[u"closed"].toBool() && entity[u"volume"].toDouble() > 0));
        }
    }

    void escapeLeavesNothingAtEitherStage()
    {
        DrawRig rig;
        rig.draw("box");
        rig.dragOver({0, 0, 0}, {2, 0, 2});
        rig.key("Escape");
        rig.clickOn({0, 0, 0});
        rig.move(rig.pixelOf({2, 0, 2}));
        QCOMPARE(rig.scene().entityCount(), 1U);
        rig.key("Escape");
        QVERIFY(rig.steps() == 0 && !rig.editor().document().modified());
    }

    void handlesMoveOneSideAndTakeTypedSizes()
    {
        DrawRig rig;
        rig.run("view.show", "'handles': true");
        rig.run("shape.add", "'shape': 'room', 'min': [0, 0, 0], 'max': [4, 3, 4]");
        rig.dragOver({4, 1.5, 2}, {5.53, 1.5, 2});
        QCOMPARE(rig.bounds(), (Box{{0, 0, 0}, {5.5, 3, 4}}));
        rig.clickOn({2.75, 1.5, 0});
        rig.keys("4 . 2 Return");
        QCOMPARE(rig.bounds(), (Box{{0, 0, -0.2}, {5.5, 3, 4}}));
        rig.dragOver({0.25, 3, 1.9}, {0.51, 3, 1.9});
        QCOMPARE(rig.newest().shape()->value("thickness"), 0.5);
        QCOMPARE(rig.steps(), 4U);
    }

    void handlesTurnStairsCountStepsAndMoveCorners()
    {
        DrawRig rig;
        rig.run("view.show", "'handles': true");
        rig.run("shape.add", "'shape': 'stairs', 'min': [0, 0, 0], 'max': [2, 2, 4], 'steps': 5");
        rig.clickOn({2, 2, 4});
        rig.keys("1 2 Return");
        QCOMPARE(rig.newest().shape()->value("steps"), 12);
        rig.clickOn({1, 0, 0});
        QCOMPARE(rig.newest().shape()->forward, Direction::PlusX);

        rig.run("shape.add", "'shape': 'outline', 'points': [[0, 0, 0], [4, 0, 0], [4, 0, 4]]");
        rig.dragOver({4, 3, 4}, {5, 3, 6});
        QCOMPARE(rig.bounds(), (Box{{0, 0, 0}, {5, 3, 6}}));
    }
};

BW_SUITE(TestDrawTool);

} // namespace bw

#include "TestDrawTool.moc"
