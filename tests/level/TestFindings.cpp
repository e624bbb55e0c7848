#include "core/commands/registry/Json.h"
#include "core/level/Solids.h"
#include "core/level/graph/Survey.h"
#include "tests/level/LevelRig.h"
#include "tests/support/Suite.h"
#include "viewport/editor/Editor.h"
#include "viewport/walk/Playtest.h"

#include <QTemporaryDir>
#include <random>

namespace bw {

class TestFindings : public QObject {
    Q_OBJECT
private slots:
    void aScriptGetsNoNewKindsUntilItAsks()
    {
        LevelRig rig;
        rig.addFloor();
        rig.addMarker("start", {-8, 0, -8});
        rig.addWalls("cell", {{0, 0, 0}, {4, 3, 4}});
        QCOMPARE(rig.problemKinds(), "");
        rig.run("level.rules", "'checks': ['leak', 'sealed']");
        QCOMPARE(rig.problemKinds(), "leak sealed");
        rig.run("edit.undo");
        QCOMPARE(rig.problemKinds(), "");
    }

    void aHoleLeaksFromThePlayersWidthOnAndOneClickClosesIt()
    {
        for (const double width : {0.66, 0.76, 3.0}) {
            for (const double turn : {0.0, 33.0}) {
                LevelRig rig;
                rig.addYard();
                rig.allowAll();
                rig.run("entity.delete", "'entities': ['floor']");
                rig.addBox("a", {{-10, -0.5, -10}, {10, 0, 0}});
                rig.addBox("b", {{-10, -0.5, width}, {10, 0, 10}});
                rig.addBox("c", {{-10, -0.5, 0}, {0, 0, width}});
                rig.addBox("d", {{width, -0.5, 0}, {10, 0, width}});
                rig.turnAll(turn);
                QCOMPARE(rig.problemKinds(), width > 0.7 ? "leak" : "");
                if (width > 0.7)
                    rig.run("level.fix", "'number': 1");
                QCOMPARE(rig.problemKinds(), "");
            }
        }
    }

    void aParapetLeaksOnlyForAPlayerWhoJumpsIt()
    {
        for (const double height : {0.95, 1.05}) {
            LevelRig rig;
            rig.addFloor();
            rig.addWalls("parapet", {{-5, 0, -5}, {5, height, 5}});
            rig.addMarker("start", Vec3(0));
            rig.run("level.rules", "'checks': ['leak']");
            QCOMPARE(rig.problemKinds(), "");
            rig.run("level.rules", "'moves': ['jump']");
            QCOMPARE(rig.problemKinds(), height < 1 ? "leak" : "");
        }
    }

    void aLeakNamesAStartOnTopOfAWall()
    {
        LevelRig rig;
        rig.addFloor();
        rig.addWalls("yard", {{-8, 0, -8}, {8, 4, 8}});
        rig.addMarker("start", Vec3(0));
        rig.addBox("rampart", {{8, 0, -3}, {30, 4, 3}});
        rig.run("marker.add", "'kind': 'start', 'name': 'sniper', 'at': [12, 4, 0]");
        rig.run("level.rules", "'checks': ['leak']");
        const QJsonArray problems = rig.run("level.check")["problems"].toArray();
        QVERIFY(std::ranges::any_of(problems, [](const QJsonValue& problem) {
            return problem["kind"] == "leak" && problem["text"].toString().contains("sniper");
        }));
    }

    void aPitIsATrapBeyondTheJumpUntilItHasALadder()
    {
        for (const double depth : {0.98, 1.02, 4.0}) {
            LevelRig rig;
            addYardWithPit(rig, depth);
            rig.allowAll();
            QCOMPARE(rig.problemKinds(), depth > 1 ? "trap" : "");
            if (depth > 1)
                rig.run("level.fix", "'number': 1");
            QCOMPARE(rig.problemKinds(), "");
        }
    }

    void withNoStartTheCheckBeginsAboveAPit()
    {
        LevelRig rig;
        addYardWithPit(rig, 3);
        rig.run("entity.delete", "'entities': ['start']");
        rig.allowAll();
        QCOMPARE(pointFrom(rig.run("level.check")["start"]).y, 0.0);
        QCOMPARE(rig.problemKinds(), "trap");
    }

