#include "core/mesh/Measures.h"
#include "core/mesh/Uvs.h"
#include "core/ops/MeshOps.h"
#include "core/recipe/Recipe.h"
#include "core/shapes/BoxMesh.h"
#include "core/shapes/ReviseShape.h"
#include "tests/ops/Workbench.h"
#include "tests/support/Pierced.h"
#include "tests/support/Suite.h"

namespace bw {
namespace {

Mesh shapeFilling(const char* kind, const Vec3& size)
{
    return reviseShape({.kind = kind}, {.box = Box{Vec3(0), size}})->mesh;
}

Mesh twoBoxes(const Box& one, const Box& other)
{
    MeshData data = boxMesh(one).data();
    appendMesh(data, boxMesh(other), Mat4(1));
    return Mesh(std::move(data));
}

/// A cube with a chip out of one edge, in single precision and in triangles, as kits have them.
Mesh chippedCube()
{
    MeshData data;
    for (const glm::vec3& at : {glm::vec3(-0.5, 0, -0.5),
                                {0.5, 0, -0.5},
                                {0.5, 0, 0.5},
                                {-0.5, 0, 0.5},
                                {-0.5, 1 / 6.0, -0.5},
                                {0.5, 1 / 6.0, -0.5},
                                {0.5, 1 / 6.0, 0.5},
                                {-0.5, 1 / 6.0, 0.5},
                                {-0.3, 1 / 6.0, 0.5},
                                {-0.1, 1 / 6.0, 0.5},
                                {-0.2, 1 / 15.0, 0.5},
                                {-0.2, 1 / 6.0, 0.4}})
        data.addVertex(at);
    for (const std::vector<VertexId>& loop : std::vector<std::vector<VertexId>>{{0, 1, 2, 3},
                                                                                {0, 4, 5, 1},
                                                                                {1, 5, 6, 2},
                                                                                {0, 3, 7, 4},
                                                                                {3, 2, 6, 10},
                                                                                {10, 6, 9},
                                                                                {7, 3, 10, 8},
                                                                                {10, 9, 11},
                                                                                {11, 8, 10},
                                                                                {6, 5, 4, 11},
                                                                                {6, 11, 9},
                                                                                {8, 11, 4, 7}})
        data.addFace(loop);
    return Mesh(std::move(data));
}

QString warningsIn(const QJsonObject& reply)
{
    return reply["warnings"].toVariant().toStringList().join(' ');
}

void selectFacing(Workbench& bench, const std::function<bool(const Vec3&)>& test)
{
    FaceId face = 0;
    while (!test(faceNormal(bench.mesh(), face)))
        ++face;
    bench.document.select(Selection::ofOne(ElementKind::Face, bench.entity().id, face));
}

QString unsoundness(Workbench& bench)
{
    const QJsonObject check = bench.run("mesh.check");
    if (!check["crossings"]["items"].toObject().isEmpty() || !isClosed(bench.mesh()))
        return "the check finds it unsound";
    return crossingIn(bench.mesh());
}

} // namespace

/// A solid stays a solid, through the commands.
class TestCarvingEdits : public QObject {
    Q_OBJECT

private slots:
    void aSlopePushedInLeavesASmallerRamp()
    {
        for (const char* command : {"mesh.push_pull", "mesh.extrude"}) {
            Workbench bench(shapeFilling("ramp", {2, 2, 4}));
            selectFacing(bench, [](const Vec3& normal) { return normal.y > 0.1; });
            bench.run(command, {{"distance", -0.25}});
            const double scale = 1 - 0.25 / (8 / std::sqrt(20.0));
            BW_COMPARE_NEAR(bench.volume(), 8 * scale * scale);
            QCOMPARE(unsoundness(bench) + bench.flaws(), "");
            QCOMPARE(bench.mesh().faceCount(), 5U);
            BW_COMPARE_NEAR(bench.selectedArea(), 2 * std::sqrt(20.0) * scale);
        }
    }

    void everyFaceOfAConeOrOfCurvedStairsCanBePushedIn()
    {
        for (const char* kind : {"cone", "curved_stairs"}) {
            Workbench bench(shapeFilling(kind, {4, 3, 4}));
            const double whole = bench.volume();
            for (FaceId face = 0; face < bench.mesh().faceCount(); ++face) {
                bench.document.select(Selection::ofOne(ElementKind::Face, bench.entity().id, face));
                bench.run("mesh.push_pull", {{"distance", -0.25}});
                QCOMPARE(unsoundness(bench), "");
                QVERIFY(bench.volume() < whole && bench.volume() > whole / 2);
                QVERIFY(bench.document.undo());
            }
        }
    }

