#include "core/mesh/Topology.h"
#include "tests/support/Suite.h"
#include "tests/viewport/TransformRig.h"
#include "viewport/editor/Presentation.h"
#include "viewport/navigation/Navigator.h"
#include "viewport/overlay/LabelLayout.h"

namespace bw {
namespace {

/// "A" and "B" in the group "G", and "C" beside them.
class GroupRig : public TransformRig {
public:
    GroupRig() : TransformRig("select")
    {
        addBox("B", {{1.5, -1, -1}, {2, 1, 1}});
        run("entity.group", "'entities': ['A', 'B'], 'name': 'G'");
        addBox("C", {{-3, -1, -1}, {-2, 1, 1}});
        run("select.none");
        run("pick.options", "'groups': true");
    }
};

/// The cube with its front face selected, under a preset's keys.
class HabitRig : public TransformRig {
public:
    explicit HabitRig(const QString& preset, const QString& tool = "select") : TransformRig(tool)
    {
        run("keymap.preset", "'name': '" + preset + "'");
        mode("face");
        click({450, 350});
    }

    const Mesh& mesh() { return document().scene().find("A")->mesh; }

    /// As a keyboard with another layout sends it.
    void strike(InputEvent::Type type, int code, int place, Qt::KeyboardModifiers modifiers = {})
    {
        editor().input().handle(
            {.type = type, .chord = Chord::ofKey(code, modifiers), .place = place});
    }
};

constexpr auto Twice = "'clicks': 2";

} // namespace

class TestPointingHabits : public QObject {
    Q_OBJECT
private slots:
    void aGroupIsTakenAsOneUntilItIsEntered()
    {
        GroupRig rig;
        QCOMPARE(rig.move({400, 300}), "G");
        rig.drag({{280, 150}, {520, 450}});
        QCOMPARE(rig.selectedNames(), "");
        rig.drag({{280, 150}, {620, 450}});
        QCOMPARE(rig.selectedNames(), "G");

        rig.click({400, 300}, Twice);
        QCOMPARE(rig.selectedNames(), "A");
        QCOMPARE(rig.move({150, 300}), "");
        QCOMPARE(frameOf(rig.editor()).entered.count(), 3U);
        rig.addBox("D", {{3, 0, 0}, {3.5, 1, 1}});
        const Scene& scene = rig.document().scene();
        QCOMPARE(scene.find("D")->parent, scene.find("G")->id);

        rig.key("Escape");
        QCOMPARE(rig.selectedNames(), "G");
        QCOMPARE(rig.move({150, 300}), "C");
        QVERIFY(rig.errorOf("group.enter", "'entity': 'C'").contains("no group"));
    }

    void selectingKeepsToWhatWasToggledInto()
    {
        TransformRig rig("select");
        rig.addBox("B", {{2, -1, -1}, {4, 1, 1}});
        rig.run("select.set", "'kind': 'entity', 'items': {'B': []}");
        rig.run("select.toggle_mode");
        rig.mode("face");
        QCOMPARE(rig.move({400, 300}), "");
        rig.run("select.all");
        QCOMPARE(rig.run("select.get")["count"], 6);
        rig.run("select.none");
        rig.run("select.toggle_mode");
        QCOMPARE(rig.selectedNames(), "B");
        rig.mode("face");
        rig.run("select.all");
        QCOMPARE(rig.run("select.get")["count"], 12);
    }

    void aRoofLeavesTheClicksOnWhatStandsUnderIt()
    {
        TransformRig rig("select");
        rig.addBox("roof", {{-3, -2, 2}, {3, 2, 2.2}});
        rig.run("pick.options", "'xray': true");
        QCOMPARE(rig.move({400, 300}), "roof");
        rig.run("pick.options", "'small_first': true");
        QCOMPARE(rig.hover(), "A");
        QCOMPARE(rig.move({150, 300}), "roof");
        rig.run("pick.options", "'xray': false");
        QCOMPARE(rig.move({400, 300}), "roof");
    }

    void theExplanationFollowsTheCycleKey()
    {
        TransformRig rig("select");
        rig.addBox("B", {{-1, -1, -4}, {1, 1, -3}});
        rig.run("pick.options", "'xray': true");
        rig.move({400, 300});
        rig.key("Tab");
        const QJsonValue all = rig.run("pick.explain", "'at': [400, 300]").value("candidates");
        QCOMPARE(all[0]["entity"], "B");
        QVERIFY(all[0]["lost"].isNull());
        QCOMPARE(all[1]["lost"], "cycle");
    }

