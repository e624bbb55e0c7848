#include "core/mesh/Measures.h"
#include "tests/support/Suite.h"
#include "tests/viewport/EditorRig.h"
#include "viewport/editor/Presentation.h"
#include "viewport/pointing/Pointing.h"

namespace bw {

/// Cube A, seen from above its +X +Y +Z corner.
class TestModellingDrags : public QObject {
    Q_OBJECT

    const Entity& cube() const { return *m_rig->editor().document().scene().find("A"); }
    double volume() const { return volumeOf(cube().mesh, cube().transform); }
    std::size_t steps() const { return m_rig->editor().document().history().position(); }
    Vec2 at(const Vec3& point) const { return m_rig->pixelOf(point); }
    void pointAt(const Vec3& point) { m_rig->move(at(point)); }
    void clickAt(const Vec3& point)
    {
        pointAt(point);
        m_rig->click(at(point));
    }

    void take(const QString& mode, const Vec3& point)
    {
        m_rig->mode(mode);
        clickAt(point);
    }

    void type(const QStringList& keys)
    {
        for (const QString& key : keys)
            m_rig->key(key);
    }

    bool hasVertexAt(const Vec3& point) const
    {
        return std::ranges::any_of(cube().mesh.data().positions, [&](const Vec3& position) {
            return glm::distance(transformPoint(cube().transform, position), point) < 1e-9;
        });
    }

    std::size_t linesIn(Ink ink) const
    {
        const Frame frame = frameOf(m_rig->editor());
        return std::ranges::count_if(frame.panes[0].overlay.shapes(), [&](const auto& shape) {
            return shape.kind == Overlay::Kind::Line && shape.style.ink == ink;
        });
    }

    std::unique_ptr<EditorRig> m_rig;

private slots:
    void init()
    {
        m_rig = std::make_unique<EditorRig>();
        m_rig->addCube();
        m_rig->run("view.set", "'eye': [5, 4, 7], 'target': [0, 0, 0], 'fov': 50");
    }

    void anExtrusionFollowsThePointerOnTheGrid()
    {
        take("face", {0, 1, 0});
        const std::size_t before = steps();
        type({"Ctrl+E"});
        pointAt({0, 2.03, 0});
        QCOMPARE(volume(), 12);
        clickAt({0, 1.48, 0});
        QCOMPARE(volume(), 10);
        QCOMPARE(steps(), before + 1);
        m_rig->run("edit.adjust", "'settings': {'distance': 2}");
        QCOMPARE(volume(), 16);
        QCOMPARE(steps(), before + 1);
    }

    void escapeLeavesNothing()
    {
        take("face", {0, 1, 0});
        const Stamp before = m_rig->editor().document().scene().stamp();
        for (const char* key : {"Ctrl+E", "I", "Ctrl+B", "Shift+V"}) {
            pointAt({0, 1, 0});
            type({key});
            pointAt({0, -0.5, 0});
            QVERIFY2(m_rig->editor().document().scene().stamp() != before, key);
            type({"Escape"});
            QVERIFY(m_rig->editor().document().scene().stamp() == before);
        }
    }

    void typedValuesAreExact()
    {
        take("face", {0, 1, 0});
        type({"I", "3", "0", "C", "M", "Return", "Ctrl+E", "-", "1", "Return"});
        QCOMPARE(volume(), 8 - 1.4 * 1.4);
    }

    void aBorderIsExtrudedAlongAnAxis()
    {
        take("face", {0, 1, 0});
        type({"Delete"});
        take("edge", {0, 1, 1});
        type({"Ctrl+E", "Z", "2", "Return"});
        QVERIFY(hasVertexAt({1, 1, 3}));
    }

    void theWheelGivesABevelSegments()
    {
        take("edge", {0, 1, 1});
        type({"Ctrl+B", ".", "5"});
        m_rig->run("pointer.wheel", "'at': [400, 300], 'steps': 3");
        type({"Return"});
        QCOMPARE(cube().mesh.faceCount(), 6U + 4);
        QVERIFY(hasVertexAt({1, 0.5, 1}));
    }

    void aGrabbedFaceIsPulledInOneStep()
    {
        m_rig->run("select.all");
        m_rig->run("transform.flip", "'axis': 'x'");
        type({"P"});
        const std::size_t before = steps();
        m_rig->drag({at({1, 0.3, 0}), at({1.5, 0.3, 0}), at({2.02, 0.3, 0})});
        QCOMPARE(volume(), 12);
        QCOMPARE(cube().mesh.vertexCount(), 8U);
        QCOMPARE(steps(), before + 1);
    }

