#include "core/mesh/Measures.h"
#include "tests/io/SampleModels.h"
#include "tests/support/Suite.h"

#include <QRandomGenerator>
#include <QStringEncoder>

#include <future>

namespace bw {
namespace {

const QString WholeBox = "box 8v 12e 6f (0 0 0)-(1 2 3)";

void addFormatRows(bool withBinary)
{
    QTest::addColumn<QString>("name");
    QTest::addColumn<QByteArray>("contents");
    QTest::newRow("obj") << "box.obj" << boxObj();
    QTest::newRow("stl") << "box.stl" << boxTextStl();
    QTest::newRow("ply") << "box.ply" << boxPly("ascii");
    QTest::newRow("gltf") << "box.gltf" << asGltf(boxGltf());
    QTest::newRow("dae") << "box.dae" << boxCollada();
    QTest::newRow("fbx") << "box.fbx" << boxFbx();
    if (!withBinary)
        return;
    QTest::newRow("binary stl") << "box.STL" << boxBinaryStl();
    QTest::newRow("little-endian ply") << "box.ply" << boxPly("binary_little_endian");
    QTest::newRow("big-endian ply") << "box.Ply" << boxPly("binary_big_endian");
    QTest::newRow("glb") << "box.GLB" << asGlb(boxGltf());
}

bool keepsMeshRules(const Scene& scene, const Entity& entity)
{
    const Mesh& mesh = entity.mesh;
    bool sound = std::ranges::all_of(mesh.data().positions, [&](const Vec3& position) {
        return withinLimits(transformPoint(entity.transform, position));
    });
    for (FaceId face = 0; face < mesh.faceCount(); ++face) {
        const FaceLoop loop = mesh.loop(face);
        sound = sound && loop.size() >= 3 && mesh.material(face) < scene.materials().size();
        for (Index at = 0; at < loop.size(); ++at)
            sound =
                sound && loop[at] < mesh.vertexCount() && loop[at] != loop[(at + 1) % loop.size()];
    }
    return sound;
}

} // namespace

class TestModelFormats : public QObject {
    Q_OBJECT
private slots:
    void aBoxComesBackWeldedAndInQuads_data() { addFormatRows(true); }
    void aBoxComesBackWeldedAndInQuads()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, contents);
        QTest::failOnWarning(QRegularExpression("."));
        const auto loaded =
            std::async(std::launch::async, [&] { return loadSample(name, contents); }).get();
        QCOMPARE(summaryOf(loaded), WholeBox);
        QCOMPARE(loaded->warnings, QStringList());
        QVERIFY(isClosed(loaded->scene.find("box")->mesh));
        QCOMPARE(volumeOf(loaded->scene.find("box")->mesh), 6.0);
    }

    void lineEndsAndEncodingsChangeNothing_data() { addFormatRows(false); }
    void lineEndsAndEncodingsChangeNothing()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, contents);
        for (const char* lineEnd : {"\r\n", "\r", " \n\n"})
            QCOMPARE(summaryOf(loadSample(name, QByteArray(contents).replace("\n", lineEnd))),
                     WholeBox);
        QCOMPARE(summaryOf(loadSample(name, contents.trimmed())), WholeBox);
        for (const auto encoding :
             {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            QStringEncoder encoder(encoding, QStringEncoder::Flag::WriteBom);
            QCOMPARE(summaryOf(loadSample(name, encoder.encode(QString::fromUtf8(contents)))),
                     WholeBox);
        }
    }

    void aTruncatedFileIsRefusedByName_data() { addFormatRows(true); }
    void aTruncatedFileIsRefusedByName()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, contents);
        QRandomGenerator random(1);
        for (int round = 0; round < 15; ++round) {
            qsizetype size = random.bounded(8, static_cast<int>(contents.size()) - 8);
            // OBJ has no end mark, so a cut shows only in a line that lacks its numbers.
            if (name.endsWith("obj"))
                size = contents.lastIndexOf('\n', size) + 4;
            const QString outcome = outcomeOf(loadSample(name, contents.left(size)));
            QVERIFY2(outcome.startsWith(name) && outcome.contains("truncated"),
                     qPrintable(text("at %1: %2", size, outcome)));
        }
    }

    void aCorruptFileGivesAnErrorOrASoundScene_data() { addFormatRows(true); }
    void aCorruptFileGivesAnErrorOrASoundScene()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, contents);
        QRandomGenerator random(2);
        for (int round = 0; round < 30; ++round) {
            QByteArray damaged = contents;
            for (int count = 0; count <= round % 3; ++count)
                damaged[random.bounded(damaged.size())] = static_cast<char>(
                    round % 2 == 0 ? random.bounded(256) : '0' + random.bounded(10));
            const auto loaded = loadSample(name, damaged);
            if (!loaded)
                QVERIFY2(outcomeOf(loaded).startsWith(name), qPrintable(outcomeOf(loaded)));
            else
                for (const Entity* entity : loaded->scene.entities())
                    QVERIFY(keepsMeshRules(loaded->scene, *entity));
        }
    }

    void notANumberIsNamed_data() { addFormatRows(true); }
    void notANumberIsNamed()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, contents);
        contents.replace("1 2 0", "1 nan 0").replace("1,2,0", "1,nan,0");
        if (name.endsWith("gltf"))
            contents.replace("0.214", "NaN");
        // The number 3 in single precision.
        const auto three =
            QByteArray::fromHex(contents.contains("big_endian") ? "40400000" : "00004040");
        contents.replace(three, QByteArray::fromHex("7fc0c07f"));
        const QString outcome = outcomeOf(loadSample(name, contents));
        QVERIFY2(outcome.contains("NaN"), qPrintable(outcome));
    }

    void aCancelledLoadFails_data() { addFormatRows(true); }
    void aCancelledLoadFails()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, contents);
        const QString path = sampleFile(name, contents);
        Progress progress;
        QVERIFY(loadScene(path, {}, progress));
        QCOMPARE(progress.fraction(), 1.0);
        progress.cancel();
        QVERIFY(outcomeOf(loadScene(path, {}, progress)).contains("cancelled"));
    }

    void otherFilesAreToldApart()
    {
        QVERIFY(outcomeOf(loadSample("box.blend", "BLENDER")).contains("obj, gltf"));
        QVERIFY(outcomeOf(loadSample("box.obj", "# nothing\n")).contains("no geometry"));
        QVERIFY(outcomeOf(loadSample("box.glb", "version https://git-lfs.example\n"))
                    .contains("Git LFS"));
    }

    void aDamagedPlyHeaderNeverDropsFacesSilently()
    {
        const auto loaded =
            loadSample("box.ply", boxPly("ascii").replace("element face", "elem face"));
        QVERIFY(outcomeOf(loaded).startsWith("box.ply, line 8"));
    }

    void plyKeepsItsEdgesAndPoints()
    {
        QCOMPARE(
            summaryOf(loadSample("wire.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty "
                                             "double x\nproperty double y\nproperty double z\n"
                                             "property float nx\nelement edge 1\nproperty int "
                                             "vertex1\nproperty int vertex2\nend_header\n"
                                             "0 0 0 nan\n1 0 0 0\n0 5 0 0\n0 1\n")),
            "wire 3v 1e 0f (0 0 0)-(1 5 0)");
    }
};

BW_SUITE(TestModelFormats);

} // namespace bw

#include "TestModelFormats.moc"
