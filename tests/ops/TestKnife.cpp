#include "core/math/Rounding.h"
#include "tests/ops/Workbench.h"

namespace bw {

class TestKnife : public QObject {
    Q_OBJECT
private slots:
    void anOutlineBecomesAFaceThatCanBePulled()
    {
        Workbench bench(cubeOfTwo());
        bench.run("mesh.knife", {{"points", pointList({{-0.5, 1, -0.5},
                                                       {0.5, 1, -0.5},
                                                       {0.5, 1, 0},
                                                       {0, 1, 0},
                                                       {0, 1, 0.5},
                                                       {-0.5, 1, 0.5}})},
                                 {"closed", true}});
        BW_COMPARE_NEAR(bench.selectedArea(), 0.75);
        QCOMPARE(bench.mesh().faceCount(), 8U);
        bench.run("mesh.push_pull", {{"distance", -1}});
        BW_COMPARE_NEAR(bench.volume(), 7.25);
        QCOMPARE(bench.flaws(), "");
    }

    void anOutlinePushedThroughAWallLeavesAnOpening()
    {
        for (const double sill : {-1.0, -0.5})
            for (const double push : {-0.25, -3.0}) {
                Workbench bench(cubeOfTwo(), affine(Mat3(-2, 0, 0, 0, 1, 0, 0, 0, 0.125), Vec3(0)));
                const double z = 0.125;
                bench.run(
                    "mesh.knife",
                    {{"points", pointList({{0, sill, z}, {1, sill, z}, {1, 0.5, z}, {0, 0.5, z}})},
                     {"closed", true}});
                bench.run("mesh.push_pull", {{"distance", push}});
                BW_COMPARE_NEAR(bench.volume(), 2 - 0.25 * (0.5 - sill));
                QCOMPARE(bench.selected(), sill == -1 ? 3U : 4U);
                QCOMPARE(bench.flaws(), "");
            }
    }

    void anOutlineMayStandOnAnEdgeOrTouchIt()
    {
        for (const double lift : {0.0, 0.5}) {
            Workbench bench(cubeOfTwo());
            bench.run(
                "mesh.knife",
                {{"points",
                  pointList({{-0.5, -1, 1}, {0.5, lift - 1, 1}, {0.5, lift, 1}, {-0.5, 0, 1}})},
                 {"closed", true}});
            BW_COMPARE_NEAR(bench.selectedArea(), 1);
            BW_COMPARE_NEAR(bench.area(), 24);
            QCOMPARE(bench.flaws(), "");
        }
    }

    void anOutlineTakesTheFacesThatItSurrounds()
    {
        Workbench bench(floorGrid(5, 5));
        bench.run(
            "mesh.knife",
            {{"points", pointList({{2.5, 0, 0.5}, {4.5, 0, 2.5}, {2.5, 0, 4.5}, {0.5, 0, 2.5}})},
             {"closed", true}});
        BW_COMPARE_NEAR(bench.selectedArea(), 8);
        BW_COMPARE_NEAR(bench.area(), 25);
        QCOMPARE(breachesIn(bench.mesh()), "");
    }

    void aPathGoesOverAnEdge()
    {
        Workbench bench(cubeOfTwo());
        bench.run("mesh.knife", {{"points", pointList({{0, 1, -1}, {0, -1, 1}})}});
        QCOMPARE(bench.selected(), 2U);
        QVERIFY(bench.hasVertexAt({0, 1, 1}));
        QCOMPARE(bench.flaws(), "");
    }

    void aLineInTheAirCutsWhatIsSeenUnderIt()
    {
        Workbench bench(cubeOfTwo());
        bench.run("mesh.knife", {{"points", pointList({{-5, 0.25, 3}, {5, 0.25, 3}})},
                                 {"eye", QJsonArray{0, 0, 5}}});
        QCOMPARE(bench.mesh().faceCount(), 7U);
        QVERIFY(bench.hasVertexAt({1, 0.5, 1}));
    }

    void aLineLeavesAConcaveFaceAndComesBack()
    {
        Workbench bench(cornerPrism());
        bench.run("mesh.knife", {{"points", pointList({{0.5, 1, 2}, {2, 1, 0.5}})}});
        QCOMPARE(bench.mesh().faceCount(), 10U);
        QCOMPARE(bench.flaws(), "");
    }

    void aPathMayCrossItself()
    {
        Workbench bench(cubeOfTwo());
        bench.run(
            "mesh.knife",
            {{"points", pointList({{-1, -0.5, 1}, {0.5, 0.5, 1}, {-0.5, 0.5, 1}, {1, -0.5, 1}})}});
        bench.selectAt(ElementKind::Face, {{0, 7.0 / 18, 1}});
        BW_COMPARE_NEAR(bench.selectedArea(), 1.0 / 6);
        BW_COMPARE_NEAR(bench.area(), 24);
        QCOMPARE(bench.flaws(), "");
    }

    void aPathThatDividesNothingIsRefused()
    {
        Workbench bench(cubeOfTwo());
        QVERIFY(bench.refuses("mesh.knife", {{"points", pointList({{-1, 1, 0}, {0, 1, 0}})}},
                              "divides no face"));
        QVERIFY(bench.refuses("mesh.knife", {{"points", QJsonArray()}}, "points"));
    }
};

BW_SUITE(TestKnife);

} // namespace bw

#include "TestKnife.moc"