    void extrudingBackThroughASolidLeavesAHoleAndKeepsItsLoops()
    {
        Workbench bench(cubeOfTwo());
        bench.run("mesh.subdivide", {{"cuts", 2}});
        bench.selectAt(ElementKind::Face, {{0, 1, 0}});
        const QJsonObject reply = bench.run("mesh.extrude", {{"distance", -3}});
        QVERIFY(warningsIn(reply).contains("cut where they meet"));
        BW_COMPARE_NEAR(bench.volume(), 8 - 2 * 4 / 9.0);
        QCOMPARE(bench.mesh().faceCount(), 6U * 9 - 2 + 4);
        QCOMPARE(unsoundness(bench) + bench.flaws(), "");
    }

    void aWholeSideExtrudedInwardLeavesNoFins()
    {
        Workbench bench(cubeOfTwo());
        bench.selectAt(ElementKind::Face, {{0, 1, 0}});
        bench.run("mesh.extrude", {{"distance", -0.5}});
        BW_COMPARE_NEAR(bench.area(), 2 * 4 + 4 * 2 * 1.5);
        BW_COMPARE_NEAR(bench.selectedArea(), 4);
    }

    void aFacePulledIntoAnotherPartJoinsIt()
    {
        Workbench bench(twoBoxes({Vec3(0), Vec3(1)}, {{2, -1, -1}, {4, 2, 2}}));
        bench.selectAt(ElementKind::Face, {{1, 0.5, 0.5}});
        bench.run("mesh.extrude", {{"distance", 1.5}});
        BW_COMPARE_NEAR(bench.volume(), 2 + 18);
        QCOMPARE(separatePieces(bench.mesh()).size(), 1U);
    }

    void aBevelRoundAChipLeavesASolid()
    {
        Workbench bench(chippedCube());
        const double whole = bench.volume();
        QVERIFY(!bench.run("mesh.bevel", {{"width", 0.005}}).contains("clamped"));
        QCOMPARE(unsoundness(bench), "");
        // A chamfer takes half the square of its width, along 8.7 m of edges.
        QVERIFY(std::abs(whole - bench.volume() - 8.7 * 0.005 * 0.005 / 2) < 1e-5);
    }

    void movedVerticesAreJudgedToo()
    {
        Workbench bench(cubeOfTwo());
        bench.selectAt(ElementKind::Face, {{0, 1, 0}});
        QVERIFY(bench.refuses("transform.move", {{"by", QJsonArray{0, -3, 0}}}, "inside out"));

        // The top now slopes down through the bottom, which it meets half-way.
        bench.selectAt(ElementKind::Edge, {{1, 1, 0}});
        const QJsonObject reply = bench.run("transform.move", {{"by", QJsonArray{0, -4, 0}}});
        QVERIFY(warningsIn(reply).contains("cut where they meet"));
        BW_COMPARE_NEAR(bench.volume(), 2);
        QCOMPARE(unsoundness(bench) + bench.flaws(), "");
        QVERIFY(bench.document.undo());
        BW_COMPARE_NEAR(bench.volume(), 8);
    }

    void aMoveThatIsResolvedKeepsMirrorsLinksAndOpenings()
    {
        Workbench bench(boxMesh({{0, 0, 0}, {4, 2, 2}}));
        bench.run("csg.opening", {{"from", QJsonArray{0.5, 0.25, 2}},
                                  {"to", QJsonArray{1, 0.75, 2}},
                                  {"normal", QJsonArray{0, 0, 1}}});
        bench.document.select(Selection::ofOne(ElementKind::Entity, bench.entity().id));
        bench.run("entity.mirror", {{"point", QJsonArray{0, 0, 0}}});
        bench.run("entity.duplicate", {{"linked", true}, {"by", QJsonArray{0, 10, 0}}});
        bench.selectWhere(ElementKind::Vertex,
                          [](const Vec3& at) { return at.x == 4 && at.y == 2; });
        bench.run("transform.move", {{"by", QJsonArray{0, -4, 0}}});
        QCOMPARE(bench.entity().recipe->steps.size(), 2U);
        BW_COMPARE_NEAR(bench.volume(), 2 * (4 - 0.5));
        QCOMPARE(crossingIn(bench.mesh()), "");
        QVERIFY(bench.entity("mesh.001").mesh.data() == bench.mesh().data());
    }