    void aOneWaySpawnIsNoProblem()
    {
        LevelRig rig;
        rig.addYard();
        rig.addBox("perch", {{6, 0, 6}, {10, 2, 10}});
        rig.addMarker("start", {8, 2, 8});
        QCOMPARE(rig.problemKinds(), "unreachable");
        rig.allowAll();
        QCOMPARE(rig.problemKinds(), "");
    }

    void aSealedRoomIsOneRowWithItsMarkersAndARoofIsNone()
    {
        LevelRig rig;
        rig.addYard();
        rig.allowAll();
        rig.addWalls("cell", {{0, 0, 0}, {5, 2.5, 5}});
        rig.addBox("roof", {{-0.25, 2.5, -0.25}, {5.25, 2.75, 5.25}});
        rig.addWalls("parapet", {{0, 2.75, 0}, {5, 3.75, 5}});
        rig.addMarker("trigger", {2, 0, 2});
        rig.addMarker("note", {3, 0, 3});
        QCOMPARE(rig.problemKinds(), "sealed");
        QCOMPARE(rig.run("level.check")["problems"][0]["entities"].toArray(),
                 (QJsonArray{"floor", "trigger", "note"}));
        rig.run("entity.delete", "'entities': ['cell west']");
        QCOMPARE(rig.problemKinds(), "");
    }

    void theOutsideOfAMapIsNoRoom()
    {
        for (const bool openToTheVoid : {false, true}) {
            LevelRig rig;
            const QTemporaryDir folder;
            const QString path = text("'path': '%1'", folder.filePath("a.map"));
            rig.addYard();
            rig.addBox("ceiling", {{-10, 4, -10}, {10, 5, 10}});
            rig.addWalls("attic", {{0, 5, 0}, {5, 8, 5}});
            rig.addBox("roof", {{0, 8, 0}, {openToTheVoid ? 4.5 : 5, 9, 5}});
            rig.run("file.export", path);
            rig.run("file.open", path);
            rig.allowAll();
            QCOMPARE(rig.problemKinds(), openToTheVoid ? "" : "sealed");
        }
    }

    void theShaftUnderALiftIsNoRoom()
    {
        LevelRig rig;
        rig.addYard();
        rig.allowAll();
        rig.addWalls("shaft", {{0, 0, 0}, {3, 5, 3}});
        QCOMPARE(rig.problemKinds(), "sealed");
        rig.run("link.add", "'kind': 'lift', 'from': [1.5, 2.5, 1.5], 'to': [1.5, 5, 1.5]");
        QCOMPARE(rig.problemKinds(), "");
    }

    void aPickupIsReachedInFlight()
    {
        for (const double aside : {0.0, 6.0}) {
            LevelRig rig;
            rig.addYard();
            rig.run("level.rules", "'moves': ['link']");
            rig.addBox("tower", {{6, 0, -2}, {10, 3.9, 2}});
            rig.addWithRole("lava", {{-3, 0, -10}, {6, 0.2, 10}}, "hazard");
            rig.run("link.add", "'kind': 'pad', 'from': [-6, 0, 0], 'to': [8, 3.9, 0]");
            rig.start({-6, 0, 0});
            for (int step = 0; step < 100 && rig.feet().x < 1; ++step)
                rig.walk(Vec3(0), 0.05);
            QVERIFY(rig.feet().x >= 1 && rig.feet().y > 3);
            const Vec3 at = rig.feet() + Vec3(0, 1, aside);
            rig.run("walk.stop");
            rig.run("marker.add",
                    text("'kind': 'note', 'at': %1, 'properties': {'classname': 'item_health'}",
                         spelled(at)));
            QCOMPARE(rig.problemKinds().contains("unreachable"), aside > 0);
        }
    }

