#include "core/document/SceneIndex.h"
#include "tests/support/Suite.h"
#include "tests/viewport/TransformRig.h"
#include "viewport/editor/Presentation.h"
#include "viewport/snapping/Snapping.h"

#include <random>

namespace bw {
namespace {

bool hasVertexAt(TransformRig& rig, const Vec3& point)
{
    const Entity& entity = *rig.document().scene().find("A");
    return std::ranges::any_of(entity.mesh.data().positions, [&](const Vec3& position) {
        return transformPoint(entity.transform, position) == point;
    });
}

Snap snapAt(TransformRig& rig, const Vec2& pixel)
{
    rig.move(pixel);
    return rig.editor().snapping().point().value_or(Snap{Vec3(Infinity)});
}

bool shows(TransformRig& rig, const QString& words)
{
    const Frame frame = frameOf(rig.editor());
    return std::ranges::count(frame.panes[0].overlay.labels(), words, &Overlay::Label::text) == 1;
}

} // namespace

class TestSnapping : public QObject {
    Q_OBJECT
private slots:
    void aCornerMeetsAnOffGridCornerToTheBit()
    {
        std::mt19937 random(4);
        std::uniform_real_distribution<double> jitter(-0.1, 0.1);
        for (int round = 0; round < 20; ++round) {
            const Vec3 aside =
                round < 2 ? Vec3(0) : Vec3(jitter(random), jitter(random), jitter(random));
            const Vec3 target = Vec3(2.137, 1.5, -0.709) + aside;
            TransformRig rig;
            rig.addBox("B", {target - 0.5, target});
            rig.run("view.set", "'eye': [6, 4, 7], 'target': [0, 0, 0], 'fov': 40");
            rig.run("snap.set", "'to': ['vertex']");
            const Vec2 corner = rig.pixelOf({1, 1, -1}) + Vec2(-2, 2);
            if (round % 2 == 1) {
                rig.mode("vertex");
                rig.run("select.none");
                rig.click(corner);
            }
            rig.hold(corner, rig.pixelOf(target) + 4.0);
            QVERIFY(shows(rig, "vertex"));
            rig.release(rig.pixelOf(target) + 4.0);
            QVERIFY(hasVertexAt(rig, target));
            QCOMPARE(hasVertexAt(rig, Vec3(-1)), round % 2 == 1);
            QVERIFY(!shows(rig, "vertex"));
        }
    }

    void theGridIsAbsoluteOrRelativeOrSuspended()
    {
        const auto dragged = [](const QString& settings, const QString& keys) {
            TransformRig rig;
            rig.run("transform.move", "'by': [0.1, 0.1, 0]");
            rig.run("snap.set", settings);
            rig.drag({{480, 290}, {536, 290}}, keys);
            return rig.boxOf().min;
        };
        QCOMPARE(dragged({}, {}), Vec3(-0.25, -0.9, -1));
        QCOMPARE(dragged("'relative': true", {}), Vec3(-0.4, -0.9, -1));
        QVERIFY(std::abs(dragged({}, "'modifiers': ['ctrl']").x + 0.34) < 1e-9);
    }

    void onlyWhatIsVisibleCatchesInOrderOfKind()
    {
        TransformRig rig("select");
        rig.persp();
        rig.run("snap.set", "'to': ['vertex', 'midpoint', 'edge', 'surface']");
        QCOMPARE(snapAt(rig, rig.pixelOf({1, 1, 1}) + 3.0).point, Vec3(1, 1, 1));
        QCOMPARE(snapAt(rig, rig.pixelOf({1, 0, 1}) + 4.0).point, Vec3(1, 0, 1));
        const Snap edge = snapAt(rig, rig.pixelOf({1, 0.4, 1}) + Vec2(5, 0));
        QVERIFY(edge.caught == Caught::Edge && glm::distance(edge.point, {1, 0.4, 1}) < 1e-9);

        const Vec2 farCorner = rig.pixelOf({1, 1, -1});
        QCOMPARE(snapAt(rig, farCorner).caught, Caught::Surface);
        QCOMPARE(snapAt(rig, farCorner).point, Vec3(0.75, 0.75, 1));
        rig.run("pick.options", "'xray': true");
        QCOMPARE(snapAt(rig, farCorner).point, Vec3(1, 1, -1));
    }

