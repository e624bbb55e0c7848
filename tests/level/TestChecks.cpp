#include "core/level/check/Check.h"
#include "core/level/check/SightLines.h"
#include "core/math/Rounding.h"
#include "tests/level/LevelRig.h"
#include "tests/support/Suite.h"
#include "viewport/panes/Panes.h"
#include "viewport/walk/Playtest.h"

#include <QJsonDocument>
#include <random>

namespace bw {

class TestChecks : public QObject {
    Q_OBJECT
private slots:
    void aSoundBuildingHasNoProblems()
    {
        for (const double turn : {0.0, 31.0}) {
            LevelRig rig;
            addBuilding(rig, 4.5);
            rig.turnAll(turn);
            QCOMPARE(rig.errorOf("level.check", "'strict': true"), "");
        }
    }

    void aStairwellThatIsTooShortIsLow()
    {
        LevelRig rig;
        addBuilding(rig, 6.5);
        QCOMPARE(rig.problemKinds(), "low unreachable");
    }

    void aPathHasTheLengthThatGeometryGives()
    {
        LevelRig rig;
        rig.addFloor();
        const QJsonObject open = rig.path({-9, 0, -8}, {9, 0, 7});
        QVERIFY(std::abs(open["length"].toDouble() - std::hypot(18, 15)) < 0.01);
        QCOMPARE(open["seconds"].toDouble(), open["length"].toDouble() / 4.5);
        rig.addBox("wall", {{-10, 0, 0}, {4, 3, 0.1}});
        const double round = rig.path({0, 0, -3}, {0, 0, 3})["length"].toDouble();
        QVERIFY2(round > 10 && round < 11.2, qPrintable(QString::number(round)));
    }

    void aPointNearAWallStaysOnItsOwnSide()
    {
        LevelRig rig;
        rig.addFloor();
        rig.addBox("wall", {{-10, 0, 9.3}, {10, 3, 9.35}});
        rig.addBox("crate", {{0, 0, 0}, {0.6, 0.6, 0.6}});
        QVERIFY(rig.path({0, 0, -3}, {0, 0, 9.25})["reachable"].toBool());
        QVERIFY(!rig.path({0, 0, -3}, {0, 0, 9.4})["reachable"].toBool());
        QVERIFY(!rig.path({0, 0, -3}, {0.3, 0.6, 0.3})["reachable"].toBool());
    }

    void aDropLeadsOneWayAndATightCorridorRoundItsCorner()
    {
        LevelRig rig;
        rig.addFloor();
        rig.addBox("a", {{-10, 0, 0}, {0, 3, 2.75}});
        rig.addBox("b", {{0.75, 0, 0}, {10, 3, 2}});
        rig.addBox("c", {{-10, 0, 2.75}, {5, 3, 4}});
        QVERIFY(rig.follows(rig.path({0, 0, -5}, {0, 0, 8})["points"].toArray()));
        QVERIFY(rig.follows(rig.path({-5, 3, 1}, {0, 0, -5})["points"].toArray()));
        QVERIFY(!rig.path({0, 0, -5}, {-5, 3, 1})["reachable"].toBool());
    }

    void aTightStairWithALandingLeadsUpAtAnyAngle()
    {
        for (const double width : {0.72, 0.9, 1.0, 1.1}) {
            for (const double turn : {0.0, 10.0, 45.0, 77.0}) {
                LevelRig rig;
                rig.addBox("floor", {{-3, -1, -3}, {6, 0, 6}});
                rig.addShape("stairs", "stairs", {{0, 0, 0}, {width, 1.5, 2.5}}, "'steps': 8");
                rig.addBox("landing", {{0, 0, 2.5}, {3, 1.5, 2.5 + width}});
                rig.addBox("upper", {{3, 0, 1}, {6, 1.5, 6}});
                rig.addBox("inner", {{width, 0, 0}, {3, 5, 2.5}});
                rig.addBox("side", {{-1, 0, 0}, {0, 5, 2.5 + width}});
                rig.addBox("back", {{-1, 0, 2.5 + width}, {3, 5, 5}});
                rig.turnAll(turn);
                const Mat3 turned = rotationAbout({0, 1, 0}, turn);
                const QJsonObject path =
                    rig.path(turned * Vec3(2, 0, -2), turned * Vec3(5, 1.5, 5));
                QVERIFY2(path["reachable"].toBool() && rig.follows(path["points"].toArray()),
                         qPrintable(text("%1 m at %2", width, turn)));
                QCOMPARE(rig.problemKinds(), "");
            }
        }
    }

