#include "core/shapes/ShapeRecipe.h"
#include "tests/edits/ShapeProbe.h"
#include "tests/support/Suite.h"

#include <numbers>

namespace bw {
namespace {

QJsonArray profileOf(const std::vector<Vec2>& points)
{
    return pointsToJson(points);
}

QJsonObject latheOf(const std::vector<Vec2>& profile, QJsonObject more = {})
{
    more.insert("shape", "lathe");
    more.insert("name", "it");
    more.insert("profile", profileOf(profile));
    return more;
}

/// Pappus's rule for a polygon that is turned in straight steps.
double turnedVolume(double area, double centroid, int sides, double degrees = 360)
{
    return area * centroid * sides * std::sin(glm::radians(degrees) / sides);
}

QJsonArray squareProfile()
{
    return profileOf({{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}});
}

} // namespace

class TestProfileShapes : public QObject {
    Q_OBJECT
private slots:
    void volumesMatchTheirFormulas_data()
    {
        QTest::addColumn<QJsonObject>("arguments");
        QTest::addColumn<double>("volume");
        QTest::newRow("a side is capped") << latheOf({{2, 1}, {2, 4}}) << turnedVolume(6, 1, 16);
        QTest::newRow("a cone, drawn downward")
            << latheOf({{0, 2}, {3, 0}}, {{"sides", 7}}) << turnedVolume(3, 1, 7);
        QTest::newRow("a ring") << latheOf({{1, 0}, {2, 0}, {2, 1}, {1, 1}})
                                << turnedVolume(1, 1.5, 16);
        QTest::newRow("a ring that returns")
            << latheOf({{1, 0}, {4, 1}, {1, 2}, {1, 0}}, {{"angle", 100}, {"sides", 5}})
            << turnedVolume(3, 2, 5, 100);
        QTest::newRow("three quarters of a column")
            << latheOf({{0, 0}, {1, 0}, {1, 2}, {0, 2}}, {{"angle", 270}})
            << turnedVolume(2, 0.5, 16, 270);
        QTest::newRow("a pipe that bends three ways")
            << onPath("sweep", {{0, 0, 0}, {0, 4, 0}, {3, 4, 4}, {3, 8, 7}},
                      {{"profile", squareProfile()}})
            << 4 + 5 + 5.0;
        QTest::newRow("a closed frame")
            << onPath("sweep", {{0, 0, 0}, {8, 0, 0}, {8, 6, 0}, {0, 0, 0}},
                      {{"profile", squareProfile()}})
            << 8 + 6 + 10.0;
        QTest::newRow("an upright road")
            << onPath("sweep", {{0, 0, 0}, {6, 2, 0}, {6, 3, 8}},
                      {{"profile", squareProfile()}, {"upright", true}})
            << 6 + 8.0;
        // Its middle lies 1.5 m inside a right turn, which takes that from each leg.
        QTest::newRow("a kerb on the right")
            << onPath("sweep", {{0, 0, 0}, {6, 0, 0}, {6, 0, 8}},
                      {{"profile", profileOf({{1, 0}, {2, 0}, {2, 1}, {1, 1}})}})
            << 6 + 8 - 3.0;
    }

    void volumesMatchTheirFormulas()
    {
        QFETCH(QJsonObject, arguments);
        QFETCH(double, volume);
        EditRig rig;
        rig.run("shape.add", arguments);
        const ShapeRecipe made = *rig.entity("it").shape();
        rig.reopen();
        QCOMPARE(rig.volume("it"), volume);
        QCOMPARE(faultInSolid(rig.entity("it").mesh), "");
        QVERIFY(*rig.entity("it").shape() == made);

        QJsonObject again = rig.run("shape.get", {{"entity", "it"}});
        again.insert("name", "again");
        rig.run("shape.add", again);
        QCOMPARE(rig.volume("again"), volume);
    }

    void aCurvedSweepThroughPointsOfACircleIsPartOfATorus()
    {
        EditRig rig;
        rig.run("shape.add", onPath("sweep", {{5, 0, 0}, {3, 4, 0}, {0, 5, 0}, {-5, 0, 0}},
                                    {{"profile", squareProfile()}, {"curved", true}}));
        QVERIFY(std::abs(rig.volume("it") / (std::numbers::pi * 5) - 1) < 0.002);
        QVERIFY(std::abs(rig.bounds("it").min.y) < 1e-9);
    }

    void aLatheKeepsItsAxisAndItsProfileInMetres()
    {
        EditRig rig;
        rig.add("lathe", "it", {{4, 1, 4}, {6, 7, 6}});
        QCOMPARE(rig.entity("it").shape()->profile.back(), Vec2(1, 6));
        rig.run("shape.set", {{"entity", "it"}, {"profile", profileOf({{3, 0}, {1, 2}})}});
        QVERIFY(rig.bounds("it") == (Box{{2, 1, 2}, {8, 3, 8}}));
        rig.run("shape.set", {{"entity", "it"}, {"angle", 90}, {"height", 4}});
        QVERIFY(rig.bounds("it") == (Box{{5, 1, 2}, {8, 5, 5}}));
        QCOMPARE(rig.entity("it").shape()->profile.back(), Vec2(1, 4));
    }

