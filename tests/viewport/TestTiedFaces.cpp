#include "core/csg/Csg.h"
#include "core/io/recovery/MeshPack.h"
#include "core/mesh/Measures.h"
#include "core/select/Similar.h"
#include "core/select/Summary.h"
#include "core/shapes/BoxMesh.h"
#include "tests/support/Suite.h"
#include "tests/viewport/EditorRig.h"

#include <QTemporaryDir>

namespace bw {

class TestTiedFaces : public QObject {
    Q_OBJECT

    /// Its front is 6 by 4, less two windows of 1 by 2.
    static Mesh wall()
    {
        return combine(BooleanOperation::Subtract,
                       std::array{Solid(boxMesh({{-3, -2, -1}, {3, 2, 0}})),
                                  Solid(boxMesh({{-2, -1, -1}, {-1, 1, 0}})),
                                  Solid(boxMesh({{1, -1, -1}, {2, 1, 0}}))});
    }

    static void showWall(EditorRig& rig, const char* mode)
    {
        Scene scene;
        scene.add({.name = "wall", .mesh = wall()});
        rig.editor().document().reset(scene);
        rig.ortho();
        rig.mode(mode);
    }

    static const Mesh& meshIn(EditorRig& rig)
    {
        return rig.editor().document().scene().find("wall")->mesh;
    }

    static double selectedArea(EditorRig& rig)
    {
        double area = 0;
        for (const Selection::Item& item : rig.selection().items())
            for (const FaceId face : item.ids)
                area += glm::length(faceAreaVector(meshIn(rig), face));
        return area;
    }

private slots:
    void aClickOrARegionTakesAllPiecesOrNone()
    {
        EditorRig rig;
        showWall(rig, "face");
        rig.click({400, 300});
        QCOMPARE(selectedArea(rig), 20.0);
        QCOMPARE(summaryOf(rig.editor().document().scene(), rig.selection()).counts[2], 1U);
        QVERIFY(rig.selection().count() > 1);
        QCOMPARE(countOfWholes(rig.editor().document().index(), rig.selection()), 1U);
        rig.click({150, 120}, "'modifiers': ['shift']");
        QVERIFY(rig.selection().empty());
        rig.drag({{50, 50}, {750, 450}});
        QVERIFY(selectedArea(rig) < 20);
        rig.run("pick.options", "'region': 'touch'");
        rig.drag({{390, 290}, {410, 310}});
        QCOMPARE(selectedArea(rig), 20.0);
    }

    void tiesAreNoEdges()
    {
        EditorRig rig;
        showWall(rig, "edge");
        for (const auto& [from, to] : meshIn(rig).data().ties) {
            rig.move(rig.pixelOf((meshIn(rig).position(from) + meshIn(rig).position(to)) / 2.0));
            QCOMPARE(rig.hover(), "");
        }
        rig.run("select.all");
        QCOMPARE(rig.selection().count(), 36U);
        rig.run("select.invert");
        QVERIFY(rig.selection().empty());
        rig.click({300, 300});
        rig.run("select.loop");
        QCOMPARE(rig.selection().count(), 4U);
        for (int step = 0; step < 4; ++step)
            rig.run("select.grow");
        QCOMPARE(rig.selection().count(), 12U);
        rig.run("select.linked");
        QCOMPARE(rig.selection().count(), 36U);
    }

    void aFaceConvertsAsOne()
    {
        EditorRig rig;
        showWall(rig, "face");
        rig.click({400, 300});
        rig.mode("edge");
        QCOMPARE(rig.selection().count(), 12U);
        rig.mode("face");
        QCOMPARE(selectedArea(rig), 20.0);
    }

    void paintCoversAllPieces()
    {
        EditorRig rig;
        showWall(rig, "face");
        rig.run("tool.set", "'tool': 'paint'");
        rig.click({400, 300});
        const Mesh& mesh = meshIn(rig);
        for (FaceId face = 0; face < mesh.faceCount(); ++face)
            QCOMPARE(mesh.material(face) != 0, faceNormal(mesh, face).z > 0.5);
    }

    void aKnifeAndAPullBringNoTiesToLight()
    {
        EditorRig rig;
        showWall(rig, "face");
        rig.click({400, 300});
        rig.run("mesh.push_pull", "'distance': 0.5");
        QCOMPARE(selectedArea(rig), 20.0);
        rig.run("mesh.knife", "'points': [[0, -2, 0.5], [0, 2, 0.5]], 'on': {'kind': 'entity', "
                              "'items': {'wall': []}}");
        rig.mode("face");
        rig.click({350, 300});
        QCOMPARE(selectedArea(rig), 10.0);
    }

    void tiesShowWhileTheFaceIsBent()
    {
        EditorRig rig;
        showWall(rig, "edge");
        Document& document = rig.editor().document();
        Scene scene = document.scene();
        Entity entity = *scene.find("wall");
        MeshData data = entity.mesh.data();
        const auto [from, to] = data.ties[0];
        data.positions.set(from, data.positions[from] + Vec3(0, 0, 0.1));
        entity.mesh = entity.mesh.withSameTopology(data);
        scene.replace(entity);
        document.commit("Move", scene, {});
        rig.run("pick.options", "'xray': true");
        rig.move(rig.pixelOf((data.positions[from] + data.positions[to]) / 2.0));
        QVERIFY(!rig.hover().isEmpty());
    }

    void recoveryKeepsTies()
    {
        const QTemporaryDir folder;
        MeshPack pack(folder.path(), 1);
        for (const Mesh& mesh : {wall(), boxMesh({Vec3(0), Vec3(1)})}) {
            const qint64 key = pack.store(mesh);
            QVERIFY(pack.endSnapshot(true));
            QVERIFY(fetchPacked(folder.path(), key)->data() == mesh.data());
        }
    }
};

BW_SUITE(TestTiedFaces);

} // namespace bw

#include "TestTiedFaces.moc"
