#include "core/commands/registry/Json.h"
#include "core/level/Solids.h"
#include "tests/level/LevelRig.h"
#include "tests/support/Suite.h"

#include <QFile>
#include <QTemporaryDir>
#include <random>

namespace bw {

class TestMoves : public QObject {
    Q_OBJECT
private slots:
    void theWalkerThePathAndTheArcAgreeOnBothSidesOfAGap()
    {
        // A run of 7.65 m/s stays level for 0.63 s, which is 4.84 m. The body's round foot catches
        // the far edge 0.35 m lower at most, which adds 0.38 m of flight, and its radius.
        for (const double gap : {2.5, 5.0, 5.7}) {
            for (const double turn : {0.0, 30.0}) {
                LevelRig rig;
                rig.allowAll();
                rig.addBox("near", {{-2, -1, -4}, {2, 0, 0}});
                rig.addBox("far", {{-2, -1, gap}, {2, 0, gap + 9}});
                rig.turnAll(turn);
                const Mat3 turned = rotationAbout({0, 1, 0}, turn);
                const bool made = gap < 5.5;
                QCOMPARE(rig.movesBetween(turned * Vec3(0, 0, -2), turned * Vec3(0, 0, gap + 2)),
                         made ? "jump" : "none");
                const QJsonObject leap =
                    rig.run("level.jump", "'from': " + spelled(turned * Vec3(0, 0, -0.3)));
                QCOMPARE(leap["made"].toBool(), made);
                QCOMPARE(leap["run"].toBool(), gap > 3);
                QCOMPARE(leap["margin"].toDouble() > 0, made);
                QVERIFY(std::abs(glm::distance(pointFrom(leap["from"]), pointFrom(leap["to"])) -
                                 gap) < 0.01);
                rig.start(turned * Vec3(0, 0, 0));
                const Vec3 end =
                    rig.walk(turned * Vec3(0, 0, 1), 1, "'jump': true, 'sprint': true");
                QCOMPARE(std::abs(end.y) < 1e-6, made);
            }
        }
    }

    void theMarginOfAJumpIsWhereTheWalkerStopsMakingIt()
    {
        const auto leapOver = [](double gap) {
            LevelRig rig;
            rig.addBox("near", {{-2, -1, -4}, {2, 0, 0}});
            rig.addBox("far", {{-2, -1, gap}, {2, 0.5, gap + 9}});
            const QJsonObject leap = rig.run("level.jump", "'from': [0, 0, -2], 'to': [0, 0, 9]");
            rig.start({0, 0, -0.04});
            return std::pair(leap["margin"].toDouble(),
                             rig.walk({0, 0, 1}, 1, "'jump': true, 'sprint': true").y > 0.4);
        };
        const double widest = 4 + leapOver(4).first;
        QVERIFY(leapOver(widest - 0.01).second);
        QVERIFY(!leapOver(widest + 0.2).second);
    }

    void pointingIntoAGapShowsItsJump()
    {
        LevelRig rig;
        rig.addBox("near", {{-2, -1, -4}, {2, 0, 0}});
        rig.addBox("far", {{-2, -1, 2}, {2, 0, 6}});
        rig.run("view.set", "'eye': [1, 9, 1], 'target': [0, 0, 1]");
        rig.move(rig.pixelOf({0, 0, 1}));
        QVERIFY(rig.run("level.jump")["text"].toString().startsWith("Gap of 2 m: made by"));
    }

    void aLedgeIsJumpedUpToItsHeightAndOnlyWithTheRule()
    {
        for (const double ledge : {0.98, 1.0, 1.02}) {
            LevelRig rig;
            rig.addFloor();
            rig.addBox("ledge", {{-10, 0, 0}, {10, ledge, 10}});
            rig.turnAll(20);
            QCOMPARE(rig.movesBetween({0, 0, -3}, {0, ledge, 3}), "none");
            rig.run("level.rules", "'moves': ['jump']");
            QCOMPARE(rig.movesBetween({0, 0, -3}, {0, ledge, 3}), ledge <= 1 ? "jump" : "none");
        }
    }

