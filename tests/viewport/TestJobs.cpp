#include "tests/support/Suite.h"
#include "tests/viewport/JobRig.h"

#include <QTemporaryDir>

#include <numbers>

// The jobs of docs/tutorial.md, gesture by gesture.

namespace bw {
namespace {

constexpr const char* ShiftHeld = "'modifiers': ['shift']";

void drawGroundFloor(JobRig& rig)
{
    rig.chooseShape("plane");
    rig.dragOver({-9, 0, -7}, {9, 0, 7});
    rig.chooseShape("room");
    rig.drawShape({-6, 0, -4}, {0, 0, 4});
    rig.drawShape({0, 0, 4}, {6, 0, -4});
    rig.tap("O");
    rig.clickOn({0.25, 0.8, 0});
    rig.clickOn({-3, 1.75, 4});
    rig.clickOn({4, 1.75, 4});
    rig.chooseShape("stairs");
    rig.drawShape({4.25, 0.25, 1.75}, {5.75, 0.25, -2.75});
}

void addUpperFloor(JobRig& rig)
{
    rig.tap("W");
    rig.clickOn({-3, 0.25, -1});
    rig.clickOn({2, 0.25, -2}, ShiftHeld);
    const Vec3 arrow = rig.upArrowAt({0, 1.5, 0});
    rig.dragOver(arrow, arrow + Vec3(0, 3, 0), ShiftHeld);
    rig.tap("O");
    rig.clickOn({5, 3.25, -0.5});
    rig.clickOn({1.5, 0.8, 4});
}

/// A low hall, a tight corridor and a bare yard, with the two doors in line.
void layOutPlaytest(JobRig& rig)
{
    const auto add = [&](const QString& shape) { rig.run("shape.add", shape); };
    add("'shape': 'room', 'name': 'hall', 'min': [-10, 0, -4], 'max': [-3, 3, 4], 'ceiling': true");
    add("'shape': 'room', 'name': 'corridor', 'min': [-3, 0, -0.75], 'max': [3, 3, 0.75]");
    add("'shape': 'room', 'name': 'yard', 'min': [3, 0, -4], 'max': [11, 3, 4]");
    const auto cut = [&](const QString& opening) { rig.run("csg.opening", opening); };
    cut("'name': 'hall door', 'from': [-2.75, 0.25, -0.5], 'to': [-2.75, 2.5, 0.5], "
        "'normal': [1, 0, 0]");
    cut("'name': 'yard door', 'from': [3.25, 0.25, -0.5], 'to': [3.25, 2.5, 0.5], "
        "'normal': [1, 0, 0]");
    cut("'kind': 'window', 'from': [-1, 1.25, 0.75], 'to': [1, 2.25, 0.75], 'normal': [0, 0, 1]");
    rig.run("marker.add", "'kind': 'start', 'at': [9, 0.25, -2]");
    rig.run("select.none");
}

void buildArena(JobRig& rig)
{
    rig.chooseShape("room");
    rig.drawShape({-12, 0, -9}, {12, 0, 9});
    rig.chooseShape("box");
    rig.drawShape({8, 0.25, -3}, {11.75, 0.25, 3});
    rig.chooseShape("ramp");
    rig.drawShape({10.5, 0.25, 7}, {8, 0.25, 3});
    rig.chooseShape("cylinder");
    rig.drawShape({3, 0.25, 2.5}, {4.5, 0.25, 4});
    rig.tap("Ctrl+A");
    for (const QString normal : {"[1, 0, 0]", "[0, 0, 1]"})
        rig.choose(3, "entity.mirror",
                   "'add': true, 'fixed': true, 'point': [0, 0, 0], 'normal': " + normal);
}

void dressArena(JobRig& rig)
{
    const auto paint = [&](const QString& material, const Vec3& at, const QString& held) {
        rig.choose(1, "tool.set", "'tool': 'paint', 'options': {'material': '" + material + "'}");
        rig.clickOn(at, held);
    };
    const auto place = [&](const QString& kind, const Vec3& at, const Vec3& aim) {
        rig.choose(3, "tool.set", "'tool': 'marker', 'options': {'kind': '" + kind + "'}");
        rig.dragOver(at, aim);
    };
    rig.tap("Ctrl+Shift+A");
    paint("grid_white", {0, 0.25, 0}, ShiftHeld);
    paint("grid_grey", {0, 0.25, 0}, {});
    paint("grid_blue", {10, 1.25, 0}, ShiftHeld);
    paint("grid_yellow", {9, 0.75, 5}, ShiftHeld);
    paint("grid_orange", {3.75, 3.25, 3.25}, ShiftHeld);
    place("start", {10, 1.25, 0}, {6, 1.25, 0});
    place("start", {-10, 1.25, 0}, {-6, 1.25, 0});
    place("trigger", {0, 0.25, 0}, {0, 0.25, -3});
    rig.run("marker.set", "'entity': 'trigger', 'properties': {'capture_seconds': 10}");
    rig.run("marker.add", "'kind': 'light', 'at': [0, 5, 0], 'properties': {'range': 20}");
    rig.run("shading.set", "'entities': ['cylinder']");
}

} // namespace

class TestJobs : public QObject {
    Q_OBJECT
private slots:
    void aLevelOfSpacesAndItsChanges()
    {
        JobRig rig("'eye': [2, 30, 14], 'target': [2, 0, 0], 'fov': 50");
        rig.run("transform.carry", "'on': true");
        rig.run("level.rules", "'moves': ['jump'], 'checks': ['leak', 'trap', 'sealed']");
        rig.tap("D");
        rig.drawShape({-12, 0, -4}, {-4, 0, 4});
        rig.drawShape({4, 0, -4}, {12, 0, 4});
        rig.choose(2, "tool.options", "'values': {'form': 'corridor'}");
        rig.clickOn({-6, 0, 0});
        rig.clickOn({6, 0, 0});
        rig.tap("Return");
        rig.tap("Return");
        rig.tap("O");
        rig.clickOn({8, 2.25, -4});
        rig.tap("B");
        rig.drawShape({9, 0, -2}, {10, 0, -1});
        QCOMPARE(rig.gestures(), 16);
        const auto walked = [&](const QString& to) {
            return rig.run("level.path", "'from': [-8, 0, 0], 'to': " + to)["length"].toDouble();
        };
        QVERIFY(std::abs(walked("[8, 0, 0]") - 16) < 0.01);

        rig.tap("W");
        rig.clickOn({7, 0, -2});
        Vec3 arrow(8, 1.5, 0);
        while (arrow.x < 20 && rig.move(rig.pixelOf(arrow)) != "gizmo, x")
            arrow.x += 0.25;
        rig.dragOver(arrow, arrow + Vec3(4, 0, 0));
        QCOMPARE(rig.gestures(), 19);
        QCOMPARE(rig.boundsOf("box").min, Vec3(13, 0, -2));
        QCOMPARE(rig.boundsOf("window").centre().x, 12.0);
        QVERIFY(std::abs(walked("[12, 0, 0]") - 20) < 0.01);
        QCOMPARE(rig.run("level.check").value("problems"), QJsonValue(QJsonArray()));
    }