    void aNarrowDoorIsAProblemBesideAWideOneButAGapIsNot()
    {
        LevelRig rig;
        rig.addBox("floor", {{-14, -1, -10}, {10, 0, 10}});
        rig.addWallWithDoor(0.6, 2.1);
        QCOMPARE(rig.problemKinds(), "narrow");
        rig.run("entity.set", "'entity': 'lintel', 'hidden': true");
        QCOMPARE(rig.problemKinds(), "");
    }

    void flushFacesFlickerOnlyWhereTheyOverlapInSight()
    {
        LevelRig rig;
        rig.addFloor();
        rig.addBox("a", {{0, 0, 0}, {2, 1, 2}});
        rig.addBox("beside", {{-2, 0, 0}, {0, 1, 2}});
        rig.addBox("taller", {{-3, 0, 1}, {-1, 2, 3}});
        QCOMPARE(rig.problemKinds(), "");
        rig.addBox("b", {{1, 0, 1}, {3, 1, 3}});
        const QJsonArray problems = rig.run("level.check")["problems"].toArray();
        QCOMPARE(problems.size(), 1);
        QCOMPARE(problems[0]["entities"].toArray(), (QJsonArray{"a", "b"}));
        QVERIFY(std::abs(problems[0]["measure"].toDouble() - 1) < 0.01);
        rig.run("level.frame", "'number': 1");
        QVERIFY(glm::distance(rig.editor().panes().activeView().camera.target, Vec3(1.5, 1, 1.5)) <
                0.7);
        rig.addBox("lid", {{0.5, 0.5, 0.5}, {2.5, 1.5, 2.5}});
        QCOMPARE(rig.problemKinds(), "");
    }

    void coverHidesFromACrouchedPlayerOnly()
    {
        LevelRig rig;
        rig.addFloor();
        rig.addBox("cover", {{-10, 0, 0}, {10, 1.3, 0.5}});
        QCOMPARE(rig.run("level.sight", "'from': [0, 0, -1], 'to': [0, 1.5, 5]"),
                 (QJsonObject{{"standing", true}, {"crouched", false}}));
        const SightField field =
            sightFieldFrom(*(*rig.editor().playtest().watch.now())->survey, {0, 0, -1}, Progress());
        QVERIFY(field.places.size() > 1000);
        for (const auto& place : field.places)
            QCOMPARE(place.seen.crouched, place.floor.z < 0 || place.floor.y > 1);
    }

    void theWalkerFollowsEveryPathOnRandomLevels()
    {
        int found = 0;
        const int levels = qMax(4, qEnvironmentVariableIntValue("BW_RANDOM_LEVELS"));
        for (int seed = 0; seed < levels; ++seed) {
            std::mt19937 random(seed);
            LevelRig rig;
            addClutter(rig, random);
            for (int trial = 0; trial < 12; ++trial) {
                const QJsonObject path = rig.path(anyPoint(random, 6), anyPoint(random, 6));
                if (!path["reachable"].toBool())
                    continue;
                ++found;
                QVERIFY2(
                    rig.follows(path["points"].toArray()),
                    qPrintable(text("seed %1, trial %2, stopped at %3 on %4", seed, trial,
                                    spelled(rig.feet()),
                                    QString(QJsonDocument(path).toJson(QJsonDocument::Compact)))));
            }
        }
        QVERIFY(found > 6 * levels);
    }