    void aRowNamesTheRoomOrTheDoorAndItsRemedyMovesWithThem()
    {
        LevelRig rig;
        rig.allowAll();
        rig.run("space.add", "'name': 'hall', 'min': [0, 0, 0], 'max': [8, 3, 6]");
        rig.run("space.add", "'name': 'vault', 'min': [8.25, 0, 0], 'max': [12, 3, 6]");
        rig.addMarker("start", {2, 0, 2});
        const auto firstRow = [&] {
            return rig.run("level.check")["problems"][0]["text"].toString();
        };
        QVERIFY(firstRow().startsWith("Sealed") && firstRow().contains("vault"));
        rig.run("csg.opening",
                "'from': [8, 0, 2], 'to': [8, 2.2, 2.6], 'normal': [-1, 0, 0], 'name': 'slit'");
        QVERIFY(firstRow().contains("narrow") && firstRow().contains("slit"));
        rig.run("level.fix", "'number': 1");
        QCOMPARE(rig.problemKinds(), "");
        rig.run("csg.opening", "'from': [3, 0, 0], 'to': [4.5, 2.2, 0], 'normal': [0, 0, 1]");
        QCOMPARE(rig.problemKinds(), "leak");
        rig.run("level.fix", "'number': 1");
        rig.run("space.set", "'entity': 'hall', 'min': [0, 0, -2]");
        QCOMPARE(rig.problemKinds(), "");
        rig.run("entity.delete", "'entities': ['slit', 'vault']");
        // From here the player gets onto the walls, which have no opening to close.
        rig.addBox("crate", {{0, 0, 4}, {1, 0.9, 6}});
        rig.addBox("stack", {{1, 0, 5}, {2, 1.6, 6}});
        rig.addBox("pile", {{2, 0, 5}, {3, 2.4, 6}});
        QCOMPARE(rig.problemKinds(), "leak");
        rig.run("level.fix", "'number': 1");
        QCOMPARE(rig.problemKinds(), "");
        rig.run("select.set", "'kind': 'entity', 'items': {'hall': []}");
        rig.run("transform.move", "'by': [20, 0, 9], 'contents': true");
        QCOMPARE(rig.problemKinds(), "");
    }

    void aTeamTakesAsLongOverAGapAsAPath()
    {
        LevelRig rig;
        rig.addBox("near", {{0, -1, -2}, {10, 0, 2}});
        rig.addBox("far", {{11.5, -1, -2}, {20, 0, 2}});
        rig.addMarker("start", {1, 0, 0});
        rig.run("level.rules", "'moves': ['jump']");
        const double seconds = rig.run("level.teams", "'at': [19, 0, 0]")["seconds"].toDouble();
        QVERIFY(std::abs(seconds - rig.path({1, 0, 0}, {19, 0, 0})["seconds"].toDouble()) < 0.2);
    }

    void aCrateIsNoProblemForAPlayerWhoJumps()
    {
        LevelRig rig;
        rig.addYard();
        rig.addBox("crate", {{0, 0, 0}, {3, 0.6, 3}});
        QCOMPARE(rig.problemKinds(), "step");
        rig.run("level.fix", "'number': 1");
        QCOMPARE(rig.problemKinds(), "");
        rig.run("edit.undo");
        rig.run("level.rules", "'moves': ['jump']");
        QCOMPARE(rig.problemKinds(), "");
    }

    void overlapsOnTheOutsideOfARoomAreNotSeen()
    {
        LevelRig rig;
        for (int axis = 0; axis < 3; ++axis) {
            for (const double side : {-4.0, 3.5}) {
                Box wall{Vec3(-4), Vec3(4)};
                wall.max[axis] = (wall.min[axis] = side) + 0.5;
                rig.addBox(text("wall%1%2", axis, side), wall);
            }
        }
        rig.addMarker("start", {0, -3.5, 0});
        QCOMPARE(rig.problemKinds(), "");
        rig.addBox("block", {{1, -3.5, 1}, {2, -1, 2}});
        rig.addBox("twin", {{1, -3.5, 1}, {2, -1, 2}});
        QCOMPARE(rig.problemKinds(), "overlap");
        rig.run("level.fix", "'number': 1");
        QVERIFY(rig.editor().document().scene().find("twin") == nullptr);
    }

    void whatIsAcceptedStaysSoThroughEditsAndFiles()
    {
        LevelRig rig;
        const QTemporaryDir folder;
        const QString path = text("'path': '%1'", folder.filePath("a.blockout"));
        addYardWithPit(rig, 3);
        rig.allowAll();
        rig.run("route.add",
                "'name': 'across', 'start': 'start', 'to': [8, 0, -8], 'least': 1, 'most': 9");
        QVERIFY(rig.errorOf("level.accept", "'number': 2").contains("has 1"));
        rig.run("level.accept", "'number': 1");
        rig.addWalls("cell", {{-8, 0, 4}, {-4, 3, 8}});
        const QJsonObject routes = rig.run("route.list");
        rig.run("file.save", path);
        rig.run("file.new");
        rig.run("file.open", path);
        QCOMPARE(rig.problemKinds(), "sealed");
        QCOMPARE(rig.run("route.list"), routes);
        rig.run("level.reopen", "'number': 1");
        QCOMPARE(rig.problemKinds(), "trap sealed");
    }

