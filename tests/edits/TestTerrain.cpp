#include "core/document/SceneIndex.h"
#include "core/mesh/Measures.h"
#include "tests/edits/GroundRig.h"
#include "tests/support/Suite.h"

#include <QFile>
#include <QImage>
#include <QTemporaryDir>

#include <numbers>
#include <random>

namespace bw {
namespace {

QJsonObject strokeOf(const char* mode, const std::vector<Vec3>& points, QJsonObject more = {})
{
    QJsonArray list;
    for (const Vec3& point : points)
        list.append(toJson(point));
    more.insert("mode", mode);
    more.insert("points", list);
    more.insert("entities", QJsonArray{"ground"});
    return more;
}

} // namespace

class TestTerrain : public QObject {
    Q_OBJECT
private slots:
    void aDabHasTheVolumeOfItsFalloffTimesThePressure()
    {
        GroundRig rig(10, 0.125);
        rig.run("mesh.thicken", {{"distance", 2}});
        rig.run("terrain.stroke", strokeOf("raise", {Vec3(0)}, {{"radius", 4}}));
        const double hill = 0.3 * std::numbers::pi * 16;
        QVERIFY(closeTo(rig.volume("ground"), 200 + hill, 1e-3));
        rig.run("terrain.stroke",
                strokeOf("lower", {{0, 1, 0}}, {{"pressures", QJsonArray{0.25}}}));
        QVERIFY(closeTo(rig.volume("ground"), 200 + 0.75 * hill, 1e-3));
        QCOMPARE(rig.bounds("ground").min.y, -2);
    }

    void flatteningAndRampsAreExactInTheCore()
    {
        GroundRig rig(32, 1, {1000, 5, 0});
        rig.run("transform.rotate", {{"angle", 20}});
        rig.run("mesh.randomise", {{"along", "y"}, {"distance", 1}});
        const std::vector<Vec3> before = rig.points();
        rig.run("terrain.stroke", strokeOf("ramp", {{992, 5, -8}, {1008, 13, -8}}));
        rig.run("terrain.stroke",
                strokeOf("flatten", {{1000, 5, 8}}, {{"height", -30}, {"radius", 6}}));
        int exact = 0;
        for (VertexId vertex = 0; vertex < before.size(); ++vertex) {
            const Vec3 point = rig.vertex("ground", vertex);
            const double along = std::clamp(point.x - 992, 0.0, 16.0);
            const double fromRamp = std::hypot(point.x - 992 - along, point.z + 8);
            const double fromPit = std::hypot(point.x - 1000, point.z - 8);
            QVERIFY(fromRamp > 2 || closeTo(point.y, 5 + along / 2));
            QVERIFY(fromPit > 3 || closeTo(point.y, -30));
            QVERIFY(fromRamp < 4 || fromPit < 6 || point == before[vertex]);
            exact += fromRamp <= 2 || fromPit <= 3 ? 1 : 0;
        }
        QVERIFY(exact > 80);
    }

    void smoothingSpreadsASpikeAndLeavesASlope()
    {
        GroundRig rig;
        rig.run("mesh.shear", {{"axis", "+x"}, {"towards", "y"}, {"angle", 45}});
        rig.selectAt(0, 0);
        rig.move({0, 1, 0});
        rig.run("terrain.stroke",
                strokeOf("smooth", {{0, 8, 0}}, {{"radius", 1000}, {"strength", 1}}));
        // The chance that a lazy walk on the grid is back after four steps.
        QVERIFY(closeTo(rig.heightAt(0, 0), 8 + (1 + 6 * 0.25 + 36.0 / 256) / 16, 1e-4));
        QVERIFY(closeTo(rig.heightAt(3, 3), 11, 1e-4));
    }

