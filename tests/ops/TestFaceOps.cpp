#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/shapes/BoxMesh.h"
#include "tests/ops/Workbench.h"

namespace bw {

class TestFaceOps : public QObject {
    Q_OBJECT
private slots:
    void extrudingAddsAreaTimesDistanceAsOneStep()
    {
        Workbench bench(cornerPrism());
        bench.selectWhere(ElementKind::Face, [](const Vec3& at) { return at.y == 1; });
        bench.run("mesh.extrude", {{"distance", 2}});
        BW_COMPARE_NEAR(bench.volume(), 9);
        BW_COMPARE_NEAR(bench.selectedArea(), 3);
        QCOMPARE(bench.flaws(), "");
        bench.run("edit.undo");
        QVERIFY(bench.mesh().data() == cornerPrism().data());
    }

    void distancesAreWorldMetresOnAMirroredStretchedEntity()
    {
        const Mat3 turn = rotationAbout({1, 2, 3}, 40);
        Workbench bench(cubeOfTwo(), affine(turn * Mat3(-2, 0, 0, 0, 3, 0, 0, 0, 0.5), {5, 6, 7}));
        bench.selectAt(ElementKind::Face, {turn * Vec3(0, 3, 0) + Vec3(5, 6, 7)});
        bench.run("mesh.inset", {{"distance", 0.25}});
        BW_COMPARE_NEAR(bench.selectedArea(), 3.5 * 0.5);
        bench.run("mesh.extrude", {{"distance", 2}});
        BW_COMPARE_NEAR(bench.volume(), 24 + 3.5);
    }

    void aRingOfFacesKeepsItsHole()
    {
        Workbench bench(floorGrid(5, 5));
        bench.selectAt(ElementKind::Face, {{2.5, 0, 2.5}});
        bench.run("mesh.delete");
        bench.selectAll(ElementKind::Face);
        bench.run("mesh.extrude", {{"distance", -1}});
        BW_COMPARE_NEAR(bench.volume(), 24);
        bench.run("mesh.inset", {{"distance", 0.25}});
        BW_COMPARE_NEAR(bench.selectedArea(), 4.5 * 4.5 - 1.5 * 1.5);
        bench.run("mesh.dissolve");
        QCOMPARE(bench.selected(), 2U);
        BW_COMPARE_NEAR(bench.selectedArea(), 18);
        QCOMPARE(bench.flaws(), "");
    }

    void aClosedSurfaceExtrudesOnlyIndividually()
    {
        Workbench bench(cubeOfTwo());
        bench.selectAll(ElementKind::Face);
        QVERIFY(bench.refuses("mesh.extrude", {}, "closed surface"));
        bench.run("mesh.extrude", {{"distance", 1}, {"individual", true}});
        BW_COMPARE_NEAR(bench.volume(), 32);
    }

    void aBandOfFacesGrowsOutward()
    {
        Workbench bench(cubeOfTwo());
        bench.selectWhere(ElementKind::Face, [](const Vec3& at) { return at.y == 0; });
        bench.run("mesh.inset", {{"distance", 0.5}});
        bench.run("mesh.extrude", {{"distance", 1}});
        BW_COMPARE_NEAR(bench.volume(), 8 + 12);
    }

    void anInsetFollowsAConcaveFaceAndIsClamped()
    {
        Workbench bench(cornerPrism());
        bench.selectWhere(ElementKind::Face, [](const Vec3& at) { return at.y == 1; });
        QVERIFY(!bench.run("mesh.inset", {{"distance", 0.25}}).contains("clamped"));
        BW_COMPARE_NEAR(bench.selectedArea(), 1.5 * 1.5 - 1);
        BW_COMPARE_NEAR(bench.run("mesh.inset", {{"distance", 50}})["clamped"].toDouble(), 0.24975);
        BW_COMPARE_NEAR(bench.area(), 14);
        QCOMPARE(bench.flaws(), "");
    }

    void anInsetStopsBeforeANeckCloses()
    {
        MeshData data;
        for (const Vec2& at : {Vec2(0, 0), Vec2(20, 0), Vec2(20, 10), Vec2(10, 1), Vec2(0, 10)})
            data.addVertex({at, 0});
        data.addFace({0, 1, 2, 3, 4});
        Workbench bench{Mesh(data)};
        BW_COMPARE_NEAR(bench.run("mesh.inset", {{"distance", 2}})["clamped"].toDouble(),
                        0.999 / (1 + std::hypot(1, 0.9)));
    }

    void pushingTheSideOfABoxLeavesABox()
    {
        Workbench bench(cubeOfTwo());
        bench.selectAt(ElementKind::Face, {{1, 0, 0}});
        for (const double distance : {1.0, -2.5})
            bench.run("mesh.push_pull", {{"distance", distance}});
        BW_COMPARE_NEAR(bench.volume(), 2);
        QCOMPARE(bench.mesh().vertexCount(), 8U);
        QCOMPARE(bench.flaws(), "");
        QVERIFY(bench.refuses("mesh.push_pull", {{"distance", -3}}, "deep"));
    }

