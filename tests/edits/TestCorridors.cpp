#include "core/shapes/ReviseShape.h"
#include "tests/edits/ShapeProbe.h"
#include "tests/support/Suite.h"

#include <numbers>
#include <random>

namespace bw {

/// The random test at the end also tries the other shapes whose paths rise.
class TestCorridors : public QObject {
    Q_OBJECT
private slots:
    void aCorridorHoldsItsPlanTimesItsHeightAndKeepsItsPath()
    {
        const std::vector<Vec3> path{{0.1, 1, 0}, {6.1, 1, 0}, {6.1, 3.3, 8}, {9.1, 2, 12}};
        EditRig rig;
        rig.run("shape.add", onPath("corridor", path));
        QCOMPARE(rig.volume("it"), (6 + 8 + 5) * 2 * 3.0);
        QCOMPARE(faultInSolid(rig.entity("it").mesh), "");
        QCOMPARE(rig.bounds("it").min, Vec3(0.1, 1, -1));

        rig.run("shape.set", {{"entity", "it"}, {"width", 1.5}, {"height", 2.2}});
        rig.reopen();
        QCOMPARE(rig.volume("it"), 19 * 1.5 * 2.2);
        QVERIFY(rig.entity("it").shape()->path == path);
        QVERIFY(rig.entity("it").shape()->box == rig.bounds("it"));
    }

    void aFenceIsLaidOverAHillAndNotOnABridge()
    {
        EditRig rig;
        rig.add("box", "ground", {{-20, -1, -20}, {20, 0, 20}});
        rig.add("box", "bridge", {{10, 6, -5}, {14, 7, 5}});
        rig.run("shape.add",
                {{"shape", "roof"}, {"min", QJsonArray{-4, 0, -9}}, {"max", QJsonArray{4, 2, 9}}});
        rig.run("shape.add", onPath("railing", {{-16, 1, 0}, {16, 1, 0}}));
        const std::vector<Vec3> expected{{-16, 0, 0}, {-4, 0, 0}, {0, 2, 0}, {4, 0, 0}, {16, 0, 0}};
        for (int again = 0; again < 2; ++again) {
            rig.run("shape.drape");
            const std::vector<Vec3> path = rig.entity("it").shape()->path;
            QCOMPARE(path.size(), expected.size());
            for (std::size_t at = 0; at < path.size(); ++at)
                QVERIFY(glm::distance(path[at], expected[at]) < 1e-6);
        }
        QVERIFY(
            rig.refusal("shape.drape", {{"entities", QJsonArray{"ground"}}}).contains("no path"));
    }

    void stairsHaveEvenStepsAndFullHeadroom()
    {
        for (const double rise : {1.7, -1.7}) {
            EditRig rig;
            rig.run("shape.add", onPath("corridor", {{0, 0, 0}, {3, rise, 0}, {3, rise, 5}},
                                        {{"stairs", true}, {"width", 1}, {"height", 2}}));
            const Mesh& mesh = rig.entity("it").mesh;
            QCOMPARE(faultInSolid(mesh), "");
            // The landing takes the last half metre, which leaves ten treads of 0.25.
            for (int tread = 0; tread < 10; ++tread)
                for (const double past : {0.126, 0.374}) {
                    const auto heights = heightsThrough(mesh, tread * 0.25 + past, 0.0123);
                    QCOMPARE(heights.size(), 2U);
                    QCOMPARE(heights[0], rise * (tread + 1) / 10);
                    QVERIFY(heights[1] - heights[0] > 2 - 1e-9 && heights[1] - heights[0] < 2.171);
                }
        }
    }

    void aCurvePassesThroughItsPointsAndEndsSquare()
    {
        EditRig rig;
        rig.run("shape.add",
                onPath("corridor", {{0, 0, 0}, {10, 1, 0}, {10, 2, 10}}, {{"curved", true}}));
        const Mesh& mesh = rig.entity("it").mesh;
        for (const Vec3& corner : {Vec3(0, 0, -1), Vec3(0, 3, 1), Vec3(9, 2, 10), Vec3(11, 5, 10)})
            QVERIFY(std::ranges::any_of(mesh.data().positions, [&](const Vec3& position) {
                return glm::distance(position, corner) < 0.01;
            }));
        QVERIFY(std::abs(heightsThrough(mesh, 10.001, 0.002).at(0) - 1) < 1e-9);
    }

