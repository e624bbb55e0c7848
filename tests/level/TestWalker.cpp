#include "tests/level/LevelRig.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>
#include <random>

namespace bw {

class TestWalker : public QObject {
    Q_OBJECT
private slots:
    void itKeepsItsPace()
    {
        LevelRig rig;
        rig.addFloor();
        rig.start({0, 0, -9});
        QVERIFY(glm::distance(rig.walk({0, 0, 3}, 2), Vec3(0)) < 1e-6);
        QVERIFY(std::abs(rig.walk({1, 0, 0}, 1, "'sprint': true").x - 4.5 * 1.7) < 1e-6);
        QVERIFY(std::abs(rig.walk({0, 0, 1}, 1, "'crouch': true").z - 2.25) < 1e-6);
    }

    void aJumpClearsItsHeightAndNoMore()
    {
        for (const double ledge : {0.98, 1.02}) {
            LevelRig rig;
            rig.addFloor();
            rig.addBox("ledge", {{-10, 0, 0}, {10, ledge, 10}});
            rig.start({0, 0, -0.5});
            QVERIFY(std::abs(rig.walk({0, 0, 1}, 1.5, "'jump': true").y - (ledge < 1 ? ledge : 0)) <
                    1e-6);
        }
    }

    void jumpingGetsNobodyUpASteepSlope()
    {
        LevelRig rig;
        rig.addFloor();
        rig.addShape("ramp", "ramp", {{-5, 0, 0}, {5, 6, 5}});
        rig.start({0, 0, -1});
        for (int jump = 0; jump < 20; ++jump)
            QVERIFY(rig.walk({0, 0, 1}, 0.4, "'jump': true").y < 1.1);
        QVERIFY(rig.walk(Vec3(0), 2).y < 1e-6);
    }

    void aCrouchPassesUnderAndStaysDownThere()
    {
        LevelRig rig;
        rig.addFloor();
        rig.addBox("duct", {{-10, 1.2, 0}, {10, 3, 4}});
        rig.start({0, 0, -1});
        QVERIFY(rig.walk({0, 0, 1}, 1).z < 0);
        QVERIFY(rig.walk({0, 0, 1}, 1, "'crouch': true").z > 1);
        rig.walk(Vec3(0), 0.1);
        QVERIFY(rig.run("walk.get")["crouched"].toBool());
        rig.walk({0, 0, 1}, 2);
        QVERIFY(!rig.run("walk.get")["crouched"].toBool());
    }

    void seamsBetweenFlushBoxesCatchNothing()
    {
        LevelRig rig;
        for (int at = 0; at < 20; ++at) {
            rig.addBox(text("floor%1", at), {{at, -1, -3}, {at + 1, 0, 1}});
            rig.addBox(text("skirting%1", at), {{at, 0, 0}, {at + 1, 0.3, 1}});
            rig.addBox(text("wall%1", at), {{at, 0.3, 0}, {at + 1, 3, 1}});
        }
        rig.start({1, 0, -0.36});
        const Vec3 end = rig.walk({1, 0, 1}, 5);
        QVERIFY2(glm::distance(end, Vec3(1 + 22.5 / std::sqrt(2.0), 0, -0.35)) < 1e-3,
                 qPrintable(spelled(end)));
    }

    void nothingTunnelsOutOfARoomOfThinWalls()
    {
        LevelRig rig;
        rig.run("player.set", "'speed': 100, 'jump': 20");
        for (int axis = 0; axis < 3; ++axis) {
            for (const double side : {-4.0, 4.0}) {
                Box wall{Vec3(-4), Vec3(4)};
                wall.max[axis] = (wall.min[axis] = side) + 0.001;
                rig.addBox(text("wall%1%2", axis, side), wall);
            }
        }
        rig.addShape("ramp", "ramp", {{-4, -4, 1}, {0, 1, 4}});
        rig.addShape("cylinder", "pillar", {{1, -4, 1}, {3.5, 0, 3.5}});
        rig.start({0, 0, -2});
        std::mt19937 random(8); // NOLINT(cert-msc*): seeded on purpose
        std::normal_distribution<double> any;
        for (int turn = 0; turn < 500; ++turn) {
            const Vec3 at = rig.walk({any(random), 0, any(random)}, 0.2,
                                     turn % 3 == 0 ? "'jump': true" : "'sprint': true");
            QVERIFY(std::abs(at.x) < 3.651 && std::abs(at.z) < 3.651 && at.y > -4 && at.y < 2.201);
        }
        QCOMPARE(rig.run("walk.get")["falls"].toInt(), 0);
    }

    void aFallOutOfTheLevelEndsAtTheStart()
    {
        LevelRig rig;
        rig.addFloor();
        rig.start({8, 0, 0});
        rig.walk({1, 0, 0}, 0.8);
        QCOMPARE(rig.walk(Vec3(0), 5), Vec3(8, 0, 0));
        rig.run("entity.set", "'entity': 'floor', 'hidden': true");
        rig.walk(Vec3(0), 20);
        QCOMPARE(rig.run("walk.get")["falls"].toInt(), 2);
    }

    void itStartsOnlyOverAFloorAndMarkersAreNotSolid()
    {
        LevelRig rig;
        QVERIFY(rig.errorOf("walk.start", "'at': [0, 0, 0]").contains("no floor"));
        QVERIFY(rig.errorOf("walk.move", "'direction': [1, 0, 0], 'seconds': 1")
                    .contains("walk.start"));
        rig.addFloor();
        rig.addMarker("trigger", {0, 0, 0});
        rig.start({0, 3, -2});
        QVERIFY(glm::distance(rig.walk({0, 0, 1}, 1), Vec3(0, 0, 2.5)) < 1e-6);
    }

    void thePlayerIsSavedAndRefusesImpossibleSizes()
    {
        LevelRig rig;
        const QTemporaryDir folder;
        const QString path = text("'path': '%1'", folder.filePath("a.blockout"));
        const QJsonObject set = rig.run("player.set", "'preset': 'unreal', 'jump': 2");
        QVERIFY(rig.errorOf("player.set", "'radius': 1").contains("at least 2 m"));
        rig.run("file.save", path);
        rig.run("file.new");
        QCOMPARE(rig.run("player.get")["step"].toDouble(), 0.35);
        rig.run("file.open", path);
        QCOMPARE(rig.run("player.get"), set);
        QCOMPARE(set["step"].toDouble(), 0.45);
    }
};

BW_SUITE(TestWalker);

} // namespace bw

#include "TestWalker.moc"