    void aLoopCutIsShownThenCutAndSlid()
    {
        type({"Ctrl+R"});
        pointAt({0.9, 0, 1});
        QCOMPARE(linesIn(Ink::Preview), 4U);
        m_rig->drag({at({0.9, 0, 1}), at({0.9, 0.3, 1}), at({0.9, 0.52, 1})});
        QVERIFY(hasVertexAt({-1, 0.5, -1}));
        type({"Ctrl+Z"});
        m_rig->run("tool.options", "'values': {'cuts': 3}");
        clickAt({0, -0.9, 1});
        QVERIFY(hasVertexAt({-0.5, 1, -1}) && hasVertexAt({0.5, -1, 1}));
    }

    void aRingSlidesTheWayOfThePointerAtEachCorner()
    {
        take("face", {0, 1, 0});
        m_rig->run("mesh.inset", "'distance': 0.5");
        for (const Vec3& out : {Vec3(1, 0, 1), Vec3(-1, 0, -1), Vec3(1, 0, -1)}) {
            pointAt(Vec3(0, 1, 0) + out * 0.5);
            type({"Shift+V"});
            clickAt(Vec3(0, 1, 0) + out * 0.68);
            QVERIFY(hasVertexAt(Vec3(0, 1, 0) + out * (0.5 + 0.25 / std::sqrt(2))));
            type({"Ctrl+Z"});
        }
    }

    void aVertexIsWeldedOntoAnother()
    {
        for (const double x : {-1, 1}) {
            take("vertex", {x, 1, 1});
            type({"Shift+M"});
            clickAt({x, -1, 1});
        }
        QCOMPARE(volume(), 4);
    }

    void aKnifeOutlineIsPushedIn()
    {
        type({"K"});
        for (const Vec2& point : {Vec2(-0.5, -1), Vec2(-0.52, 0.5), Vec2(0.51, 0.48), Vec2(0.7, 0)})
            clickAt({point, 1});
        type({"Backspace"});
        clickAt({0.5, -1, 1});
        clickAt({-0.5, -1, 1});
        type({"P"});
        m_rig->press(at({0, 0, 1}));
        type({"-", "1"});
        m_rig->release(at({0, 0, 1}));
        QCOMPARE(volume(), 8 - 1.5);
        QVERIFY(isClosed(cube().mesh));
    }

    void aKnifePathGoesOverAnEdge()
    {
        type({"K"});
        clickAt({0, 1, -1});
        clickAt({0, -1, 1});
        type({"Return"});
        QCOMPARE(cube().mesh.faceCount(), 8U);
    }

    void aStretchOfTheKnifeCanBeDragged()
    {
        type({"K"});
        m_rig->drag({at({-1, 0.52, 1}), at({0, 0, 1}), at({1, -0.48, 1})});
        type({"Return", "Escape"});
        QVERIFY(hasVertexAt({-1, 0.5, 1}) && hasVertexAt({1, -0.5, 1}));
        QCOMPARE(m_rig->run("state.get").value("tool").toString(), "select");
    }

    void aDragFromAMenuGoesToThePointer()
    {
        take("face", {0, 1, 0});
        m_rig->editor().pointing().leave();
        m_rig->run("mesh.drag", "'operation': 'extrude'");
        m_rig->move({400, 1});
        clickAt({0, 2, 0});
        QCOMPARE(volume(), 12);
    }

    void theCheckLightsWhereFacesCross()
    {
        m_rig->run("mesh.show_check");
        m_rig->addBox("across", {Vec3(0.25), Vec3(3)});
        QCOMPARE(linesIn(Ink::Warning), 0U);
        m_rig->run("select.mode", "'mode': 'object'");
        m_rig->run("select.all");
        m_rig->run("entity.merge");
        QVERIFY(linesIn(Ink::Warning) >= 6);
        m_rig->run("mesh.resolve");
        QCOMPARE(linesIn(Ink::Warning), 0U);
    }

    void theCheckLightsAnOpenBorder()
    {
        m_rig->run("mesh.show_check");
        QCOMPARE(linesIn(Ink::Problem), 0U);
        take("face", {0, 1, 0});
        type({"Delete"});
        QCOMPARE(linesIn(Ink::Problem), 4U);
        m_rig->run("mesh.show_check");
        QCOMPARE(linesIn(Ink::Problem), 0U);
    }
};

BW_SUITE(TestModellingDrags);

} // namespace bw

#include "TestModellingDrags.moc"
