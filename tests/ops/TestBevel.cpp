#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "tests/ops/Workbench.h"

#include <numbers>

namespace bw {

class TestBevel : public QObject {
    Q_OBJECT
    /// What rounding takes from the cross-section of a square edge, for a width of 1.
    static double lostSection(int segments)
    {
        return 1 - segments * std::sin(std::numbers::pi / 2 / segments) / 2;
    }

private slots:
    void oneEdgeLosesAPrism()
    {
        for (const int segments : {1, 2, 5}) {
            Workbench bench(cubeOfTwo());
            bench.selectAt(ElementKind::Edge, {{0, 1, 1}});
            bench.run("mesh.bevel", {{"width", 0.5}, {"segments", segments}});
            BW_COMPARE_NEAR(bench.volume(), 8 - 2 * 0.25 * lostSection(segments));
            QCOMPARE(bench.mesh().faceCount(), 6U + segments);
            QCOMPARE(bench.flaws(), "");
        }
    }

    void aConcaveEdgeGainsAPrism()
    {
        for (const int segments : {1, 4}) {
            Workbench bench(cornerPrism());
            bench.selectAt(ElementKind::Edge, {{1, 0.5, 1}});
            bench.run("mesh.bevel", {{"width", 0.5}, {"segments", segments}});
            BW_COMPARE_NEAR(bench.volume(), 3 + 0.25 * lostSection(segments));
            QCOMPARE(bench.flaws(), "");
        }
    }

    void anEdgeRunsIntoAWall()
    {
        Workbench bench(cornerPrism());
        bench.selectAt(ElementKind::Edge, {{1.5, 1, 1}});
        bench.run("mesh.bevel", {{"width", 0.5}});
        BW_COMPARE_NEAR(bench.volume(), 3 - 0.125);
        QCOMPARE(bench.flaws(), "");
    }

    void aLoopIsMitred()
    {
        Workbench bench(cubeOfTwo());
        bench.selectAt(ElementKind::Face, {{0, 1, 0}});
        bench.run("mesh.bevel", {{"width", 0.5}});
        BW_COMPARE_NEAR(bench.volume(), 6 + 0.5 * (4 + 2 + 1) / 3);
        QCOMPARE(bench.mesh().faceCount(), 10U);
    }

    void threeEdgesMeetInATriangle()
    {
        Workbench bench(cubeOfTwo());
        bench.selectAt(ElementKind::Edge, {{0, 1, 1}, {1, 0, 1}, {1, 1, 0}});
        bench.run("mesh.bevel", {{"width", 0.5}});
        BW_COMPARE_NEAR(bench.volume(), 8 - 3 * 1.5 * 0.125 - 0.125 * 5 / 6);
        QCOMPARE(bench.flaws(), "");
    }

    void allEdgesOfAStretchedMirroredCube()
    {
        Workbench bench(cubeOfTwo(), affine(Mat3(-2, 0, 0, 0, 1, 0, 0, 0, 3), Vec3(0)));
        bench.run("mesh.bevel", {{"width", 0.5}});
        BW_COMPARE_NEAR(bench.volume(), 48 - 4 * (3 + 1 + 5) * 0.125 - 8 * 0.125 * 5 / 6);
        QCOMPARE(bench.mesh().faceCount(), 26U);
    }

    void roundedCornersLieOnSpheres()
    {
        for (const int segments : {2, 3, 8, 9}) {
            Workbench bench(cubeOfTwo());
            bench.run("mesh.bevel", {{"width", 0.5}, {"segments", segments}});
            for (const Vec3& at : bench.mesh().data().positions)
                BW_COMPARE_NEAR(glm::length(glm::abs(at) - 0.5), 0.5);
            // The corners make a ball, whose facets lie no deeper than one segment's angle.
            const double ball = bench.volume() - 4 - 3 * (1 - lostSection(segments));
            const double depth = std::cos(std::numbers::pi / 2 / segments);
            QVERIFY(ball < std::numbers::pi / 6 &&
                    ball > std::numbers::pi / 6 * std::pow(depth, 3));
            QCOMPARE(bench.flaws(), "");
        }
    }

    void everyChoiceOfEdgesGivesASoundSolid()
    {
        for (const Mesh& mesh : {cubeOfTwo(), cornerPrism()}) {
            Workbench bench(mesh);
            for (unsigned trial = 1; trial < 150; ++trial) {
                unsigned bits = (trial * 2654435761U >> 8U | 1U) << 1U;
                bench.selectWhere(ElementKind::Edge,
                                  [&](const Vec3&) { return ((bits >>= 1U) & 1U) != 0; });
                bench.run("mesh.bevel",
                          {{"width", 0.2}, {"segments", 1 + static_cast<int>(trial % 4)}});
                QCOMPARE(bench.flaws(), "");
                bench.run("edit.undo");
            }
        }
    }

    void aStripMayEndInTheMiddleOfASurface()
    {
        for (const char* refine : {"mesh.subdivide", "mesh.triangulate"})
            for (int trial = 0; trial < 18; ++trial) {
                Workbench bench(cubeOfTwo());
                bench.run(refine);
                bench.run("select.set",
                          {{"kind", "edge"}, {"items", QJsonObject{{"mesh", QJsonArray{trial}}}}});
                bench.run("mesh.bevel", {{"width", 0.1}, {"segments", 1 + trial % 2}});
                QCOMPARE(bench.flaws(), "");
            }
    }

    void bevellingAFlatEdgeKeepsTheShape()
    {
        Workbench bench(cubeOfTwo());
        bench.run("mesh.triangulate");
        for (const Vec3& middle : {Vec3(1, 0, 0), Vec3(0, -1, 0), Vec3(0, 0, -1)}) {
            bench.selectAt(ElementKind::Edge, {middle});
            bench.run("mesh.bevel", {{"width", 0.25}});
            BW_COMPARE_NEAR(bench.volume(), 8);
            bench.run("edit.undo");
        }
    }

    void aWidthThatDoesNotFitIsClamped()
    {
        Workbench bench(cubeOfTwo());
        BW_COMPARE_NEAR(
            bench.run("mesh.bevel", {{"width", 9}, {"segments", 2}})["clamped"].toDouble(), 0.999);
        QCOMPARE(bench.flaws(), "");
    }

    void aVertexLosesATetrahedron()
    {
        Workbench bench(cubeOfTwo());
        bench.selectAll(ElementKind::Vertex);
        bench.run("mesh.bevel", {{"width", 0.5}});
        BW_COMPARE_NEAR(bench.volume(), 8 - 8 * 0.125 / 6);
        QCOMPARE(bench.flaws(), "");
    }

    void theCornerOfASheetIsRounded()
    {
        Workbench bench(floorGrid(1, 1));
        bench.selectAll(ElementKind::Edge);
        QVERIFY(bench.refuses("mesh.bevel", {}, "between two faces"));
        bench.selectAt(ElementKind::Vertex, {{0, 0, 0}});
        bench.run("mesh.bevel", {{"width", 0.5}, {"segments", 4}});
        BW_COMPARE_NEAR(bench.area(), 1 - 0.25 * lostSection(4));
    }
};

BW_SUITE(TestBevel);

} // namespace bw

#include "TestBevel.moc"