    void aTwoStoreyBuilding()
    {
        JobRig rig("'eye': [7, 20, 15], 'target': [0, 1, 0], 'fov': 50");
        drawGroundFloor(rig);
        addUpperFloor(rig);
        QCOMPARE(rig.gestures(), 24);

        constexpr double Shell = 6 * 3 * 8 - 5.5 * 2.75 * 7.5;
        constexpr double Door = 1 * 2.25 * 0.25;
        constexpr double Window = 1.5 * 1 * 0.25;
        constexpr double Stairwell = 1.5 * 4.5 * 0.25;
        QCOMPARE(rig.volumeOf("room"), Shell - Door - Window);
        QCOMPARE(rig.volumeOf("room.001"), Shell - 2 * Door - Window);
        QVERIFY(rig.boundsOf("room.002") == (Box{{0, 3, -4}, {6, 6, 4}}));
        QCOMPARE(rig.volumeOf("room.002"), Shell - Door - Window - Stairwell);
        QCOMPARE(rig.volumeOf("room.003"), Shell - Door - Window);
        QVERIFY(rig.boundsOf("stairs") == (Box{{4.25, 0.25, -2.75}, {5.75, 3.25, 1.75}}));
        QCOMPARE(rig.run("level.check").value("problems"), QJsonValue(QJsonArray()));
        QVERIFY(rig.run("level.path", "'from': [1.5, 0, 6], 'to': [-3, 3.25, 0]")
                    .value("reachable")
                    .toBool());
        rig.compareWithSample("building");

        rig.move(rig.pixelOf({1.5, 0, 6}));
        rig.tap("Space");
        const Vec3 upstairs(-3, 3.25, 0);
        const Vec3 end = rig.walkThrough(
            {{1.5, 0, 3}, {5, 0, 3}, {5, 0, -3.25}, {3, 0, -3.25}, {1, 0, 0}, upstairs});
        QVERIFY(glm::distance(end, upstairs) < 0.2);
    }