    void anUpdateEqualsAFullSurvey()
    {
        std::mt19937 random(3); // NOLINT(cert-msc*): seeded on purpose
        LevelRig rig;
        addClutter(rig, random);
        rig.allowAll();
        LevelWatch& watch = rig.editor().playtest().watch;
        QVERIFY(watch.now());
        for (int edit = 0; edit < 6; ++edit) {
            rig.run("select.set", text("'kind': 'entity', 'items': {'thing%1': []}", edit));
            rig.run(edit == 5 ? "entity.hide" : "transform.move",
                    edit == 5 ? "" : "'by': [0.7, 0, 0.4]");
            const LevelWatch::Report updated = *watch.now();
            Progress progress;
            const auto full = *Survey::of(rig.editor().document().sharedIndex(), nullptr, progress);
            QVERIFY(updated->survey->tilesBuilt() < full->tilesBuilt());
            QCOMPARE(updated->survey->reached(), full->reached());
            const auto wordsOf = [](const Findings& found) {
                QStringList words;
                for (const Problem& problem : found.problems)
                    words << problem.text;
                return words;
            };
            QCOMPARE(wordsOf(*updated->findings), wordsOf(checkLevel(*full, nullptr, progress)));
        }
    }

    void aLevelBeyondTheLimitIsRefusedAndAFarOneIsNot()
    {
        LevelRig rig;
        rig.addFloor();
        rig.addWallWithDoor(0.72, 2);
        rig.run("select.all");
        rig.run("transform.move", "'by': [50000, 3000, -70000]");
        QVERIFY(rig.path({50000, 3000, -70005}, {50003, 3000, -69995})["reachable"].toBool());
        rig.addBox("world", {{49000, 2990, -71000}, {51000, 2991, -69000}});
        QVERIFY(rig.errorOf("level.check").contains("hectares"));
        rig.run("edit.undo");
        rig.addBox("stray", {{-5e7, 0, 1e6}, {-5e7 + 4, 3, 1e6 + 0.5}});
        QVERIFY(rig.errorOf("level.check").contains("32.1 km across"));
    }

private:
    /// Two storeys with doors, a window, furniture and stairs. The upper floor is open from `well`.
    static void addBuilding(LevelRig& rig, double well)
    {
        rig.addFloor();
        rig.addWallWithDoor(0.8, 2, -2);
        rig.addShape("stairs", "stairs", {{8.75, 0, 4}, {10, 3.25, 8.5}}, "'steps': 18");
        rig.addBox("deck", {{-10, 3, 0}, {8.75, 3.25, 10}});
        rig.addBox("over", {{8.75, 3, 0}, {10, 3.25, well}});
        rig.addBox("landing", {{8.75, 3, 8.5}, {10, 3.25, 10}});
        rig.addBox("rail", {{-10, 3.25, 0}, {10, 4.25, 0.1}});
        rig.addBox("sill", {{-10, 0, 6}, {-4, 0.75, 6.25}});
        rig.addBox("head", {{-10, 2, 6}, {-4, 3, 6.25}});
        rig.addBox("table", {{0, 0, 3}, {2, 0.75, 4}});
        rig.addBox("crate", {{3, 0, -5}, {4.25, 0.5, -3.75}});
        rig.addBox("cover", {{-6, 0, -6}, {-2, 1, -3}});
        rig.addShape("cylinder", "pillar", {{4, 0, 0.75}, {4.5, 3, 1.25}});
        rig.addShape("ramp", "ramp", {{6, 0, -9}, {8, 1, -5}});
        rig.addMarker("start", {0, 0, -8});
        rig.addMarker("trigger", {-5, 3.25, 5});
        rig.addMarker("light", {0, 9, 0});
    }

    static Vec3 anyPoint(std::mt19937& random, double height)
    {
        std::uniform_real_distribution across(-9.0, 9.0);
        return {across(random), height, across(random)};
    }

    static void addClutter(LevelRig& rig, std::mt19937& random)
    {
        const auto between = [&](double least, double most) {
            return std::uniform_real_distribution(least, most)(random);
        };
        rig.addFloor();
        for (int at = 0; at < 30; ++at) {
            const Vec3 low = anyPoint(random, at % 7 == 6 ? between(1.5, 2.4) : 0);
            const Vec3 size{between(0.2, 4), at % 2 == 0 ? between(0.1, 0.7) : between(0.5, 3),
                            between(0.2, 4)};
            rig.addShape(std::array{"box", "ramp", "box", "stairs", "cylinder"}.at(at % 5),
                         text("thing%1", at), {low, low + size});
            rig.run("transform.rotate",
                    text("'axis': [0, 1, 0], 'angle': %1", at % 3 == 0 ? 90 : between(1, 359)));
        }
    }
};

BW_SUITE(TestChecks);

} // namespace bw

#include "TestChecks.moc"