    void onlyTheStoreyUnderTheBrushAndAnySideOfAMeshIsSculpted()
    {
        GroundRig rig;
        rig.run("entity.duplicate", {{"by", xyz(0, 10, 0)}});
        rig.select({"ground", "ground.001"});
        rig.run("entity.merge");
        rig.run("terrain.stroke", strokeOf("lower", {Vec3(0)}));
        QCOMPARE(rig.bounds("ground").min.y, -1);
        QCOMPARE(rig.heightAt(0, 0), 10);

        GroundRig cliff;
        cliff.run("transform.rotate", {{"axis", xyz(1, 0, 0)}, {"angle", 90}});
        QVERIFY(cliff.run("terrain.stroke", strokeOf("raise", {Vec3(0)})).contains("warnings"));
        cliff.run("terrain.stroke", strokeOf("raise", {Vec3(0)}, {{"up", xyz(0, 0, 1)}}));
        QCOMPARE(cliff.bounds("ground").max.z, 1);
    }

    void sculptingBeforeOrAfterCutsAndCopiesIsTheSame()
    {
        std::array<GroundRig, 2> rigs;
        const auto hillAt = [](const Vec3& point) { return strokeOf("raise", {point, point}); };
        for (GroundRig& rig : rigs)
            rig.run("mesh.thicken", {{"distance", 4}});
        rigs[0].run("terrain.stroke", hillAt({1, 0, 2}));
        for (GroundRig& rig : rigs) {
            rig.add("box", "shaft", {{0.2, -9, 0.3}, {2.4, 9, 2.6}});
            rig.run("csg.subtract",
                    {{"entities", QJsonArray{"ground", "shaft"}}, {"name", "mine"}});
            rig.select({"mine"});
            rig.run("entity.mirror", {{"point", xyz(20, 0, 0)}});
            rig.run("prefab.make", {{"name", "hills"}});
            rig.run("prefab.place", {{"prefab", "hills"}, {"at", xyz(0, 0, 50)}, {"heading", 30}});
        }
        QJsonObject onTwin = hillAt({39, 0, 2});
        onTwin["entities"] = QJsonArray{"mine"};
        const QJsonObject reply = rigs[1].run("terrain.stroke", onTwin);
        QVERIFY(!reply["warnings"].toVariant().toStringList().join(' ').contains("freezes"));
        for (const char* name : {"mine", "mine.001"}) {
            QVERIFY(rigs[1].entity(name).boolean() != nullptr && rigs[1].entity(name).repeats());
            QVERIFY(closeTo(rigs[0].volume(name), rigs[1].volume(name), 1e-6));
        }
        QVERIFY(rigs[1].volume("mine") > 2 * 4 * (256 - 2.2 * 2.3) + 20);
    }

    void aStrokeOverASeamIsThatOfWholeGround()
    {
        GroundRig whole(8);
        GroundRig half(8, 1, {4, 0, 0});
        half.run("entity.mirror", {{"point", xyz(0, 0, 0)}});
        for (GroundRig* rig : {&whole, &half})
            for (const char* mode : {"raise", "smooth"})
                rig->run("terrain.stroke",
                         strokeOf(mode, {{0, 0, 0}, {0, 0, 0.5}}, {{"radius", 3}}));
        for (const Vec3& point : whole.points())
            QVERIFY(closeTo(half.heightAt(point.x, point.z), point.y));
    }

    void aGrowingPreviewIsTheStrokeAndKeepsItsBoundsTight()
    {
        GroundRig dragged;
        GroundRig scripted;
        std::mt19937 random(3);
        std::uniform_real_distribution<double> place(-9, 9);
        for (const char* mode : {"raise", "lower", "flatten", "smooth"}) {
            std::vector<Vec3> points;
            while (points.size() < 40) {
                const double x = place(random);
                points.emplace_back(x, 1, place(random));
                QVERIFY(dragged.document.preview([&] {
                    dragged.run("terrain.stroke", strokeOf(mode, points));
                    return Status();
                }));
                QCOMPARE(dragged.document.index().bounds(), dragged.bounds("ground"));
            }
            dragged.document.keepPreview();
            scripted.run("terrain.stroke", strokeOf(mode, points));
            QVERIFY(dragged.points() == scripted.points());
        }
        QCOMPARE(dragged.document.history().position(), scripted.document.history().position());
    }

