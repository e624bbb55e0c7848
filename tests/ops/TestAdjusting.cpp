#include "core/commands/mesh/ModifierSettings.h"
#include "core/commands/registry/Json.h"
#include "core/document/SceneIndex.h"
#include "core/document/SceneRay.h"
#include "core/io/native/NativeFormat.h"
#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/recipe/Recipe.h"
#include "core/shapes/BoxMesh.h"
#include "tests/ops/Workbench.h"
#include "tests/support/Suite.h"

namespace bw {

/// Changing an edit, a mirror or an array after it was made.
class TestAdjusting : public QObject {
    Q_OBJECT

    static QJsonObject setting(const QString& name, const QJsonValue& value)
    {
        return {{"settings", QJsonObject{{name, value}}}};
    }

    static Result<Scene> opened(const QByteArray& bytes)
    {
        Progress progress;
        return sceneFromNative(bytes, {}, progress);
    }

private slots:
    void anAdjustedEditStaysOneStep()
    {
        Workbench bench(cubeOfTwo());
        bench.selectAt(ElementKind::Face, {{0, 1, 0}});
        QVERIFY(bench.refuses("edit.adjust", setting("distance", 1), "no edit"));
        bench.run("mesh.extrude");
        for (const int distance : {3, 2}) {
            bench.run("edit.adjust", setting("distance", distance));
            BW_COMPARE_NEAR(bench.volume(), 8 + 4 * distance);
        }
        QVERIFY(bench.refuses("edit.adjust", setting("distance", 0), "zero"));
        QVERIFY(bench.refuses("edit.adjust", setting("height", 1), "height"));
        QCOMPARE(bench.run("edit.last").value("settings")["distance"].toDouble(), 2);
        bench.run("edit.undo");
        BW_COMPARE_NEAR(bench.volume(), 8);
        QVERIFY(bench.run("edit.last")["command"].isNull());
        bench.run("edit.redo");
        QCOMPARE(bench.run("edit.last")["command"].toString(), "mesh.extrude");
    }

    void aDragOfTwoCommandsIsAdjustedAsAWhole()
    {
        Workbench bench(cubeOfTwo());
        bench.run("select.all");
        for (const int x : {3, 4})
            QVERIFY(bench.document.preview([&]() -> Status {
                bench.run("entity.duplicate");
                bench.run("transform.move", {{"by", QJsonArray{x, 0, 0}}});
                return {};
            }));
        bench.document.keepPreview();
        bench.run("edit.adjust", setting("by", QJsonArray{9, 0, 0}));
        QCOMPARE(bench.document.scene().entityCount(), 2U);
        const Entity& copy = bench.entity("mesh.001");
        QCOMPARE(boundsOf(copy.mesh, copy.transform).min.x, 8);
    }

    void theStepsOfADragOnALargeMeshShareItsEdges()
    {
        Workbench bench(floorGrid(101, 101));
        bench.selectAt(ElementKind::Face, {{5.5, 0, 5.5}});
        bench.run("mesh.extrude", {{"distance", 1}});
        const Stamp topology = bench.mesh().topologyStamp();
        QCOMPARE(bench.document.index().bounds().max.y, 1);
        bench.run("edit.adjust", setting("distance", 3));
        QVERIFY(bench.mesh().topologyStamp() == topology);
        const auto hit = castRay(bench.document.index(), {{5.4, 9, 5.5}, {0, -1, 0}});
        QCOMPARE(hit->point.y, 3);
        QCOMPARE(bench.run("edit.last").value("settings")["distance"].toDouble(), 3);
    }

    void aNewShapeOffersItsOwnParameters()
    {
        Workbench bench(cubeOfTwo());
        bench.run("shape.add", {{"shape", "cylinder"},
                                {"name", "pillar"},
                                {"min", QJsonArray{0, 0, 0}},
                                {"max", QJsonArray{1, 1, 1}}});
        const QJsonObject settings = bench.run("edit.last")["settings"].toObject();
        QVERIFY(settings.contains("sides") && !settings.contains("steps"));
        bench.run("edit.adjust", setting("sides", 5));
        QCOMPARE(bench.entity("pillar").mesh.faceCount(), 7U);
    }

    void aSelectionIsMirroredAsAWhole()
    {
        Workbench bench(cubeOfTwo());
        bench.add("floor", boxMesh({{-5, -2, -5}, {5, -1, 5}}));
        bench.run("select.all");
        bench.run("entity.mirror");
        QVERIFY(bench.hasVertexAt({11, 1, 1}));
    }

    void aMirrorLiesInTheSelectedFace()
    {
        Workbench bench(cubeOfTwo(), affine(Mat3(-2, 0, 0, 0, 1, 0, 0, 0, 3), Vec3(0)));
        bench.selectAt(ElementKind::Face, {{0, 0, -3}});
        bench.run("entity.mirror");
        QVERIFY(bench.hasVertexAt({2, 1, -9}));
        QCOMPARE(bench.flaws(), "");
    }

    void theSettingsOfAModifierAreReadBack()
    {
        const QJsonArray up{0, 1, 0};
        const std::vector<QJsonObject> wanted{
            {{"normal", QJsonArray{0, 0, 1}}, {"point", QJsonArray{0, 0, 9}}, {"fixed", true}},
            {{"count", 2}, {"by", QJsonArray{1, 8, 3}}, {"butt", false}},
            {{"count", 4},
             {"angle", -90},
             {"axis", up},
             {"pivot", QJsonArray{20, 0, 3}},
             {"fixed", false}}};
        const Mat3 axes = rotationAbout({1, 2, 3}, 40) * Mat3(-2, 0, 0, 0, 3, 0, 0, 0, 0.5);
        Workbench bench(cubeOfTwo(), affine(axes, {5, 6, 7}));
        for (std::size_t at = 0; at < wanted.size(); ++at) {
            bench.run(modifierCommandName(ModifierKinds[at]), wanted[at]);
            QCOMPARE(
                settingsOf(bench.entity().recipe->stack().modifiers[at], bench.entity().transform),
                wanted[at]);
        }
        bench.run("entity.array", {{"number", 2}, {"count", 5}});
        bench.run("entity.remove_modifiers", {{"number", 1}});
        QCOMPARE(bench.mesh().faceCount(), 6U * 5 * 4);
        QVERIFY(bench.refuses("entity.remove_modifiers", {{"number", 3}}, "no number 3"));
    }

    void modifiersStayLiveInAFile()
    {
        Workbench bench(cubeOfTwo());
        bench.run("entity.mirror");
        bench.run("entity.radial_array", {{"count", 5}});
        const QByteArray bytes = nativeText(bench.document.scene());
        bench.document.reset(*opened(bytes));
        BW_COMPARE_NEAR(bench.volume(), 80);
        bench.run("entity.remove_modifiers", {{"entities", QJsonArray{"mesh"}}});
        BW_COMPARE_NEAR(bench.volume(), 8);

        for (const char* damaged : {"count 0", "count 99999", "count 5 axes 9"})
            QVERIFY(!opened(QByteArray(bytes).replace("count 5", damaged)));
    }
};

BW_SUITE(TestAdjusting);

} // namespace bw

#include "TestAdjusting.moc"
