#include "core/commands/registry/Json.h"
#include "tests/picking/PickRig.h"
#include "tests/support/Suite.h"
#include "tests/viewport/TransformRig.h"
#include "viewport/editor/Presentation.h"
#include "viewport/snapping/Snapping.h"

#include <QTemporaryDir>

#include <glm/gtc/quaternion.hpp>

#include <glm/gtc/matrix_transform.hpp>
#include <random>

namespace bw {
namespace {

QString spelled(const Vec3& point)
{
    return QString("[%1, %2, %3]")
        .arg(point.x, 0, 'g', 17)
        .arg(point.y, 0, 'g', 17)
        .arg(point.z, 0, 'g', 17);
}

/// The cube "A" seen from above one corner, with all inference on and the grid off.
class InferenceRig : public TransformRig {
public:
    explicit InferenceRig(const QString& tool = "select") : TransformRig(tool)
    {
        run("select.none");
        run("view.set", "'eye': [5, 7, 9], 'target': [0, 0, 0], 'fov': 40");
        run("snap.set", "'grid': 0");
        run("snap.toggle", "'what': 'inference'");
    }

    /// With the pointer two pixels off the point.
    QJsonObject snapNear(const Vec3& point, const std::optional<Vec3>& from = {})
    {
        const Vec2 pixel = pixelOf(point) + Vec2(1.5, -1);
        return run("snap.under", QString("'at': [%1, %2]").arg(pixel.x).arg(pixel.y) +
                                     (from ? ", 'from': " + spelled(*from) : ""));
    }

    bool catches(const QString& kind, const Vec3& point, const std::optional<Vec3>& from = {})
    {
        const QJsonObject snap = snapNear(point, from);
        return snap["kind"] == kind && glm::distance(pointFrom(snap["point"]), point) < 1e-9;
    }

    /// Whether it catches on the line through `point`, close to that.
    bool catchesOn(const QString& kind, const Vec3& point, const Vec3& direction,
                   const std::optional<Vec3>& from = {})
    {
        const QJsonObject snap = snapNear(point, from);
        const Vec3 off = pointFrom(snap["point"]) - point;
        return snap["kind"] == kind && glm::length(off) < 0.1 &&
               glm::length(glm::cross(off, direction)) < 1e-9;
    }

    /// Gentle hills of quads 10 cm across, just under the cube, which fill the pane.
    void addHills()
    {
        MeshData data = gridMesh(160).data();
        for (VertexId vertex = 0; vertex < data.positions.size(); ++vertex) {
            const Vec3 at = data.positions[vertex] * 8.0;
            data.positions.set(vertex, {at.x, 0.2 * std::sin(at.x + 0.7 * at.y) - 1.3, -at.y});
        }
        Scene scene = document().scene();
        scene.add({.name = "hills", .mesh = Mesh(std::move(data))});
        document().commit("Hills", scene, {});
    }

    bool labels(const QString& words)
    {
        return std::ranges::count(frameOf(editor()).panes[0].overlay.labels(), words,
                                  &Overlay::Label::text) > 0;
    }
};

} // namespace

class TestInference : public QObject {
    Q_OBJECT
private slots:
    void pointsOfATurnedBoxCatchWhereGeometryPutsThem()
    {
        std::mt19937 random(7);
        std::uniform_real_distribution<double> degrees(-20, 20);
        for (int round = 0; round < 12; ++round) {
            InferenceRig rig;
            const double angle = degrees(random);
            const Mat3 turn(glm::angleAxis(glm::radians(angle), Vec3(0, 1, 0)));
            rig.run("select.all");
            rig.run("transform.rotate", QString("'angle': %1").arg(angle, 0, 'g', 17));
            QVERIFY(rig.catches("vertex", turn * Vec3(1, 1, 1)));
            QVERIFY(rig.catches("midpoint", turn * Vec3(0, 1, 1)));
            QVERIFY(rig.catches("centre", turn * Vec3(0, 0, 1)));
            QVERIFY(rig.catches("perpendicular", turn * Vec3(0.4, 1, 1), turn * Vec3(0.4, 1, 3)));
            QVERIFY(
                rig.catches("perpendicular", turn * Vec3(0.4, 1, -0.3), turn * Vec3(0.4, 4, -0.3)));
            // A corner or another edge's extension may lie at one of these pixels.
            QVERIFY(std::ranges::any_of(std::array{2.5, 3.5}, [&](double x) {
                return rig.catchesOn("extension", turn * Vec3(x, 1, 1), turn * Vec3(1, 0, 0));
            }));
            const Vec3 from(-3, 0, 3);
            QVERIFY(rig.catchesOn("axis", from + Vec3(0, 1, 0), {0, 1, 0}, from));
            // An extension may pass the same pixel.
            rig.run("snap.toggle", "'what': 'extension'");
            if (std::abs(angle) > 5)
                QVERIFY(std::ranges::any_of(std::array{4.0, 6.0}, [&](double x) {
                    return rig.catchesOn("parallel", from + turn * Vec3(x, 0, 0),
                                         turn * Vec3(1, 0, 0), from);
                }));
        }
    }

