#include "tests/support/Suite.h"
#include "tests/viewport/TransformRig.h"
#include "viewport/editor/Presentation.h"

#include <numbers>

namespace bw {
namespace {

/// Ground of 8 by 8 metres from above, with the origin at (400, 300), in place of the cube.
class GroundView : public TransformRig {
public:
    explicit GroundView(const QString& tool) : TransformRig(tool)
    {
        run("edit.delete");
        run("terrain.add", "'name': 'A', 'width': 8, 'depth': 8, 'cell': 0.25");
        run("view.axis", "'side': 'top'");
    }

    double heightAt(double x, double z)
    {
        return document()
            .scene()
            .find("A")
            ->mesh.position(static_cast<VertexId>((z + 4) * 4 * 33 + (x + 4) * 4))
            .y;
    }
};

} // namespace

class TestSculpting : public QObject {
    Q_OBJECT
private slots:
    void aPassRaisesByStrengthTimesRadiusAndIsOneStep()
    {
        GroundView rig("terrain");
        rig.run("tool.options", "'values': {'radius': 1}");
        const std::size_t steps = rig.steps();
        rig.drag({rig.pixelOf({-3, 0, 0}), rig.pixelOf({-2.9, 0, 0}), rig.pixelOf({0.4, 0, 0}),
                  rig.pixelOf({3, 0, 0})});
        QCOMPARE(rig.steps(), steps + 1);
        QVERIFY(std::abs(rig.heightAt(0, 0) - 0.5) < 1e-3 &&
                std::abs(rig.heightAt(1.5, 0) - 0.5) < 1e-3);
        rig.drag({rig.pixelOf({-3, 0, 2}), rig.pixelOf({3, 0, 2})},
                 "'pressure': 0.5, 'modifiers': ['ctrl']");
        QVERIFY(std::abs(rig.heightAt(0, 2) + 0.25) < 1e-3);
        rig.hold(rig.pixelOf({0, 0, -2}), rig.pixelOf({1, 0, -2}));
        QVERIFY(rig.heightAt(0, -2) > 0);
        rig.key("Escape");
        QCOMPARE(rig.heightAt(0, -2), 0);
        QVERIFY(frameOf(rig.editor()).display.slopes);
    }

    void aStrokeOnAPropShapesTheGroundUnderIt()
    {
        EditorRig rig;
        rig.run("terrain.start");
        rig.addBox("tower", {{-2, 0, -2}, {2, 8, 2}});
        const Scene before = rig.editor().document().scene();
        rig.click(rig.pixelOf({0, 8, 0}));
        const Scene& after = rig.editor().document().scene();
        QVERIFY(after.find("tower")->mesh.stamp() == before.find("tower")->mesh.stamp());
        QVERIFY(rig.run("scene.list")["entities"][0]["max"][1].toDouble() > 0.1);
    }

    void aHeightIsPickedAndARampLeadsUpToIt()
    {
        GroundView rig("terrain");
        rig.run("terrain.stroke",
                "'mode': 'flatten', 'height': 2, 'radius': 1, 'points': [[2, 0, 0]]");
        rig.run("tool.options", "'values': {'mode': 'flatten', 'radius': 1}");
        rig.click(rig.pixelOf({2, 0, 0}), "'modifiers': ['ctrl']");
        rig.click(rig.pixelOf({2, 0, 2}));
        QCOMPARE(rig.heightAt(2, 2), 2);
        rig.run("tool.options", "'values': {'mode': 'ramp'}");
        rig.click(rig.pixelOf({-2, 0, 0}));
        rig.click(rig.pixelOf({2, 0, 0}));
        QVERIFY(std::abs(rig.heightAt(-1, 0.25) - 0.5) < 1e-3);
    }

    void theWheelChangesTheSoftRadiusDuringADragAndTheFalloffIsDrawn()
    {
        GroundView rig("select");
        rig.run("select.set", "'kind': 'vertex', 'items': {'A': [544]}");
        const auto shapes = [&] { return frameOf(rig.editor()).panes[0].overlay.shapes().size(); };
        const std::size_t plain = shapes();
        rig.key("Alt+O");
        QVERIFY(shapes() > plain + 500);
        rig.move({400, 300});
        rig.type("gy1");
        QCOMPARE(rig.heightAt(1, 0), 0.5);
        QCOMPARE(rig.heightAt(2, 0), 0);
        rig.run("pointer.wheel", "'steps': 4.9595");
        rig.key("Return");
        QCOMPARE(rig.heightAt(2, 0), 0.5);
    }

    void aBendIsDraggedAndVerticesAreExtrudedAndTraced()
    {
        TransformRig rig("select");
        rig.move({400, 300});
        rig.run("mesh.drag", "'operation': 'bend'");
        rig.move({401, 300});
        rig.move({580, 300});
        rig.key("Return");
        QVERIFY(std::abs(rig.boxOf().max.x - 4 / std::numbers::pi) < 1e-6);

        rig.run("mesh.pick_trace");
        for (const Vec3& point : {Vec3(-3, 0, 0), {-2, 0, 0}, {-2, 2, 0}})
            rig.click(rig.pixelOf(point));
        rig.key("Return");
        QCOMPARE(rig.boxOf("profile").size(), Vec3(1, 2, 0));
        rig.key("Ctrl+E");
        rig.move(rig.pixelOf({-3.5, 2.5, 0}));
        rig.click(rig.pixelOf({-3.5, 2.5, 0}));
        QCOMPARE(rig.boxOf("profile").size(), Vec3(1.5, 2.5, 0));
    }
};

BW_SUITE(TestSculpting);

} // namespace bw

#include "TestSculpting.moc"
