#include "core/mesh/Measures.h"
#include "core/ops/EdgeOps.h"
#include "tests/ops/Workbench.h"

namespace bw {

class TestEdgeOps : public QObject {
    Q_OBJECT
private slots:
    void aLoopCutGoesRoundAndDissolvesAway()
    {
        Workbench bench(cubeOfTwo());
        bench.selectAt(ElementKind::Edge, {{1, 0, 1}});
        bench.run("mesh.loop_cut", {{"cuts", 3}});
        QCOMPARE(bench.selected(), 12U);
        QVERIFY(bench.hasVertexAt({-1, 0.5, -1}));
        bench.run("mesh.dissolve");
        QCOMPARE(bench.mesh().vertexCount(), 8U);
        QCOMPARE(bench.flaws(), "");
    }

    void aLoopCutSlidesToOneSideAsItsPreviewShows()
    {
        Workbench bench(cornerPrism());
        bench.selectAt(ElementKind::Edge, {{0, 0.5, 0}});
        const auto lines =
            loopCutLines(bench.mesh(), bench.document.selection().items()[0].ids[0], 1, 0.5);
        bench.run("mesh.loop_cut", {{"slide", 0.5}});
        QCOMPARE(lines.size(), 6U);
        for (const auto& [from, to] : lines)
            QVERIFY(from.y == 0.75 && to.y == 0.75 && bench.hasVertexAt(from));
    }

    void loopCutsCrossAndEndAtOtherFaces()
    {
        Workbench bench(cornerPrism());
        bench.selectAt(ElementKind::Edge, {{0, 0.5, 0}, {1, 1, 0}});
        bench.run("mesh.loop_cut", {{"cuts", 2}});
        QCOMPARE(bench.mesh().faceCount(), 2U + 5 * 3 + 9);
        BW_COMPARE_NEAR(bench.area(), 14);
        QCOMPARE(bench.flaws(), "");
    }

    void aLoopSlidesAndStopsAtItsNeighbour()
    {
        Workbench bench(cubeOfTwo());
        bench.selectAt(ElementKind::Edge, {{1, 0, 1}});
        bench.run("mesh.loop_cut");
        bench.run("mesh.slide", {{"distance", 0.5}, {"direction", QJsonArray{0, -1, 0}}});
        QVERIFY(bench.hasVertexAt({1, -0.5, 1}) && bench.hasVertexAt({-1, -0.5, -1}));
        QVERIFY(bench.run("mesh.slide", {{"distance", 9}}).contains("clamped"));
        BW_COMPARE_NEAR(bench.area(), 24);
        bench.selectAt(ElementKind::Vertex, {{1, -1, 1}});
        bench.run("mesh.slide", {{"distance", -0.5}, {"direction", QJsonArray{1, 0, 0}}});
        QVERIFY(bench.hasVertexAt({0.5, -1, 1}));
    }

    void aBorderGrowsAndIsFilled()
    {
        Workbench bench(floorGrid(1, 1));
        bench.selectAll(ElementKind::Edge);
        bench.run("mesh.extrude", {{"distance", 1}});
        BW_COMPARE_NEAR(bench.area(), 9);
        bench.run("mesh.extrude", {{"by", QJsonArray{0, -2, 0}}});
        bench.selectAt(ElementKind::Edge, {{0.5, -2, 2}});
        bench.run("mesh.fill");
        BW_COMPARE_NEAR(bench.volume(), 18);
        QCOMPARE(bench.flaws(), "");
        QVERIFY(bench.refuses("mesh.fill", {}, "border"));
    }

    void fillingTheEndOfAPipeKeepsItsBore()
    {
        Workbench bench(cubeOfTwo());
        bench.selectAt(ElementKind::Face, {{0, 1, 0}, {0, -1, 0}});
        bench.run("mesh.inset", {{"distance", 0.5}});
        bench.run("mesh.bridge");
        bench.selectWhere(ElementKind::Face, [](const Vec3& at) { return at.y == 1; });
        bench.run("mesh.delete");
        bench.run("select.problems");
        bench.run("mesh.fill");
        BW_COMPARE_NEAR(bench.selectedArea(), 3);
        QCOMPARE(bench.flaws(), "");
    }

    void openBordersAreBridged()
    {
        Workbench bench(floorGrid(3, 2));
        bench.selectWhere(ElementKind::Face, [](const Vec3& at) { return at.x == 1.5; });
        bench.run("mesh.delete");
        bench.selectWhere(ElementKind::Edge, [](const Vec3& at) { return at.x == 1; });
        QVERIFY(bench.refuses("mesh.bridge", {}, "two borders"));
        bench.selectWhere(ElementKind::Edge, [](const Vec3& at) { return at.x == 1 || at.x == 2; });
        bench.run("mesh.bridge");
        QCOMPARE(bench.mesh().faceCount(), 6U);
        for (FaceId face = 0; face < 6; ++face)
            QVERIFY(faceAreaVector(bench.mesh(), face) == Vec3(0, 1, 0));
    }

    void aCollapsedTopMakesAPyramid()
    {
        Workbench bench(cubeOfTwo());
        bench.selectAt(ElementKind::Face, {{0, 1, 0}});
        bench.run("mesh.collapse");
        BW_COMPARE_NEAR(bench.volume(), 8.0 / 3);
        QCOMPARE(bench.flaws(), "");
    }

    void weldingOntoCornersMakesARamp()
    {
        Workbench bench(cubeOfTwo());
        for (const double x : {-1, 1}) {
            bench.selectAt(ElementKind::Vertex, {{x, 1, 1}});
            bench.run("mesh.weld_to", {{"at", QJsonArray{x, -1, 1}}});
        }
        BW_COMPARE_NEAR(bench.volume(), 4);
        QCOMPARE(bench.flaws(), "");
    }

    void connectingStaysInsideAConcaveFace()
    {
        Workbench bench(cornerPrism());
        bench.selectAt(ElementKind::Vertex, {{1, 1, 2}, {2, 1, 1}});
        QVERIFY(bench.refuses("mesh.connect", {}, "across a face"));
        bench.selectAt(ElementKind::Vertex, {{0, 1, 0}, {1, 1, 1}});
        bench.run("mesh.connect");
        bench.selectAt(ElementKind::Edge, {{0, 0.5, 0}, {2, 0.5, 0}});
        bench.run("mesh.connect");
        QCOMPARE(bench.mesh().faceCount(), 10U);
        QCOMPARE(bench.flaws(), "");
    }

    void aDissolvedVertexLeavesOneFace()
    {
        Workbench bench(floorGrid(2, 2));
        bench.selectAt(ElementKind::Vertex, {{1, 0, 1}});
        bench.run("mesh.dissolve");
        bench.selectWhere(ElementKind::Vertex,
                          [](const Vec3& at) { return at.x == 1 || at.z == 1; });
        bench.run("mesh.dissolve");
        QCOMPARE(bench.mesh().vertexCount(), 4U);
        BW_COMPARE_NEAR(bench.area(), 4);
    }

    void verticesSnapToTheWorldsGrid()
    {
        Mat4 transform(1.1);
        transform[3] = {0.3, 0, 0, 1};
        Workbench bench(cubeOfTwo(), transform);
        bench.run("mesh.snap_to_grid", {{"grid", 0.5}});
        QVERIFY(bench.hasVertexAt({1.5, 1, 1}) && bench.hasVertexAt({-1, -1, -1}));
    }
};

BW_SUITE(TestEdgeOps);

} // namespace bw

#include "TestEdgeOps.moc"
