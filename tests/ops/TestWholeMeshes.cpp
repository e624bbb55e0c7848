#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/ops/MeshOps.h"
#include "core/shapes/BoxMesh.h"
#include "tests/ops/Workbench.h"

namespace bw {

class TestWholeMeshes : public QObject {
    Q_OBJECT
private slots:
    void mergingAndWeldingDropsTheInnerWall()
    {
        Workbench bench(cubeOfTwo());
        bench.add("other", cubeOfTwo(), affine(Mat3(-1), {2, 0, 0}));
        bench.run("select.all");
        bench.run("entity.merge");
        BW_COMPARE_NEAR(bench.volume(), 16);
        QCOMPARE(bench.run("entity.separate")["names"].toArray(), QJsonArray({"mesh", "mesh.001"}));
        bench.run("edit.undo");
        bench.run("mesh.weld");
        BW_COMPARE_NEAR(bench.area(), 40);
        QCOMPARE(bench.flaws(), "");
    }

    void detachedFacesLeaveABorderThatTheCheckFinds()
    {
        Workbench bench(cubeOfTwo());
        bench.selectAt(ElementKind::Face, {{0, 1, 0}});
        bench.run("mesh.detach");
        BW_COMPARE_NEAR(areaOf(bench.entity("mesh.001").mesh), 4);
        bench.run("select.none");
        const QJsonObject sets = bench.run("mesh.check");
        QCOMPARE(sets["open_borders"]["items"]["mesh"].toArray().size(), 4);
        QCOMPARE(sets["count"].toInt(), 8);
    }

    void anEntityWithNothingLeftIsRemoved()
    {
        Workbench bench(cubeOfTwo());
        bench.selectAll(ElementKind::Vertex);
        bench.run("mesh.delete");
        QCOMPARE(bench.document.scene().entityCount(), 0U);
    }

    void repairMakesASolidOfASoup()
    {
        MeshData soup;
        for (const FaceId face : {0, 1, 2, 3, 4, 5, 5})
            appendMesh(soup, extractFaces(cubeOfTwo(), {&face, 1}), Mat4(1));
        Workbench bench{Mesh(soup)};
        bench.selectWhere(ElementKind::Face, [](const Vec3& at) { return at.z == 0; });
        bench.run("mesh.flip");
        QCOMPARE(bench.run("mesh.repair"),
                 QJsonObject({{"welded", 20}, {"removed", 1}, {"flipped", 4}}));
        BW_COMPARE_NEAR(bench.volume(), 8);
        QCOMPARE(bench.flaws(), "");
    }

    void repairClosesOverASliver()
    {
        MeshData data = extractFaces(cubeOfTwo(), std::array<FaceId, 5>{0, 1, 2, 3, 4}).data();
        const VertexId first = data.positions.size();
        for (const Vec2& at : {Vec2(-1, -1), Vec2(0, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)})
            data.addVertex({at, 1});
        data.addFace({first, first + 1, first + 2, first + 3, first + 4});
        data.addFace({first, first + 2, first + 1});
        Workbench bench{Mesh(data)};
        bench.run("mesh.repair");
        QCOMPARE(bench.flaws(), "");
    }

    void repairLeavesAHollowSolidAlone()
    {
        Workbench bench(cubeOfTwo());
        bench.run("mesh.thicken", {{"distance", 0.5}});
        bench.run("mesh.repair");
        BW_COMPARE_NEAR(bench.volume(), 7);
    }

    void aThicknessStopsBeforeTheInsideTurnsOver()
    {
        Workbench bench(cubeOfTwo());
        const double fitted = bench.run("mesh.thicken", {{"distance", 3}})["clamped"].toDouble();
        QVERIFY(fitted > 0.99 && fitted < 1);
        BW_COMPARE_NEAR(bench.volume(), 8 - std::pow(2 - 2 * fitted, 3));
        bench.run("edit.undo");
        QVERIFY(!bench.run("mesh.thicken", {{"distance", -3}}).contains("clamped"));
        BW_COMPARE_NEAR(bench.volume(), 512 - 8);
    }

    void theEndsOfABoxAreBridgedOnlyOnceInset()
    {
        Workbench bench(cubeOfTwo());
        bench.selectAt(ElementKind::Face, {{0, 1, 0}, {0, -1, 0}});
        QVERIFY(bench.refuses("mesh.bridge", {}, "Inset"));
        bench.run("mesh.inset", {{"distance", 0.5}});
        bench.run("mesh.bridge");
        BW_COMPARE_NEAR(bench.volume(), 6);
    }

    void aMirrorFollowsEditsOfEitherHalf()
    {
        Workbench bench(cubeOfTwo());
        bench.run("entity.mirror");
        BW_COMPARE_NEAR(bench.area(), 40);
        bench.selectAt(ElementKind::Face, {{3, 0, 0}});
        bench.run("mesh.extrude", {{"distance", 1}});
        BW_COMPARE_NEAR(bench.volume(), 24);
        bench.run("transform.move", {{"by", QJsonArray{1, 0, 0}}});
        BW_COMPARE_NEAR(bench.volume(), 32);
        QCOMPARE(bench.flaws(), "");
        bench.run("entity.remove_modifiers");
        QVERIFY(boundsOf(bench.mesh()) == (Box{{-3, -1, -1}, {1, 1, 1}}));
    }

    void anArrayIsChangedInPlaceAndApplied()
    {
        Workbench bench(cubeOfTwo(), affine(Mat3(2), Vec3(0)));
        bench.run("entity.array");
        bench.run("entity.array", {{"count", 4}, {"by", QJsonArray{0, 5, 0}}});
        BW_COMPARE_NEAR(bench.volume(), 4 * 64);
        QVERIFY(bench.hasVertexAt({2, 17, 2}));
        bench.run("entity.apply_modifiers");
        QVERIFY(bench.refuses("entity.remove_modifiers", {}, "live"));
        bench.run("entity.array", {{"count", 1000}});
        QVERIFY(bench.refuses("entity.array", {{"count", 1000}, {"add", true}}, "limit"));
    }

    void aRadialArrayTurnsAboutThePivotWithoutShear()
    {
        Workbench bench(boxMesh({{1, 0, 0}, {2, 1, 1}}),
                        affine(Mat3(3, 0, 0, 0, 1, 0, 0, 0, 1), Vec3(0)));
        bench.run("entity.set_pivot", {{"at", QJsonArray{1, 0, 0}}});
        bench.run("entity.radial_array", {{"count", 4}});
        QVERIFY(bench.hasVertexAt({2, 1, -5}));
        BW_COMPARE_NEAR(bench.area(), 4 * 14);
    }

    void aSmallEditOfALargeMeshSharesMostOfIt()
    {
        const Mesh large = floorGrid(400, 400);
        Workbench bench(large);
        const auto topology = large.topology();
        for (const char* command :
             {"mesh.extrude", "mesh.inset", "mesh.bevel", "mesh.subdivide", "mesh.delete"}) {
            bench.run("select.set",
                      {{"kind", "face"}, {"items", QJsonObject{{"mesh", QJsonArray{4010, 4011}}}}});
            bench.run(command);
            QVERIFY2(bench.mesh().bytesBeyond(large) < large.bytesBeyond(Mesh()) / 20, command);
            QCOMPARE(breachesIn(bench.mesh()), "");
            bench.run("edit.undo");
        }
    }
};

BW_SUITE(TestWholeMeshes);

} // namespace bw

#include "TestWholeMeshes.moc"