    void whatIsHiddenOrSwitchedOffDoesNotCatch()
    {
        InferenceRig rig;
        QVERIFY(!rig.catches("midpoint", {0, -1, -1}));
        rig.run("pick.options", "'xray': true");
        QVERIFY(rig.catches("midpoint", {0, -1, -1}));
        rig.run("snap.set", "'to': ['vertex'], 'grid': 0.5");
        QCOMPARE(rig.snapNear({0, 1, 0})["kind"], "grid");
    }

    void theMouthOfAPipeHasACentre()
    {
        InferenceRig rig;
        rig.run("shape.add",
                "'shape': 'pipe', 'name': 'P', 'min': [2.1, 0, -1], 'max': [4.1, 1.3, 1]");
        QVERIFY(rig.catches("centre", {3.1, 1.3, 0}));
        QCOMPARE(rig.snapNear({3.1, 1.3, 0})["entity"], "P");
    }

    void edgesCrossEachOtherAndFaces()
    {
        InferenceRig rig;
        rig.addBox("flush", {{0.3, 0.2, 0.4}, {2.1, 1, 2.3}});
        QVERIFY(rig.catches("crossing", {0.3, 1, 1}));
        rig.addBox("post", {{-0.7, 0.5, -0.6}, {-0.3, 2.7, -0.2}});
        QVERIFY(rig.catches("crossing", {-0.3, 1, -0.2}));
    }

    void twoRestedPointsGiveLinesAndTheirCrossing()
    {
        InferenceRig rig;
        rig.run("snap.set", "'to': ['axis', 'crossing']");
        rig.addBox("B", {{3, 0, 2.7}, {3.4, 1, 3.1}});
        QVERIFY(!rig.catchesOn("axis", {1, 1, 2}, {0, 0, 1}));
        rig.move(rig.pixelOf({1, 1, 1}));
        QVERIFY(rig.catchesOn("axis", {1, 1, 2}, {0, 0, 1}));
        rig.move(rig.pixelOf({3, 1, 3.1}));
        QVERIFY(rig.catches("crossing", {1, 1, 3.1}));
        rig.addBox("C", {Vec3(-9), Vec3(-8)});
        QVERIFY(!rig.catches("crossing", {1, 1, 3.1}));
    }

    void aKeyLocksALineAndACornerThenGivesItsLevel()
    {
        InferenceRig rig("ruler");
        rig.addBox("B", {{3, 0, 2.7}, {3.4, 0.6, 3.1}});
        rig.click(rig.pixelOf({-1, 1, 1}));
        rig.move(rig.pixelOf({-1, 1, 2}));
        QVERIFY(rig.labels("axis"));
        rig.key("L");
        rig.move(rig.pixelOf({3, 0.6, 3.1}));
        QVERIFY(rig.labels("axis, locked"));
        rig.click(rig.pixelOf({3, 0.6, 3.1}));
        QCOMPARE(pointFrom(rig.run("ruler.list").value("rulers")[0]["points"][1]),
                 Vec3(-1, 1, 3.1));
        QVERIFY(!rig.editor().snapping().locked());
    }

    void aDragLeapsOnlyToWhatThePointerRestsOn()
    {
        InferenceRig rig("move");
        rig.editor().snapping().setRestTime(20);
        rig.run("snap.set", "'grid': 0.25");
        rig.addBox("B", {{3.03, -1, 0.07}, {4, 0.3, 2.07}});
        rig.run("select.set", "'kind': 'entity', 'items': {'A': []}");
        const Vec3 corner(3.03, 0.3, 2.07);
        rig.hold(rig.pixelOf({0.6, -0.6, 1}), rig.pixelOf(corner));
        QVERIFY(!rig.labels("vertex"));
        QCOMPARE(rig.boxOf().max.y, 1);
        QTRY_VERIFY(rig.labels("vertex"));
        QCOMPARE(Vec3(rig.boxOf().max.x, rig.boxOf().min.y, rig.boxOf().max.z), corner);
    }