    void aDuctIsCrouchedThroughDownToTheCrouchedHeight()
    {
        for (const double height : {1.1, 1.06}) {
            LevelRig rig;
            rig.addFloor();
            rig.addBox("duct", {{-10, height, 0}, {10, 4, 4}});
            QCOMPARE(rig.movesBetween({0, 0, -3}, {0, 0, 7}), "none");
            rig.run("level.rules", "'moves': ['crouch']");
            QCOMPARE(rig.movesBetween({0, 0, -3}, {0, 0, 7}), height > 1.08 ? "crouch" : "none");
            const double seconds = rig.path({0, 0, -3}, {0, 0, 7})["seconds"].toDouble();
            QVERIFY(height < 1.08 || (seconds > 14 / 4.5 && seconds < 16.5 / 4.5));
        }
    }

    void aLadderLeadsUpIfItReachesTheTop()
    {
        for (const double top : {6.0, 7.0, 3.0}) {
            for (const double turn : {0.0, 25.0}) {
                LevelRig rig;
                rig.addFloor();
                rig.addBox("tower", {{-3, 0, 0}, {3, 6, 6}});
                rig.addWithRole("ladder", {{-0.4, 0, -0.05}, {0.4, top, 0}}, "ladder");
                rig.turnAll(turn);
                QCOMPARE(rig.movesBetween({0, 0, -4}, {1, 6, 3}), "none");
                rig.run("level.rules", "'moves': ['climb']");
                QCOMPARE(rig.movesBetween({0, 0, -4}, {1, 6, 3}).remove("drop "),
                         top >= 6 ? "climb" : "none");
            }
        }
    }

    void theLadderShapeIsClimbed()
    {
        LevelRig rig;
        rig.allowAll();
        rig.addFloor();
        rig.addBox("tower", {{-3, 0, 0}, {3, 4, 6}});
        rig.addShape("ladder", "ladder", {{-0.3, 0, -0.1}, {0.3, 4, 0}});
        QVERIFY2(rig.movesBetween({0, 0, -4}, {1, 4, 3}).endsWith("climb"),
                 qPrintable(rig.movesBetween({0, 0, -4}, {1, 4, 3})));
    }

    void aPoolIsSwumAndLeftOverALowBank()
    {
        for (const double level : {-0.3, -1.2}) {
            LevelRig rig;
            rig.addBox("west", {{-8, -5, -3}, {-4, 0, 3}});
            rig.addBox("east", {{4, -5, -3}, {8, 0, 3}});
            rig.addBox("bed", {{-4, -5, -3}, {4, -4, 3}});
            rig.addWithRole("water", {{-4, -4, -3}, {4, level, 3}}, "water");
            QCOMPARE(rig.movesBetween({-6, 0, 0}, {6, 0, 0}), level > -0.8 ? "drop swim" : "none");
        }
    }

    void aHazardKillsAndIsJumped()
    {
        LevelRig rig;
        rig.addFloor();
        rig.addWithRole("lava", {{-11, 0, 0}, {11, 0.1, 2}}, "hazard");
        rig.start({0, 0, -2});
        rig.walk({0, 0, 1}, 0.6);
        QCOMPARE(rig.run("walk.get")["deaths"].toInt(), 1);
        QCOMPARE(rig.movesBetween({0, 0, -3}, {0, 0, 5}), "none");
        rig.run("level.rules", "'moves': ['jump']");
        QCOMPARE(rig.movesBetween({0, 0, -3}, {0, 0, 5}), "jump");
    }

    void eachLinkLeadsUpATowerWhileTheRuleIsOn()
    {
        for (const QString kind : {"teleport", "pad", "lift"}) {
            LevelRig rig;
            rig.addFloor();
            rig.addBox("tower", {{-3, 0, 0}, {3, 6, 6}});
            const QString from = kind == "lift" ? "[0, 0, -0.7]" : "[0, 0, -6]";
            QVERIFY(
                rig.run("link.add", text("'kind': '%1', 'from': %2, 'to': [0, 6, 3]", kind, from))
                    .contains("warnings"));
            QCOMPARE(rig.movesBetween({5, 0, -8}, {1, 6, 4}), "none");
            rig.run("level.rules", "'moves': ['link']");
            QCOMPARE(rig.movesBetween({5, 0, -8}, {1, 6, 4}), kind);
        }
    }