    void pointsOfACircleMakeARing()
    {
        EditRig rig;
        rig.run("shape.add",
                onPath("corridor", {{9, 0, 0}, {0, 0, 9}, {-9, 0, 0}, {0, 0, -9}, {9, 0, 0}},
                       {{"curved", true}}));
        QVERIFY(std::abs(rig.volume("it") / (2 * std::numbers::pi * 9 * 2 * 3) - 1) < 0.002);
        QCOMPARE(faultInSolid(rig.entity("it").mesh), "");
    }

    void itMayPassOverItselfButNotThroughItself()
    {
        const auto loop = [](double rise) {
            return onPath("corridor",
                          {{0, 0, 0}, {12, 0, 0}, {12, 0, 8}, {6, rise, 8}, {6, rise, -6}});
        };
        EditRig rig;
        QVERIFY(rig.refusal("shape.add", loop(0)).contains("into itself after points 1 and 4"));
        QVERIFY(rig.refusal("shape.add", loop(2.9)).contains("into itself"));
        const auto refusal = [&](const std::vector<Vec3>& path) {
            return rig.refusal("shape.add", onPath("corridor", path));
        };
        QVERIFY(refusal({{0, 0, 0}, {0, 3, 0}}).contains("straight above"));
        QVERIFY(refusal({{0, 0, 0}, {5, 0, 0}, {1, 0, 0}}).contains("doubles back"));
        QVERIFY(refusal({{0, 0, 0}, {5, 0, 0}, {5, 0, 1}, {0, 0, 1}}).contains("too wide"));
        QVERIFY(refusal({{0, 0, 0}}).contains("from 2 to"));
        rig.run("shape.add", loop(3.1));
        QCOMPARE(rig.volume("it"), (12 + 8 + 6 + 14) * 6.0);
    }

    void onePointIsReplacedInThreeDimensions()
    {
        const auto made = reviseShape({.kind = "corridor"}, {.path = {{{0, 0, 0}, {4, 0, 0}}}});
        const auto moved = withPathPoint(made->recipe, 1, {3, 2, 4});
        QCOMPARE(volumeOf(moved->mesh), 5 * 6.0);
        QCOMPARE(moved->recipe.box.max.y, 5.0);
        QVERIFY(!withPathPoint(made->recipe, 2, Vec3(1)));
    }

    void aBoxStretchesThePathAndKeepsTheWidth()
    {
        EditRig rig;
        rig.add("corridor", "it", {{0, 1, 0}, {8, 5, 6}});
        QVERIFY(rig.bounds("it") == (Box{{0, 1, 0}, {8, 5, 6}}));
        QCOMPARE(rig.volume("it"), (5 + 7) * 2 * 4.0);
    }

    void anyPathGivesASoundSolidOrARefusal()
    {
        std::mt19937 random(3);
        const auto upTo = [&](unsigned most) { return static_cast<double>(random() % most); };
        for (const ShapeKind& kind : shapeKinds()) {
            int built = 0;
            for (int round = 0; round < 400 && kind.rises; ++round) {
                ShapeRequest request{.path = std::vector<Vec3>(2 + random() % 4)};
                for (Vec3& point : *request.path)
                    point = {upTo(24), upTo(2) * upTo(12) / 2, upTo(24)};
                for (const ShapeParameter& parameter : kind.parameters)
                    if (parameter.type == ParameterType::Switch)
                        request.values[parameter.name] = upTo(3) == 0 ? 1 : 0;
                const auto shape = reviseShape({.kind = kind.name}, request);
                const QString fault = shape ? faultInSolid(shape->mesh) : QString();
                QVERIFY2(fault.isEmpty(),
                         qPrintable(QString("%1 %2: %3").arg(kind.name).arg(round).arg(fault)));
                built += shape ? 1 : 0;
            }
            QVERIFY2(built > 150 || !kind.rises, kind.name);
        }
    }
};

BW_SUITE(TestCorridors);

} // namespace bw

#include "TestCorridors.moc"