    void thePointsOfAFineSurfaceComeLast()
    {
        InferenceRig rig;
        rig.addHills();
        rig.run("guide.add", "'point': [0, 1, 2.3], 'direction': [1, 0, 0]");
        QVERIFY(rig.catchesOn("guide", {-2, 1, 2.3}, {1, 0, 0}));
        const Vec3 corner(-1, 1, -1);
        for (const Vec2& aside : {Vec2(0, -7), Vec2(-6, -4), Vec2(5, -6)}) {
            const Vec2 at = rig.pixelOf(corner) + aside;
            const QJsonObject snap =
                rig.run("snap.under", QString("'at': [%1, %2]").arg(at.x).arg(at.y));
            QCOMPARE(pointFrom(snap["point"]), corner);
        }
        const QJsonObject alone = rig.snapNear({2.7, -1.2, 0.4});
        QCOMPARE(alone["kind"], "vertex");
        QCOMPARE(alone["entity"], "hills");
    }

    void aDragDoesNotLeapToAFineSurface()
    {
        InferenceRig rig("move");
        rig.addHills();
        rig.editor().snapping().setRestTime(1);
        rig.run("snap.set", "'grid': 0.25");
        rig.move(rig.pixelOf({0, 2.1, 0}));
        QTest::qWait(20);
        QCOMPARE(rig.editor().snapping().settle({0, 1, 0}, {0, 1, 0}, 1.1)->point.y, 2.0);
    }

    void aBoxStandsUprightOnHills()
    {
        InferenceRig rig("draw");
        rig.addHills();
        rig.drag({rig.pixelOf({2.7, -1.2, 0.4}), rig.pixelOf({3.7, -1.2, 1.4})});
        rig.type("2");
        rig.key("Return");
        const Entity* box = rig.document().scene().find("box");
        QVERIFY(box != nullptr);
        QCOMPARE(Mat3(box->transform), Mat3(1));
        QVERIFY(std::abs(rig.boxOf("box").size().y - 2) < 1e-9);
    }

    void aCarriedCornerLandsOnAGuideOrOnTheGround()
    {
        InferenceRig rig("move");
        rig.addHills();
        rig.run("guide.add", "'point': [0, 2.5, -1], 'direction': [1, 0, 0]");
        rig.run("select.set", "'kind': 'entity', 'items': {'A': []}");
        rig.hold(rig.pixelOf({1, -1, 1}), rig.pixelOf({-2, 2.5, -1}));
        QCOMPARE(rig.boxOf().min.y, 2.5);
        QCOMPARE(rig.boxOf().max.z, -1);
        rig.key("Escape");
        rig.release(rig.pixelOf({-2, 2.5, -1}));

        // So close that most of the ground is out of reach of any point.
        rig.run("view.set", "'eye': [2.2, 0, 2.2], 'target': [1.4, -1.2, 1.4], 'fov': 40");
        rig.run("snap.set", "'to': ['vertex']");
        rig.press(rig.pixelOf({1, -1, 1}));
        for (int step = 0; step < 20; ++step) {
            rig.move({300 + 11 * step, 420});
            const Box box = rig.boxOf();
            QVERIFY(std::abs(box.min.y + 1.3 - 0.2 * std::sin(box.max.x - 0.7 * box.max.z)) < 0.01);
        }
    }

    void aLineIsLockedBeforeTheFirstClick()
    {
        InferenceRig rig("draw");
        rig.run("guide.add", "'point': [0, 0, 2.3], 'direction': [1, 0, 0]");
        rig.move(rig.pixelOf({2, 0, 2.3}));
        rig.key("L");
        rig.drag({rig.pixelOf({2, 0, 2.9}), rig.pixelOf({3, 0, 3.7})});
        rig.type("1");
        rig.key("Return");
        QVERIFY(std::abs(rig.boxOf("box").min.z - 2.3) < 1e-9);
        QVERIFY(std::abs(rig.boxOf("box").max.z - 3.7) < 1e-6);
    }