    void aDoorOpensAndALinkWithNoTargetIsReported()
    {
        LevelRig rig;
        rig.addYard();
        rig.addWallWithDoor(1, 2.2);
        rig.addBox("leaf", {{-0.5, 0, 0.1}, {0.5, 2.2, 0.15}});
        rig.allowAll();
        QCOMPARE(rig.movesBetween({0, 0, -3}, {0, 0, 3}), "none");
        rig.run("link.door", "'entities': ['leaf']");
        QCOMPARE(rig.movesBetween({0, 0, -3}, {0, 0, 3}), "door");
        rig.run("link.add", "'kind': 'teleport', 'from': [5, 0, -5], 'to': [5, 0, 5]");
        QCOMPARE(rig.problemKinds(), "");
        rig.run("entity.delete", "'entities': ['destination']");
        QCOMPARE(rig.problemKinds(), "link");
    }

    void linksOutlastAMapFileWhichGetsTheQuakePlayer()
    {
        LevelRig rig;
        const QTemporaryDir folder;
        const QString path = text("'path': '%1'", folder.filePath("links.map"));
        rig.addFloor();
        rig.addBox("tower", {{-3, 0, 0}, {3, 6, 6}});
        rig.run("link.add", "'kind': 'lift', 'from': [0, 0, -0.7], 'to': [0, 6, 3]");
        rig.addBox("island", {{30, 0, 0}, {36, 1, 6}});
        rig.run("link.add", "'kind': 'teleport', 'from': [0, 6, 4], 'to': [33, 1, 3]");
        rig.run("file.export", path);
        rig.run("file.open", path);
        QCOMPARE(rig.run("player.get")["step"].toDouble(), 18.0 / 32);
        rig.run("level.rules", "'moves': ['link']");
        QCOMPARE(rig.path({5, 0, -8}, {34, 1, 4})["moves"].toArray(),
                 (QJsonArray{"lift", "teleport"}));
    }

    void theWalkerTakesEveryPathWithItsMovesOnRandomLevels()
    {
        std::map<QString, int> uses;
        const int levels = qMax(4, qEnvironmentVariableIntValue("BW_RANDOM_LEVELS"));
        for (int seed = 0; seed < levels; ++seed) {
            std::mt19937 random(seed);
            const auto between = [&](double least, double most) {
                return std::uniform_real_distribution(least, most)(random);
            };
            const auto anywhere = [&](double height) {
                return Vec3{between(-8, 8), height, between(-8, 8)};
            };
            LevelRig rig;
            rig.allowAll();
            rig.addFloor();
            for (int at = 0; at < 24; ++at) {
                const Vec3 low = anywhere(at % 6 == 5 ? between(1.1, 1.7) : 0);
                const Vec3 size{between(0.5, 4), between(0.3, 2.6), between(0.5, 4)};
                rig.addShape(std::array{"box", "box", "ramp", "box", "cylinder", "box"}.at(at % 6),
                             text("thing%1", at), {low, low + size});
                if (at % 12 == 3)
                    rig.run("role.set", at == 3 ? "'role': 'ladder'" : "'role': 'hazard'");
                rig.run("transform.rotate",
                        text("'axis': [0, 1, 0], 'angle': %1", at % 3 == 0 ? 90 : between(1, 359)));
            }
            for (int trial = 0; trial < 10; ++trial) {
                const Vec3 from = anywhere(trial % 2 == 0 ? 6 : 0);
                const QString moves = rig.movesBetween(from, anywhere(6));
                QVERIFY2(!moves.startsWith("stuck"),
                         qPrintable(text("seed %1, trial %2: %3", seed, trial, moves)));
                for (const QString& move : moves.split(' '))
                    ++uses[move];
            }
        }
        QVERIFY(uses["jump"] > levels && uses["none"] < 6 * levels);
    }
};
BW_SUITE(TestMoves);

} // namespace bw

#include "TestMoves.moc"