    void similarThingsAreFoundByEachMeasure()
    {
        TransformRig rig("select");
        rig.addBox("B", {{2, 0, 0}, {3, 4, 1}});
        rig.run("shape.add",
                "'shape': 'cylinder', 'name': 'C', 'sides': 8, 'min': [5, 0, 0], 'max': [6, 3, 1]");
        const auto countLike = [&](const QString& mode, const Vec2& pixel, const QString& by) {
            rig.mode(mode);
            rig.click(pixel);
            rig.run("select.similar", "'by': '" + by + "'");
            return rig.selection().count();
        };
        QCOMPARE(countLike("face", {400, 300}, "area"), 6U + 4);
        QCOMPARE(countLike("face", {400, 300}, "shape"), 6U + 2);
        QCOMPARE(countLike("face", {400, 300}, "sides"), 6U + 6 + 8);
        QCOMPARE(countLike("edge", {400, 200}, "length"), 12U);
        QCOMPARE(countLike("edge", {300, 300}, "normal"), 4U + 4 + 8);
        QVERIFY(rig.errorOf("select.similar", "'by': 'area'").contains("length"));
        QCOMPARE(countLike("object", {400, 300}, "shape"), 2U);
    }

    void altClickTakesTheLoopOfEachKind()
    {
        EditorRig rig;
        rig.addGrid("grid", 4);
        rig.ortho();
        const std::initializer_list<std::pair<const char*, std::size_t>> counts{
            {"face", 4}, {"edge", 4}, {"vertex", 5}};
        for (const auto& [mode, count] : counts) {
            rig.mode(mode);
            rig.click({450, 215}, "'modifiers': ['alt']");
            QCOMPARE(rig.selection().count(), count);
        }
        rig.mode("edge");
        rig.click({450, 215}, "'modifiers': ['ctrl', 'alt']");
        QCOMPARE(rig.selection().count(), 5U);
    }

    void blenderKeysChangeModesAndTakePaths()
    {
        HabitRig rig("blender");
        rig.key("Tab");
        QCOMPARE(rig.document().mode(), SelectMode::Object);
        rig.key("Tab");
        QCOMPARE(rig.document().mode(), SelectMode::Face);
        rig.mode("vertex");
        rig.click({300, 200});
        rig.click({500, 400}, "'modifiers': ['ctrl']");
        QCOMPARE(rig.selection().count(), 3U);
    }

    void extrudeThenScaleIsOneStep()
    {
        HabitRig rig("blender");
        const std::size_t before = rig.steps();
        rig.key("E");
        rig.move({470, 370});
        rig.key("S");
        rig.type("0.5");
        rig.key("Return");
        QCOMPARE(rig.mesh().faceCount(), 10U);
        QCOMPARE(areaOf(rig.mesh()), 24);
        QCOMPARE(volumeOf(rig.mesh()), 8);
        QCOMPARE(rig.steps(), before + 1);
        rig.key("E");
        rig.key("S");
        rig.key("Escape");
        QCOMPARE(rig.mesh().faceCount(), 10U);
    }

    void grabbingTwiceSlidesAndFacesAreGrabbedAsCopies()
    {
        HabitRig rig("blender");
        rig.key("Shift+D");
        rig.type("3");
        rig.key("Return");
        QCOMPARE(rig.document().scene().entityCount(), 2U);
        QCOMPARE(rig.boxOf(rig.selectedNames()), (Box{{2, -1, 1}, {4, 1, 1}}));
        rig.mode("vertex");
        rig.click({300, 200});
        rig.key("G");
        rig.key("G");
        rig.move({350, 210});
        rig.click({350, 210});
        QCOMPARE(rig.document().history().current().calls.front().command, "mesh.slide");
        QVERIFY(std::ranges::count(rig.mesh().data().positions, Vec3(-0.5, 1, 1)) == 1);
    }

    void aGrabKeepsToThePlaneOfTheView()
    {
        HabitRig rig("blender");
        rig.mode("object");
        rig.run("view.set", "'eye': [0, 6, 8], 'target': [0, 0, 0], 'fov': 50");
        rig.run("snap.set", "'grid': 0");
        rig.move({400, 300});
        rig.key("G");
        rig.move({400, 200});
        rig.click({400, 200});
        QVERIFY(rig.boxOf().centre().y > 1);
        QVERIFY(std::abs(glm::dot(rig.boxOf().centre(), Vec3(0, 0.6, 0.8))) < 1e-6);
    }

    void aLoopCutSlidesAfterItsClick()
    {
        HabitRig rig("blender");
        rig.key("Ctrl+R");
        rig.click({400, 215});
        rig.move({450, 215});
        rig.click({450, 215});
        QVERIFY(std::ranges::count(rig.mesh().data().positions, Vec3(0.5, 1, 1)) == 1);
        QCOMPARE(rig.run("state.get")["tool"], "select");
    }

    void aRightClickLeavesBlendersLoopCutInTheMiddle()
    {
        HabitRig rig("blender");
        rig.key("Ctrl+R");
        rig.click({400, 215});
        rig.move({450, 215});
        rig.click({450, 215}, "'button': 'right'");
        QVERIFY(std::ranges::count(rig.mesh().data().positions, Vec3(0, 1, 1)) == 1);
        QCOMPARE(rig.run("state.get")["tool"], "select");
    }

    void aSecondIInsetsEachFaceAlone()
    {
        HabitRig rig("blender");
        rig.run("select.all");
        rig.key("I");
        rig.key("I");
        rig.move({430, 310});
        rig.click({430, 310});
        QCOMPARE(rig.mesh().faceCount(), 6U * 5);
    }