    void aTimedRouteFollowsTheLevelAndKeepsToItsRange()
    {
        LevelRig rig;
        rig.addYard();
        rig.run("route.add", "'name': 'rush', 'start': 'start', 'to': [-8, 0, 1], 'most': 2.01");
        QVERIFY(std::abs(rig.run("route.list")["routes"][0]["seconds"].toDouble() - 2) < 0.005);
        QCOMPARE(rig.problemKinds(), "");
        rig.run("route.set", "'route': 'rush', 'most': 1.99");
        QCOMPARE(rig.problemKinds(), "route");
        rig.run("route.set", "'route': 'rush', 'least': 3, 'most': 0");
        QCOMPARE(rig.problemKinds(), "route");
        rig.addBox("wall", {{-10, 0, -4}, {0, 3, -3}});
        QCOMPARE(rig.problemKinds(), "");
        QVERIFY(rig.errorOf("route.set", "'route': 'rush', 'most': 2").contains("Widen"));
        QVERIFY(rig.errorOf("route.add", "'name': 'rush', 'start': 'start', 'end': 'start'")
                    .contains("already"));
    }

    void aStartThatIsAReferenceHasNoTeam()
    {
        LevelRig rig;
        rig.addYard();
        rig.run("marker.add", "'kind': 'start', 'name': 'old', 'at': [8, 0, 8]");
        QCOMPARE(rig.run("level.teams")["teams"].toArray().size(), 2);
        rig.run("entity.set", "'entity': 'old', 'role': 'reference'");
        QCOMPARE(rig.run("level.teams")["teams"].toArray().size(), 1);
    }

    void teamsMeetHalfWay()
    {
        LevelRig rig;
        rig.addBox("floor", {{-20, -1, -2}, {20, 0, 2}});
        rig.run("marker.add", "'kind': 'start', 'at': [-18, 0, 0], 'properties': {'team': 'red'}");
        rig.run("marker.add", "'kind': 'start', 'at': [10, 0, 0], 'properties': {'team': 'blue'}");
        rig.run("marker.add", "'kind': 'start', 'at': [15, 0, 0], 'properties': {'team': 'blue'}");
        const QJsonObject reply = rig.run("level.teams", "'at': [-5, 0, 0]");
        QCOMPARE(reply["first"].toString(), "red");
        QCOMPARE(reply["teams"].toArray().size(), 2);
        QCOMPARE(reply["meetings"].toArray().size(), 1);
        QVERIFY(std::abs(pointFrom(reply["meetings"][0]["at"]).x + 4) < 0.4);
        QVERIFY(std::abs(reply["meetings"][0]["seconds"].toDouble() - 14 / 4.5) < 0.1);
    }

    void eachWayBetweenTheTeamsHasItsMeeting()
    {
        LevelRig rig;
        rig.addBox("floor", {{-20, -1, -3}, {20, 0, 3}});
        rig.addMarker("start", {-18, 0, 0});
        rig.addMarker("start", {18, 0, 0});
        QCOMPARE(rig.run("level.teams")["meetings"].toArray().size(), 1);
        rig.addBox("wall", {{-10, 0, -0.25}, {10, 3, 0.25}});
        QCOMPARE(rig.run("level.teams")["meetings"].toArray().size(), 2);
    }

    void aTeleportIntoTheOtherBaseIsTheFirstMeeting()
    {
        LevelRig rig;
        rig.addBox("floor", {{-30, -1, -2}, {30, 0, 2}});
        rig.run("marker.add", "'kind': 'start', 'at': [-25, 0, 0]");
        rig.run("marker.add", "'kind': 'start', 'at': [25, 0, 0]");
        rig.run("level.rules", "'moves': ['link']");
        rig.run("link.add", "'kind': 'teleport', 'from': [-28, 0, 0], 'to': [27, 0, 0]");
        const QJsonArray meetings = rig.run("level.teams")["meetings"].toArray();
        QCOMPARE(meetings.size(), 2);
        QVERIFY(std::abs(pointFrom(meetings[0]["at"]).x - 27) < 0.5);
        QVERIFY(meetings[0]["seconds"].toDouble() < 1.5);
        QVERIFY(std::abs(pointFrom(meetings[1]["at"]).x) < 0.5);
    }

