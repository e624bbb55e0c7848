#include "core/mesh/Measures.h"
#include "tests/support/Suite.h"
#include "tests/viewport/DrawRig.h"

#include <QTemporaryDir>

namespace bw {
namespace {

struct SpaceToolRig : DrawRig {
    SpaceToolRig()
    {
        run("view.set", "'eye': [22, 18, 16], 'target': [6, 0, 2], 'fov': 50");
        key("D");
        dragOver({0, 0, 0}, {6, 0, 4});
        key("Return");
    }

    const Entity& named(const QString& name) { return *scene().find(name); }
    Box boxOf(const QString& name) { return boundsOf(named(name).mesh, named(name).transform); }
};

} // namespace

class TestSpaceTool : public QObject {
    Q_OBJECT
private slots:
    void aRoomBegunOnAWallStartsAtItsFloorAndInnerFace()
    {
        for (const Vec3& start : {Vec3(6.25, 2, 1), Vec3(6.1, 3, 1)}) {
            SpaceToolRig rig;
            QCOMPARE(rig.boxOf("room"), (Box{{0, 0, 0}, {6, 3, 4}}));
            rig.run("select.none");
            rig.dragOver(start, {10, 0, 3});
            rig.key("Return");
            QCOMPARE(rig.boxOf("room.001"), (Box{{6, 0, 1}, {10, 3, 3}}));
            QCOMPARE(rig.boxOf("shell"), (Box{{-0.25, -0.25, -0.25}, {10.25, 3, 4.25}}));
        }
    }

    void aRoomJoinsARenamedShellAndIsNotAsLowAsAPit()
    {
        SpaceToolRig rig;
        rig.run("space.add", "'min': [1, -0.5, 1], 'max': [2, 0, 2]");
        rig.run("entity.set", "'entity': 'shell', 'name': 'castle'");
        rig.run("select.none");
        rig.dragOver({8, 0, 0}, {10, 0, 3});
        rig.key("Return");
        QCOMPARE(rig.boxOf("room.002"), (Box{{8, 0, 0}, {10, 3, 3}}));
        QCOMPARE(rig.boxOf("castle").max.x, 10.25);
    }

    void aRoomDoesNotCatchOnWhatItCarries()
    {
        for (const bool carries : {false, true}) {
            SpaceToolRig rig;
            rig.run("snap.set", "'grid': 1, 'to': ['vertex']");
            rig.addBox("crate", {{1.3, 0, 1}, {2.3, 2.9, 2}});
            rig.run("transform.carry", carries ? "'on': true" : "'on': false");
            rig.run("select.set", "'kind': 'entity', 'items': {'room': []}");
            rig.move(rig.pixelOf({4, 0, 1}));
            rig.key("G");
            rig.move(rig.pixelOf({3, 0, 1}));
            rig.clickOn({2.3, 2.9, 2});
            const double x = rig.boxOf("room").min.x;
            QCOMPARE(x == std::round(x), carries);
        }
    }

    void aCorridorIsClickedFromAWall()
    {
        SpaceToolRig rig;
        rig.run("tool.set", "'tool': 'space', 'options': {'form': 'corridor', 'ceiling': true}");
        rig.clickOn({6.25, 1, 2});
        rig.clickOn({12, 0, 2});
        rig.keys("Return Return");
        QCOMPARE(rig.named("corridor").shape()->path, (std::vector<Vec3>{{6, 0, 2}, {12, 0, 2}}));
        QCOMPARE(rig.boxOf("shell").max, Vec3(12.25, 3.25, 4.25));
    }

    void theSwitchMakesEveryWayOfMovingARoomCarryItsContents()
    {
        SpaceToolRig rig;
        rig.key("Escape");
        rig.addBox("crate", {{1, 0, 1}, {2, 1, 2}});
        rig.run("select.set", "'kind': 'entity', 'items': {'room': []}");
        rig.run("transform.carry");
        rig.run("transform.nudge", "'way': 'up'");
        QVERIFY(rig.boxOf("crate").min.y > 0);
        QCOMPARE(rig.boxOf("crate").min.y, rig.boxOf("room").min.y);
        QVERIFY(
            rig.editor().document().history().current().calls[0].arguments["contents"].toBool());
        rig.run("transform.carry");
        rig.run("transform.nudge", "'way': 'up'");
        QCOMPARE(2 * rig.boxOf("crate").min.y, rig.boxOf("room").min.y);
    }

    void rulersFollowAStretchAndItsUndoing()
    {
        SpaceToolRig rig;
        rig.run("select.none");
        rig.run("ruler.set", "'rulers': [{'points': [[0, 0, 0], [6, 0, 0]]}]");
        const auto end = [&] {
            return QJsonValue(rig.run("ruler.list"))["rulers"][0]["points"][1][0].toDouble();
        };
        const QString stretch = "'point': [5, 0, 0], 'normal': [1, 0, 0], 'distance': %1";
        rig.run("transform.stretch", stretch.arg(-2));
        QCOMPARE(end(), 4);
        rig.run("edit.undo");
        QCOMPARE(end(), 6);
        rig.run("edit.redo");
        QCOMPARE(end(), 4);
        rig.run("edit.adjust", "'settings': {'distance': 3}");
        QCOMPARE(end(), 9);
    }

    void theActiveLayerIsSavedAndTakesImports()
    {
        SpaceToolRig rig;
        const QTemporaryDir folder;
        const QString path = QString("'path': '%1'").arg(folder.filePath("level.blockout"));
        rig.run("layer.set", "'layer': 'props'");
        rig.run("layer.activate", "'layer': 'props'");
        rig.run("file.save", path);
        rig.run("file.new");
        rig.run("file.open", path);
        rig.run("file.import", path);
        QCOMPARE(rig.scene().layers()[rig.named("shell.001").layer].name, "props");
        QCOMPARE(rig.named("shell").layer, 0U);
    }

    void aWindowInASlantedWallIsPlacedInStepsFromItsCorner()
    {
        SpaceToolRig rig;
        rig.run("file.new");
        rig.run("space.add", "'outline': [[0.1, 0, 0], [8.1, 0, 0], [0.1, 0, 6]], 'height': 3");
        rig.run("view.set", "'eye': [0, 14, -4], 'target': [4, 1.5, 3], 'fov': 50");
        rig.run("snap.set", "'grid': 0.5");
        rig.run("tool.set", "'tool': 'opening', 'options': {'kind': 'window'}");
        const Vec3 corner(8.1, 1.5, 0);
        rig.clickOn(corner + Vec3(-0.8, 0, 0.6) * 3.9);
        const Entity& window = rig.named("window");
        const Vec3 middle = transformPoint(window.transform, boundsOf(window.mesh).centre());
        QVERIFY(std::abs(glm::dot(middle - corner, Vec3(-0.8, 0, 0.6)) - 4) < 1e-6);
    }

    void aClickOnAWallTakesItsSpace()
    {
        SpaceToolRig rig;
        rig.key("Escape");
        rig.run("select.none");
        rig.clickOn({6.25, 2, 2});
        QVERIFY(rig.editor().document().selection().holds(rig.named("room").id));
    }
};

BW_SUITE(TestSpaceTool);

} // namespace bw

#include "TestSpaceTool.moc"