    void mayaKeysExtrudeByTheGizmoAndTakeLoops()
    {
        HabitRig rig("unity", "move");
        rig.run("view.set", "'eye': [5, 0, 0], 'target': [0, 0, 0], 'height': 6");
        rig.drag({{240, 300}, {140, 300}}, "'modifiers': ['shift']");
        QCOMPARE(rig.mesh().faceCount(), 10U);
        QCOMPARE(volumeOf(rig.mesh()), 12);
        rig.run("tool.set", "'tool': 'select'");
        rig.click({250, 300});
        rig.click({400, 300}, "'modifiers': ['shift']");
        rig.click({400, 300}, "'modifiers': ['shift'], 'clicks': 2");
        QCOMPARE(rig.selection().count(), 6U);
    }

    void mayaKeysGrowAndAddToASelection()
    {
        HabitRig rig("unity");
        rig.strike(InputEvent::Type::Press, Qt::Key_Greater, Qt::Key_Period, Qt::ShiftModifier);
        QCOMPARE(rig.selection().count(), 5U);
        rig.strike(InputEvent::Type::Press, Qt::Key_Less, Qt::Key_Comma, Qt::ShiftModifier);
        QCOMPARE(rig.selection().count(), 1U);
        rig.mode("vertex");
        rig.click({300, 200});
        rig.drag({{450, 150}, {550, 450}}, "'modifiers': ['ctrl', 'shift']");
        QCOMPARE(rig.selection().count(), 3U);
    }

    void aRightClickOrUndoCancelsAnyGesture()
    {
        for (const char* key : {"Ctrl+E", "I", "Ctrl+B"})
            for (const bool byClick : {true, false}) {
                HabitRig rig("blockwright");
                rig.key(key);
                rig.move({420, 310});
                QVERIFY(rig.mesh().faceCount() > 6);
                if (byClick)
                    rig.click({420, 310}, "'button': 'right'");
                else
                    rig.key("Ctrl+Z");
                QCOMPARE(rig.mesh().faceCount(), 6U);
                QCOMPARE(rig.selection().count(), 1U);
                QCOMPARE(rig.run("state.get")["gesture"], false);
            }
    }

    void keysWorkUnderOtherLayouts()
    {
        using enum InputEvent::Type;
        HabitRig rig("blender");
        rig.strike(Press, Qt::Key_Delete, 0, Qt::KeypadModifier);
        QCOMPARE(rig.mesh().faceCount(), 6U);
        QCOMPARE(rig.run("view.get").value("target")[2], 1);
        // French has an ampersand for 1, and Russian a tse for W.
        rig.strike(Press, Qt::Key_Ampersand, Qt::Key_1);
        QCOMPARE(rig.document().mode(), SelectMode::Vertex);
        rig.run("keymap.preset", "'name': 'blockwright'");
        rig.strike(Press, 0x426, Qt::Key_W);
        QCOMPARE(rig.run("state.get")["tool"], "move");

        // The French Q lies where A does. It chooses its tool, but it flies left.
        rig.strike(Press, Qt::Key_Q, Qt::Key_A);
        QCOMPARE(rig.run("state.get")["tool"], "select");
        rig.persp();
        rig.press({400, 300}, "'button': 'right'");
        rig.strike(Press, Qt::Key_Q, Qt::Key_A);
        QTRY_VERIFY(rig.run("view.get").value("eye")[0].toDouble() < 0);
        QCOMPARE(rig.run("view.get").value("eye")[1], 0);
    }

    void aDimensionIsClickedAndTypedInto()
    {
        TransformRig rig("select");
        rig.run("view.show", "'dimensions': true");
        rig.click({400, 424});
        rig.type("3,5");
        rig.key("Return");
        QCOMPARE(rig.boxOf(), (Box{Vec3(-1), {2.5, 1, 1}}));
    }

    void labelsCoverNeitherEachOtherNorThePointer()
    {
        TransformRig rig("select");
        rig.run("ruler.set", "'rulers': [{'points': [[0, 2, 0], [1.23456, 2, 0]]}, "
                             "{'points': [[0, 2.02, 0], [1.2, 2.02, 0]]}]");
        const auto rects = [&] {
            std::map<QString, LabelRect> all;
            const Frame frame = frameOf(rig.editor());
            for (const Overlay::Shape& shape : frame.panes[0].overlay.shapes())
                if (const auto labels = frame.panes[0].overlay.labels();
                    shape.kind == Overlay::Kind::Label && labels[shape.label].opacity > 0)
                    all[labels[shape.label].text] =
                        rectOf(rig.pixelOf(shape.corners[0].point), labels[shape.label]);
            return all;
        };
        const LabelRect first = rects().at("1.235 m");
        QVERIFY(!first.overlaps(rects().at("1.2 m")));
        rig.move((first.min + first.max) / 2.0);
        QVERIFY(!rects().contains("1.235 m"));
    }
};

BW_SUITE(TestPointingHabits);

} // namespace bw

#include "TestPointingHabits.moc"