    void whatMovesDoesNotCatchItself()
    {
        TransformRig rig;
        rig.run("snap.set", "'grid': 0, 'to': ['vertex', 'edge', 'surface']");
        rig.run("pick.options", "'xray': true");
        rig.mode("vertex");
        rig.run("select.all");
        rig.drag({{500, 400}, {506, 400}});
        QVERIFY(std::abs(rig.boxOf().min.x + 0.94) < 1e-9);
    }

    void anAxisDragMeetsAFeatureWithItsNearestSide()
    {
        TransformRig rig;
        rig.addBox("B", {{2.137, 1.5, 0}, {3, 2, 1}});
        rig.run("snap.set", "'to': ['vertex']");
        rig.drag({{470, 300}, {612, 152}});
        QCOMPARE(rig.boxOf().max, Vec3(2.137, 1, 1));
    }

    void aSelectionLandsOnTheSurfaceUnderThePointer()
    {
        TransformRig rig;
        rig.addBox("table", {{3, 0, -3}, {9, 0.73, 3}});
        rig.run("view.set", "'eye': [3, 9, 12], 'target': [3, 0, 0], 'fov': 50");
        rig.run("snap.set", "'to': ['surface']");
        rig.drag({rig.pixelOf({-0.9, -0.8, 1}), rig.pixelOf({6.05, 0.73, 1.05})});
        QVERIFY(glm::distance(rig.boxOf().min, Vec3(5, 0.73, 0)) < 1e-14);
    }

    void aWorkPlaneTakesItsGridFromAFace()
    {
        TransformRig rig("select");
        rig.run("transform.rotate", "'axis': [1, 1, 0], 'angle': 25");
        rig.persp();
        rig.move({400, 300});
        rig.key("Shift+W");
        const Mat4 toCube = glm::inverse(rig.document().scene().find("A")->transform);
        for (const Vec2& pixel : {Vec2(130, 90), Vec2(410, 320), Vec2(700, 500)}) {
            const Vec3 local = transformPoint(toCube, snapAt(rig, pixel).point);
            QVERIFY(std::abs(local.z - 1) < 1e-9);
            QVERIFY(glm::distance(local * 4.0, glm::round(local * 4.0)) < 1e-9);
        }
        rig.run("file.new");
        rig.run("view.set", "'eye': [0, 5, 5], 'target': [0, 0, 0]");
        QCOMPARE(snapAt(rig, rig.pixelOf({3.05, 0, 0.55})).point, Vec3(3, 0, 0.5));
        QVERIFY(rig.errorOf("snap.plane", "'normal': [0, 0, 0]").contains("no direction"));
    }

    void keysDoubleAndHalveTheGridThatIsDrawn()
    {
        TransformRig rig;
        for (const char* keys : {"]", "]", "["})
            rig.key(keys);
        QCOMPARE(frameOf(rig.editor()).grid.step, 0.5);
        QCOMPARE(rig.run("snap.toggle", "'what': 'grid'")["grid"].toDouble(), 0.0);
        QCOMPARE(rig.run("snap.toggle", "'what': 'grid'")["grid"].toDouble(), 0.5);
        for (const char* bad :
             {"'grid': -1", "'grid': 1e-300", "'to': ['corner']", "'angle': 1e-300"})
            QVERIFY2(!rig.errorOf("snap.set", bad).isEmpty(), bad);
        QCOMPARE(rig.run("snap.set")["grid"].toDouble(), 0.5);
    }
};

BW_SUITE(TestSnapping);

} // namespace bw

#include "TestSnapping.moc"