    void theGridNeverReversesADrag()
    {
        TransformRig rig;
        rig.move({400, 300});
        Snapping& snapping = rig.editor().snapping();
        for (double free = 0.005; free < 0.4; free += 0.005) {
            QVERIFY(snapping.settle({2, 0.1, 0}, {0, 1, 0}, free)->distance >= 0);
            QVERIFY(snapping.settle({2, 0.2, 0}, {0, 1, 0}, -free)->distance <= 0);
        }
        QCOMPARE(snapping.settle({2, 0.1, 0}, {0, 1, 0}, 0.1)->point.y, 0.25);
    }

    void aGuideIsPulledOffAnEdgeAndCatches()
    {
        InferenceRig rig("guide");
        rig.hold(rig.pixelOf({0.5, 1, 1}), rig.pixelOf({0.5, 1, 1.9}));
        rig.type("1.3");
        rig.key("Return");
        rig.release(rig.pixelOf({0.5, 1, 1.9}));
        QVERIFY(rig.catchesOn("guide", {-2, 1, 2.3}, {1, 0, 0}));
        rig.click(rig.pixelOf({-2, 1, 2.3}), "'modifiers': ['ctrl']");
        QVERIFY(rig.run("guide.list")["guides"].toArray().isEmpty());
        rig.run("edit.undo");
        QCOMPARE(rig.run("guide.list")["guides"].toArray().size(), 1);
        QVERIFY(rig.errorOf("guide.add", "'point': [0, 0, 0], 'direction': [0, 0, 0]")
                    .contains("direction"));
    }

    void aMoveTakesABasePoint()
    {
        InferenceRig rig;
        rig.addBox("B", {{3.03, 0, 0.07}, {4, 0.3, 2.07}});
        rig.run("select.set", "'kind': 'entity', 'items': {'A': []}");
        rig.move({100, 100});
        rig.key("G");
        rig.key("B");
        rig.click(rig.pixelOf({0, 1, 1}));
        rig.move(rig.pixelOf({3.03, 0.3, 2.07}));
        rig.click(rig.pixelOf({3.03, 0.3, 2.07}));
        QVERIFY(glm::distance(rig.boxOf().centre(), Vec3(3.03, -0.7, 1.07)) < 1e-9);
    }

    void aThingTurnsToMeetASlope()
    {
        InferenceRig rig;
        rig.run("shape.add",
                "'shape': 'box', 'name': 'slope', 'min': [2, -1, -2], 'max': [5, 0, 2]");
        rig.run("transform.rotate", "'axis': [0, 0, 1], 'angle': 20, 'pivot': [2, 0, 0]");
        const Vec3 normal(-std::sin(glm::radians(20.0)), std::cos(glm::radians(20.0)), 0);
        const Vec3 centre = Vec3(2, 0, 0) + 1.5 * Vec3(normal.y, -normal.x, 0);
        rig.run("select.set", "'kind': 'entity', 'items': {'A': []}");
        rig.run("transform.pick_meet");
        rig.click(rig.pixelOf({0, 0, 1}));
        rig.move(rig.pixelOf(centre));
        rig.click(rig.pixelOf(centre));
        const Mat4 placed = rig.document().scene().find("A")->transform;
        QVERIFY(glm::distance(transformPoint(placed, {0, 0, 1}), centre) < 1e-6);
        QVERIFY(glm::distance(transformVector(placed, {0, 0, 1}), -normal) < 1e-6);
    }

    void theWorkspaceComesBackWithTheScene()
    {
        const QTemporaryDir folder;
        const QString path = "'path': '" + folder.filePath("a.blockout") + "'";
        InferenceRig rig;
        rig.run("guide.add", "'point': [0, 0, 2], 'direction': [3, 0, 4]");
        rig.run("ruler.set", "'rulers': [{'points': [[0, 0, 0], [1, 2, 3]]}]");
        rig.run("snap.plane", "'origin': [0, 3, 0]");
        rig.run("file.save", path);
        QVERIFY(!rig.document().modified());

        EditorRig other;
        QVERIFY(other.run("file.open", path)["warnings"].toArray().isEmpty());
        for (const char* query : {"view.get", "guide.list", "ruler.list", "snap.set"})
            QCOMPARE(other.run(query), rig.run(query));
        other.run("view.set", "'eye': [20, 9, 0], 'target': [20, 0, 0]");
        QCOMPARE(other.run("snap.under", "'at': [400, 300]").value("point")[1], 3);
        QVERIFY(!other.editor().document().modified());
    }
};

BW_SUITE(TestInference);

} // namespace bw

#include "TestInference.moc"