    void theLongestSightLineCrossesTheLevel()
    {
        LevelRig rig;
        rig.addBox("floor", {{0, -1, 0}, {120, 0, 3}});
        rig.addBox("wall", {{30, 0, 0}, {31, 4, 3}});
        rig.addMarker("start", {1, 0, 1});
        rig.addMarker("start", {100, 0, 1});
        const QJsonArray lines = rig.run("level.sight_lines")["lines"].toArray();
        QVERIFY(std::abs(lines[0]["length"].toDouble() - 88.7) < 0.5);
        QVERIFY(std::abs(lines[1]["length"].toDouble() - 29.8) < 0.5);
    }

    void everyFaultThatIsSeededIntoASoundLevelIsFoundAndNothingElse()
    {
        const QStringList faults{"leak", "trap", "sealed", "narrow", "low", "overlap"};
        const int rounds = qMax(2, qEnvironmentVariableIntValue("BW_RANDOM_LEVELS"));
        QStringList missed;
        for (int seed = 0; seed < rounds * faults.size(); ++seed) {
            std::mt19937 random(seed);
            const auto between = [&](double least, double most) {
                return std::uniform_real_distribution(least, most)(random);
            };
            const QString& fault = faults[seed % faults.size()];
            LevelRig rig;
            rig.allowAll();
            const double hole = between(1, 3);
            addYardWithPit(rig, fault == "trap" ? between(1.1, 5) : between(0.2, 0.95), hole);
            if (fault == "leak")
                rig.run("entity.delete", "'entities': ['pit']");
            const double place = between(-8, 8);
            const double height = fault == "low" ? between(1, 1.06) : between(1.9, 2.6);
            const double width = fault == "narrow" ? between(0.4, 0.68) : between(0.75, 2);
            rig.addWallWithDoor(width, height, place);
            if (fault == "sealed")
                rig.addWalls("cell", {{-8, 0, 3}, {between(-5, -3), 3, between(6, 8)}});
            const Box block{{between(-6, 6), 0, -6}, {7, between(2, 3), -5}};
            rig.addBox("block", block);
            if (fault == "overlap")
                rig.addBox("other", {block.min + Vec3(0.5, 0, 0), block.max + Vec3(1, 0.5, 1)});
            rig.turnAll(between(0, 90));
            // A slit between two cells can pass for a wall.
            if (const QString found = rig.problemKinds();
                found != fault && (found != "sealed" || width > 0.45))
                missed << text("seed %1: %2 for %3", seed, found, fault);
        }
        QVERIFY2(missed.isEmpty(), qPrintable(missed.join("; ")));
    }

    void aStaleCheckIsGivenUp()
    {
        LevelRig rig;
        LevelWatch& watch = rig.editor().playtest().watch;
        rig.addBox("plain", {{0, -1, 0}, {1000, 0, 1000}});
        rig.run("level.show", "'what': 'problems'");
        QTest::qWait(80);
        rig.run("edit.undo");
        QTRY_VERIFY(watch.upToDate());
        QCOMPARE(watch.abandoned(), 1);
    }

private:
    /// The pit is a square whose corner is at (3, 3).
    static void addYardWithPit(LevelRig& rig, double depth, double width = 4)
    {
        const double end = 3 + width;
        rig.addBox("a", {{-10, -6, -10}, {10, 0, 3}});
        rig.addBox("b", {{-10, -6, end}, {10, 0, 10}});
        rig.addBox("c", {{-10, -6, 3}, {3, 0, end}});
        rig.addBox("d", {{end, -6, 3}, {10, 0, end}});
        rig.addBox("pit", {{3, -6, 3}, {end, -depth, end}});
        rig.addWalls("yard", {{-10, 0, -10}, {10, 4, 10}});
        rig.addMarker("start", {-8, 0, -8});
    }
};
BW_SUITE(TestFindings);

} // namespace bw

#include "TestFindings.moc"