    void aHeightMapKeepsAllSixteenBitsBothWays()
    {
        const QTemporaryDir folder;
        QImage picture(5, 3, QImage::Format_Grayscale16);
        const auto sampleAt = [](int x, int y) {
            return static_cast<quint16>(x * 16001 + y * 257);
        };
        for (int y = 0; y < 3; ++y)
            for (int x = 0; x < 5; ++x)
                reinterpret_cast<quint16*>(picture.scanLine(y))[x] = sampleAt(x, y);
        QVERIFY(picture.save(folder.filePath("hills.png")));
        GroundRig rig;
        rig.run("terrain.import",
                {{"path", folder.filePath("hills.png")}, {"width", 8}, {"height", 65.535}});
        QVERIFY(closeTo(rig.heightAt(2, -2, "hills"), 48.003));
        QVERIFY(closeTo(rig.heightAt(-4, 2, "hills"), 0.514));

        for (const char* name : {"out.png", "out.r16"})
            rig.run("terrain.export", {{"path", folder.filePath(name)}, {"high", 65.535}});
        const QImage written(folder.filePath("out.png"));
        QFile raw(folder.filePath("out.r16"));
        QVERIFY(raw.open(QIODevice::ReadOnly));
        const QByteArray bytes = raw.readAll();
        QCOMPARE(written.format(), QImage::Format_Grayscale16);
        QCOMPARE(bytes.size(), 30);
        for (int at = 0; at < 15; ++at) {
            QCOMPARE(reinterpret_cast<const quint16*>(written.scanLine(at / 5))[at % 5],
                     sampleAt(at % 5, at / 5));
            QCOMPARE(quint8(bytes[2 * at]) + 256 * quint8(bytes[2 * at + 1]),
                     sampleAt(at % 5, at / 5));
        }
        QVERIFY(rig.refusal("terrain.import", {{"path", raw.fileName()}}).contains("columns"));
        rig.run("terrain.import", {{"path", raw.fileName()},
                                   {"columns", 5},
                                   {"width", 8},
                                   {"height", 65.535},
                                   {"flip", true}});
        QVERIFY(closeTo(rig.heightAt(2, 2, "out"), 48.003));
        QVERIFY(rig.run("terrain.import", {{"path", folder.filePath("hills.png")}, {"samples", 3}})
                    .contains("warnings"));
        QCOMPARE(rig.entity("hills.001").mesh.faceCount(), 2U);
    }

    void badInputIsRefusedWithItsCause()
    {
        const QTemporaryDir folder;
        GroundRig rig;
        const QString path = folder.filePath("cut.png");
        rig.run("terrain.export", {{"path", path}});
        QVERIFY(QFile::resize(path, 60));
        QVERIFY(rig.refusal("terrain.import", {{"path", path}}).contains("cut.png"));
        QVERIFY(
            rig.refusal("terrain.export", {{"path", folder.filePath("a.jpg")}}).contains(".r16"));
        QVERIFY(rig.refusal("terrain.export", {{"path", path}, {"high", -1}}).contains("above"));
        QVERIFY(rig.refusal("terrain.add", {{"cell", 0.001}}).contains("2048"));
        QVERIFY(rig.refusal("terrain.stroke", strokeOf("ramp", {Vec3(0)})).contains("two"));
        QVERIFY(rig.refusal("terrain.stroke", strokeOf("raise", {})).contains("points"));
        QVERIFY(rig.refusal("terrain.stroke",
                            strokeOf("raise", {Vec3(0)}, {{"pressures", QJsonArray{1, 1}}}))
                    .contains("each"));
    }
};

BW_SUITE(TestTerrain);

} // namespace bw

#include "TestTerrain.moc"