    void pushingHalfATopCutsAStep()
    {
        Workbench bench(cubeOfTwo());
        bench.selectAt(ElementKind::Edge, {{0, 1, 1}});
        bench.run("mesh.loop_cut");
        bench.selectAt(ElementKind::Face, {{0.5, 1, 0}});
        bench.run("mesh.push_pull", {{"distance", -1}});
        BW_COMPARE_NEAR(bench.volume(), 6);
        BW_COMPARE_NEAR(bench.area(), 22);
        QCOMPARE(bench.flaws(), "");
        bench.run("mesh.push_pull", {{"distance", 1}});
        BW_COMPARE_NEAR(bench.area(), 24);
        QCOMPARE(bench.flaws(), "");
    }

    void thicknessGoesBehindASurface()
    {
        Workbench bench(cubeOfTwo());
        bench.selectAt(ElementKind::Face, {{0, 1, 0}});
        QVERIFY(bench.refuses("mesh.thicken", {}, "whole surface"));
        bench.run("mesh.delete");
        bench.selectAll(ElementKind::Face);
        bench.run("mesh.thicken", {{"distance", 0.25}});
        BW_COMPARE_NEAR(bench.volume(), 8 - 1.5 * 1.5 * 1.75);
        QCOMPARE(bench.flaws(), "");
    }

    void aBridgeMakesATunnel()
    {
        Workbench bench(cubeOfTwo());
        bench.selectAt(ElementKind::Face, {{0, 0, 1}, {0, 0, -1}});
        bench.run("mesh.inset", {{"distance", 0.5}});
        bench.run("mesh.bridge");
        BW_COMPARE_NEAR(bench.volume(), 6);
        BW_COMPARE_NEAR(bench.selectedArea(), 8);
        QCOMPARE(bench.flaws(), "");
    }

    void aBridgeJoinsTwoEntitiesWithUnequalBorders()
    {
        Workbench bench(cubeOfTwo());
        bench.add("other", cubeOfTwo(), affine(Mat3(-1), {5, 0, 0}));
        bench.selectAt(ElementKind::Edge, {{4, 1, 0}});
        bench.run("mesh.split");
        bench.selectWhere(ElementKind::Face, [](const Vec3& at) { return at.x == 1 || at.x == 4; });
        bench.run("mesh.bridge");
        QCOMPARE(bench.document.scene().entityCount(), 1U);
        BW_COMPARE_NEAR(bench.volume(), 28);
        QCOMPARE(bench.flaws(), "");
    }

    void subdividingKeepsTheShape()
    {
        for (const int cuts : {1, 2, 3}) {
            Workbench bench(cornerPrism());
            bench.selectWhere(ElementKind::Face,
                              [](const Vec3& at) { return at.y == 1 || at.x == 0; });
            bench.run("mesh.subdivide", {{"cuts", cuts}});
            BW_COMPARE_NEAR(bench.selectedArea(), 5);
            bench.selectAll(ElementKind::Face);
            bench.run("mesh.subdivide");
            BW_COMPARE_NEAR(bench.area(), 14);
            QCOMPARE(bench.flaws(), "");
        }
        QVERIFY(Workbench(floorGrid(9, 9)).refuses("mesh.subdivide", {{"cuts", 1000}}, "limit"));
    }

    void trianglesJoinBackIntoQuads()
    {
        Workbench bench(cubeOfTwo());
        bench.run("mesh.triangulate");
        QCOMPARE(bench.selected(), 12U);
        bench.run("mesh.join_quads");
        QCOMPARE(bench.selected(), 6U);
        bench.run("mesh.flip");
        BW_COMPARE_NEAR(bench.volume(), -8);
    }

    void bentFacesBecomePlanarTogether()
    {
        MeshData data = cubeOfTwo().data();
        data.positions.set(7, {1.3, 1.4, 1.2});
        Workbench bench{Mesh(data)};
        QCOMPARE(bench.run("mesh.check")["count"].toInt(), 3);
        bench.run("mesh.make_planar");
        QCOMPARE(bench.run("mesh.check", {{"tolerance", 1e-6}})["count"].toInt(), 0);
    }

    void newFacesTakeTheMaterialOfTheirSource()
    {
        MeshData data = cubeOfTwo().data();
        data.materials = {0, 0, 0, 7};
        Workbench bench{Mesh(data)};
        bench.selectAt(ElementKind::Face, {{0, 1, 0}});
        for (const char* command : {"mesh.inset", "mesh.extrude", "mesh.subdivide"})
            bench.run(command);
        for (FaceId face = 0; face < bench.mesh().faceCount(); ++face)
            QCOMPARE(bench.mesh().material(face), faceCentre(bench.mesh(), face).y >= 1 ? 7U : 0U);
    }

    void oneRefusalChangesNoEntity()
    {
        Workbench bench(floorGrid(1, 1));
        bench.add("solid", boxMesh({Vec3(5), Vec3(6)}));
        bench.selectAll(ElementKind::Face);
        QVERIFY(bench.refuses("mesh.inset", {}, "solid"));
    }
};

BW_SUITE(TestFaceOps);

} // namespace bw

#include "TestFaceOps.moc"