    void whatMakesNoSolidIsRefusedWithTheCause()
    {
        EditRig rig;
        const auto lathe = [&](const std::vector<Vec2>& profile) {
            return rig.refusal("shape.add", latheOf(profile));
        };
        QVERIFY(lathe({{1, 0}, {-1, 1}}).contains("beyond the axis"));
        QVERIFY(lathe({{0, 0}, {0, 1}}).contains("no area"));
        QVERIFY(lathe({{1, 0}}).contains("from 2 to"));
        QVERIFY(lathe({{1, 0}, {0, 1}, {1, 2}}).contains("pinches"));
        const auto sweep = [&](const std::vector<Vec3>& path, const QJsonArray& profile) {
            return rig.refusal("shape.add", onPath("sweep", path, {{"profile", profile}}));
        };
        QVERIFY(sweep({Vec3(0), Vec3(1)}, profileOf({{0, 0}, {1, 1}, {1, 0}, {0, 1}}))
                    .contains("crosses"));
        QVERIFY(sweep({Vec3(0), {5, 0, 0}, {5, 0.9, 0}, {0, 0.9, 0}}, squareProfile())
                    .contains("too large"));
        QVERIFY(sweep({Vec3(0), {9, 0, 0}, {9, 5, 0}, {4, 5, 0}, {4, -5, 0}}, squareProfile())
                    .contains("into itself"));
        QVERIFY(rig.refusal("shape.add",
                            onPath("wall", {Vec3(0), Vec3(1)}, {{"profile", squareProfile()}}))
                    .contains("has no \"profile\""));
    }

    void copiesAreSpacedAlongAPathAndTurnWithIt()
    {
        EditRig rig;
        rig.add("box", "plank", {{20, 5, 20}, {21, 5.5, 20.2}});
        rig.run("shape.add", onPath("wall", {{0, 0, 0}, {4, 0, 0}, {4, 0, 5}}));
        rig.select({"plank", "it"});
        QCOMPARE(rig.run("entity.repeat_along", {{"spacing", 3}})["names"].toArray().size(), 4);
        QVERIFY(glm::distance(rig.bounds("plank").min, {-0.5, 0, -0.1}) < 1e-9);
        QVERIFY(glm::distance(rig.bounds("plank.001").min, {2.5, 0, -0.1}) < 1e-9);
        QVERIFY(glm::distance(rig.bounds("plank.003").min, {3.9, 0, 4.5}) < 1e-9);
        rig.run("shape.set", {{"entity", "plank"}, {"height", 2}});
        QCOMPARE(rig.volume("plank.003"), 0.4);

        rig.select({"it"});
        QVERIFY(rig.refusal("entity.repeat_along").contains("Only the path"));
        rig.select({"plank"});
        QVERIFY(rig.refusal("entity.repeat_along").contains("no path"));
    }

    void aCurvedLatheTurnsAParabola()
    {
        EditRig rig;
        rig.run("shape.add", {{"shape", "lathe"},
                              {"name", "it"},
                              {"sides", 4},
                              {"curved", true},
                              {"profile", profileOf({{1, 0}, {3, 3}, {1, 6}})}});
        // Six frustums with square ends, whose half diagonals lie on the parabola.
        const auto radiusAt = [](int y) { return 1 + y * (6 - y) / 9.0; };
        double volume = 0;
        for (int y = 0; y < 6; ++y)
            volume +=
                2.0 / 3 *
                (radiusAt(y) * (radiusAt(y) + radiusAt(y + 1)) + radiusAt(y + 1) * radiusAt(y + 1));
        QVERIFY(std::abs(rig.volume("it") - volume) < 1e-6);
    }

    void aGroupIsRepeatedRoundARing()
    {
        EditRig rig;
        rig.add("box", "foot", {Vec3(0), Vec3(1)});
        rig.add("box", "head", {{0, 1, 0}, {1, 3, 1}});
        rig.select({"foot", "head"});
        rig.run("entity.group");
        const std::vector<Vec3> ring{{9, 0, 0}, {0, 0, 9}, {-9, 0, 0}, {0, 0, -9}, {9, 0, 0}};
        rig.run("entity.repeat_along",
                {{"points", pointsToJson(ring)}, {"curved", true}, {"count", 8}});
        QCOMPARE(rig.document.scene().entityCount(), 24U);
        const Box head = rig.bounds("head.001");
        QVERIFY(glm::distance(head.centre(), {std::sqrt(40.5), 2, std::sqrt(40.5)}) < 1e-6);
        QCOMPARE(head.size().x, std::numbers::sqrt2);
    }
};

BW_SUITE(TestProfileShapes);

} // namespace bw

#include "TestProfileShapes.moc"