    void anOpenHalfIsJudgedWithItsTwin()
    {
        const Mesh box = boxMesh({{0, 0, 0}, {4, 2, 2}});
        Workbench bench(box);
        bench.selectAt(ElementKind::Face, {{0, 1, 1}});
        bench.run("mesh.delete");
        bench.document.select(Selection::ofOne(ElementKind::Entity, bench.entity().id));
        bench.run("entity.mirror", {{"point", QJsonArray{0, 0, 0}}});
        bench.selectAt(ElementKind::Edge, {{4, 2, 1}});
        bench.run("transform.move", {{"by", QJsonArray{0, -4, 0}}});
        QVERIFY(bench.entity().repeats());
        BW_COMPARE_NEAR(bench.volume(), 2 * 4);
        QCOMPARE(unsoundness(bench), "");
    }

    void theCheckFindsCrossingsAndTheyCanBeEditedOrResolved()
    {
        Workbench bench(twoBoxes({Vec3(0), Vec3(2)}, {Vec3(1), Vec3(3)}));
        QCOMPARE(bench.run("mesh.check")["count"].toInt(), 6);
        QCOMPARE(bench.run("select.problems")["kind"].toString(), "crossings");
        BW_COMPARE_NEAR(bench.selectedArea(), 6 * 4);

        bench.selectAt(ElementKind::Face, {{2, 3, 2}});
        QCOMPARE(warningsIn(bench.run("transform.move", {{"by", QJsonArray{0, 1, 0}}})), "");
        QCOMPARE(bench.mesh().faceCount(), 12U);

        QCOMPARE(bench.run("mesh.resolve")["resolved"].toInt(), 1);
        BW_COMPARE_NEAR(bench.volume(), 8 + 12 - 1);
        QCOMPARE(bench.run("mesh.check")["count"].toInt(), 0);

        bench.selectAll(ElementKind::Face);
        bench.run("mesh.flip");
        QCOMPARE(bench.run("mesh.check").value("inside_out")["items"]["mesh"].toArray().size(),
                 static_cast<qsizetype>(bench.mesh().faceCount()));
    }

    void slidingLeavesThePictureWhereItIs()
    {
        // The picture is stretched in the second column, and so only that one can tell.
        const auto uAt = [](double x) { return x <= 1 ? x / 4 : 0.25 + (x - 1) * 0.75; };
        const Mesh plain = floorGrid(2, 2);
        MeshData data = plain.data();
        for (const VertexId vertex : plain.data().corners)
            data.cornerUvs.append(Uv(uAt(plain.position(vertex).x), plain.position(vertex).z / 2));
        for (const ElementKind kind : {ElementKind::Edge, ElementKind::Vertex}) {
            Workbench bench((Mesh(data)));
            bench.selectWhere(kind, [](const Vec3& at) { return at.x == 1; });
            bench.run("mesh.slide", {{"distance", 0.5}, {"direction", QJsonArray{1, 0, 0}}});
            QVERIFY(bench.hasVertexAt({1.5, 0, 1}));
            const Mesh& slid = bench.mesh();
            for (Index corner = 0; corner < slid.data().corners.size(); ++corner) {
                const Vec3& at = slid.position(slid.data().corners[corner]);
                QCOMPARE(slid.data().cornerUvs[corner], Uv(uAt(at.x), at.z / 2));
            }
        }
    }

    void aCutterWithLockedUvsShowsThePictureAsOneWithout()
    {
        Workbench bench(cubeOfTwo());
        bench.add("cutter", boxMesh({{-0.5, -0.25, 0}, {0.5, 0.75, 2}}));
        bench.run("csg.subtract", {{"entities", QJsonArray{"mesh", "cutter"}}, {"name", "cut"}});
        const auto shownUvs = [&] {
            std::vector<Vec2> all;
            std::vector<Vec2> uvs;
            for (FaceId face = 0; face < bench.entity("cut").mesh.faceCount(); ++face) {
                faceUvs(bench.entity("cut").mesh, face, Mat4(1), uvs);
                all.insert(all.end(), uvs.begin(), uvs.end());
            }
            return all;
        };
        const std::vector<Vec2> unlocked = shownUvs();
        for (const char* name : {"cutter", "cut"}) {
            bench.document.select(Selection::ofOne(ElementKind::Entity, bench.entity(name).id));
            bench.run("uv.set", {{"lock", true}});
            QVERIFY(bench.entity("cutter").mesh.mapping(0).locked());
            QVERIFY(shownUvs() == unlocked);
            QVERIFY(bench.document.undo());
        }
    }
};

BW_SUITE(TestCarvingEdits);

} // namespace bw

#include "TestCarvingEdits.moc"