    void fixesAfterAPlaytest()
    {
        JobRig rig("'eye': [12, 20, 14], 'target': [0.5, 0, 0], 'fov': 50");
        layOutPlaytest(rig);
        rig.compareWithSample("playtest");

        rig.clickOn({-2, 1.5, 0.75});
        rig.dragOver({0, 1.5, 0.75}, {0, 1.5, 2.25});
        rig.tap("O");
        rig.dragOver({3.25, 1.4, 0}, {3.25, 1.4, 1.25});
        rig.tap("Q");
        rig.clickOn({-8, 3, 2});
        rig.dragOver({-6.5, 3, 0}, {-6.5, 5, 0});
        rig.tap("B");
        rig.drawShape({6, 0.25, -1.5}, {7, 0.25, 1});
        rig.move(rig.pixelOf({8.5, 0.25, 0}));
        rig.tap("Space");
        const Vec3 hall(-6, 0.25, 0);
        const Vec3 end =
            rig.walkThrough({{8, 0, 2}, {5, 0, 2}, {4, 0, 1.25}, {2, 0, 1.25}, {-2, 0, 0}, hall});
        rig.tap("Escape");
        QCOMPARE(rig.gestures(), 13);

        QVERIFY(glm::distance(end, hall) < 0.2);
        QCOMPARE(rig.volumeOf("corridor"), 6 * 3 * 3 - 5.5 * 2.75 * 2.5 - (2 * 2.25 + 2) * 0.25);
        QCOMPARE(rig.volumeOf("hall"), 7 * 5 * 8 - 6.5 * 4.5 * 7.5 - 2.25 * 0.25);
        QVERIFY(rig.boundsOf("yard door") == (Box{{2.75, 0.25, 0.75}, {3.25, 2.5, 1.75}}));
        QVERIFY(rig.boundsOf("box") == (Box{{6, 0.25, -1.5}, {7, 1.25, 1}}));
        QCOMPARE(rig.run("level.check").value("problems"), QJsonValue(QJsonArray()));
        rig.compareWithSample("playtest-fixed");
    }

    void aMirroredArenaForGodot()
    {
        const QTemporaryDir folder;
        const QString file = "'path': '" + folder.filePath("arena.glb") + "'";
        JobRig rig("'eye': [0, 28, 14], 'target': [0, 0, 0], 'fov': 50");
        buildArena(rig);
        // TestFileRequests presses the three keys in the dialog.
        rig.choose(3, "file.export", file + ", 'preset': 'godot', 'collide_all': true");
        QCOMPARE(rig.gestures(), 26);

        JobRig exported("'fov': 50");
        exported.run("file.open", file);
        QCOMPARE(exported.editor().document().scene().entityCount(), 4U);
        const auto expect = [&](const QString& name, const Vec3& reach, double volume) {
            const Box bounds = exported.boundsOf(name + "-col");
            return glm::distance(bounds.max, reach) < 1e-5 && bounds.min.x == -bounds.max.x &&
                   bounds.min.z == -bounds.max.z && std::abs(rig.volumeOf(name) - volume) < 1e-9 &&
                   std::abs(exported.volumeOf(name + "-col") - volume) < 1e-3;
        };
        const double pillar = 3 * 8 * 0.75 * 0.75 * std::sin(std::numbers::pi / 8);
        QVERIFY(expect("room", {12, 3, 9}, 24 * 3 * 18 - 23.5 * 2.75 * 17.5));
        QVERIFY(expect("box", {11.75, 1.25, 3}, 2 * 3.75 * 6));
        QVERIFY(expect("ramp", {10.5, 1.25, 7}, 4 * 2.5 * 4 / 2));
        QVERIFY(expect("cylinder", {4.5, 3.25, 4}, 4 * pillar));

        dressArena(rig);
        QCOMPARE(rig.run("level.check").value("problems"), QJsonValue(QJsonArray()));
        rig.compareWithSample("arena");

        rig.move(rig.pixelOf({0, 0.25, -6}));
        rig.tap("Space");
        const Vec3 platform(-9, 1.25, 0);
        QVERIFY(glm::distance(rig.walkThrough({{-7, 0, -7.75}, {-9, 0, -7.75}, platform}),
                              platform) < 0.2);
    }
};

BW_SUITE(TestJobs);

} // namespace bw

#include "TestJobs.moc"
