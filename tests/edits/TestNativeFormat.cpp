#include "core/base/TextFile.h"
#include "core/document/ReferenceImage.h"
#include "core/document/SceneSettings.h"
#include "core/io/native/NativeFormat.h"
#include "tests/edits/EditRig.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QStringEncoder>
#include <QTemporaryDir>

#include <csignal>
#include <random>
#ifdef Q_OS_UNIX
#include <sys/resource.h>
#endif

namespace bw {
namespace {

QByteArray firstVersion()
{
    return *readFile(fixturePath("version1.blockout"));
}

Result<Scene> parsed(const QByteArray& bytes)
{
    Progress progress;
    return sceneFromNative(decodedText(bytes), {"a.blockout", "/levels"}, progress);
}

/// The text after opening and saving, or why it does not open.
QByteArray savedAgain(const QByteArray& bytes)
{
    const auto scene = parsed(bytes);
    return scene ? nativeText(*scene, {{}, "/levels"}) : scene.error().message.toUtf8();
}

} // namespace

class TestNativeFormat : public QObject {
    Q_OBJECT
private slots:
    void theFirstVersionOpensAndSavesTheSame()
    {
        QCOMPARE(savedAgain(firstVersion()), firstVersion().replace("blockout 1", "blockout 2"));
        EditRig rig;
        rig.document.reset(*parsed(firstVersion()));
        QVERIFY(rig.bounds("stairs") == (Box{{0.1, 0, -3}, {2.1, 2, 1}}));
        QCOMPARE(rig.volume("stairs.001"), 2 * 16 * 5 / 8.0);
        QCOMPARE(rig.volume("wall"), 7 * 0.25 * 3);
        QVERIFY(rig.entity("stairs").mesh.stamp() == rig.entity("stairs.001").mesh.stamp());
        QVERIFY(rig.entity("stairs").parent == rig.entity("häuschen").id);
        QCOMPARE(rig.entity("stairs").mesh.material(2), 1U);
        QVERIFY(rig.entity("wedge").mesh.faceHidden(3));
        QCOMPARE(rig.entity("plan").image()->path, "/levels/plans/ground floor.png");
        QVERIFY(rig.document.scene().settings().bookmarks[1].orthographic);
    }

    void itOpensAsOtherEditorsSaveIt()
    {
        const QByteArray plain = firstVersion();
        QStringEncoder wide(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom);
        for (const QByteArray& variant :
             {QByteArray(plain).replace("\n", "\r\n"), QByteArray(plain).replace('\n', '\r'),
              QByteArray(plain).replace("\n  ", " # why\n\n\t"), "\xEF\xBB\xBF\n" + plain.trimmed(),
              QByteArray(wide.encode(QString::fromUtf8(plain)))})
            QCOMPARE(savedAgain(variant), savedAgain(plain));
    }

    void anyNameAndAnyDoubleSurvives()
    {
        std::mt19937_64 random(2);
        MeshData data;
        for (int count = 0; count < 3000; ++count)
            data.addVertex(Vec3(std::ldexp(static_cast<double>(random()), -36 - count % 1100)));
        const QStringList names{"",      " a ",    "\"\\",        "x\nend\r",   "# \\u0041",
                                "日本😀", QChar(0), QChar(0xD800), QChar(0xFEFF)};
        Scene scene;
        for (const QString& name : names)
            scene.add({.name = name, .mesh = name.isEmpty() ? Mesh(data) : Mesh()});

        const auto opened = parsed(nativeText(scene));
        QVERIFY(opened);
        for (const QString& name : names)
            QVERIFY(opened->find(name) != nullptr);
        QVERIFY(opened->find("")->mesh.data() == data);
    }

    void movingAnEntityChangesOneLine()
    {
        EditRig rig;
        rig.document.reset(*parsed(firstVersion()));
        const QByteArray before = rig.bytes();
        rig.select({"wedge"});
        rig.move({1, 2, 3});
        QCOMPARE(rig.bytes().replace("  offset 1 2 3\n", ""), before);
    }

    void aFileCutShortAnywhereIsRefused()
    {
        const QByteArray whole = firstVersion().trimmed();
        for (qsizetype size = 0; size < whole.size(); ++size)
            QVERIFY2(savedAgain(whole.left(size)).startsWith("a.blockout, line"), whole.left(size));
    }

    void damageIsRefusedWithItsPlaceAndCause()
    {
        const std::vector<std::array<const char*, 3>> cases{
            {"blockout 1", "blockout 3", "line 1: The file is of version 3, from a newer"},
            {"f 1 2 3", "f 1 2 9", "line 44: The line uses vertex 9, but the entity has 5"},
            {"f 1 2 3", "f 1 2 2", "same corner twice"},
            {"f 1 2 3", "f 1 2", "three corners"},
            {"offset 0.1", "offset 0,1", "decimal point"},
            {"offset 0.1", "offset nan", "line 12"},
            {"offset 0.1", "offset 1e15", "further than"},
            {"offset 0.1", "offset 0 0.1", "the end of the line"},
            {"steps 4", "steps 4000000000", "must be from 1 to 1000"},
            {"hide 3 1", "hide 3 4000000000", "has only 4"},
            {"  locked\n  shape", "<<<<<<< HEAD\n  shape", "line 25: A merge conflict"},
            {"  hidden\n", "  stored 5\n", "keyword"},
            {"entity \"wall\"", "entity \"stairs\"", "used twice"},
            {"entity \"häuschen\"", "entity \"häuschen\"\nparent \"stairs\"", "circle"},
            {"instance \"stairs\"", "instance \"stairs.001\"", "mesh of its own"},
            {"on \"props\"", "on \"gone\"", "no layer"},
            {"end\n", "end\nend\n", "more after"}};
        for (const auto& [good, bad, cause] : cases) {
            const QByteArray message = savedAgain(firstVersion().replace(good, bad));
            QVERIFY2(message.contains(cause), message);
        }
    }

    void whatOpensDespiteRandomDamageSavesSoundly()
    {
        std::mt19937 random(3);
        const QByteArray whole = firstVersion();
        const auto somewhere = [&] { return static_cast<qsizetype>(random()) % whole.size(); };
        for (int round = 0; round < 5000; ++round) {
            QByteArray damaged = whole;
            damaged[somewhere()] = whole[somewhere()];
            if (const QByteArray saved = savedAgain(damaged); saved.startsWith("blockout"))
                QCOMPARE(savedAgain(saved), saved);
        }
    }

    void aFullDiskLeavesTheOldFileWhole()
    {
#ifndef Q_OS_UNIX
        QSKIP("Only POSIX can limit the size of a file.");
#else
        const QTemporaryDir folder;
        const QJsonObject file{{"path", folder.filePath("a.BLOCKOUT")}};
        EditRig rig;
        rig.run("file.save", file);
        const QByteArray old = rig.bytes();
        rig.add("box", "a", UnitBox);

        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit full{static_cast<rlim_t>(old.size()), usual.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &full);
        const QString message = rig.refusal("file.save");
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);

        QVERIFY(message.contains("could not be written") && !message.contains("Unknown"));
        QVERIFY(rig.document.modified());
        QCOMPARE(*readFile(rig.document.path()), old);
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden).size(), 1);
        rig.run("file.save");
        QVERIFY(!rig.document.modified());
#endif
    }

    void pastingBringsChildrenMaterialsAndLinks()
    {
        EditRig from;
        from.document.reset(*parsed(firstVersion()));
        from.run("edit.copy", {{"entities", QJsonArray{"häuschen", "stairs.001"}}});
        EditRig into;
        Scene scene;
        scene.setMaterial({"other"});
        into.document.reset(scene);
        into.run("edit.paste", {{"by", xyz(0, 10, 0)}});

        const Entity& stairs = into.entity("stairs");
        QCOMPARE(into.bounds("stairs").min.y, 10.0);
        QVERIFY(stairs.parent == into.entity("häuschen").id);
        QVERIFY(stairs.link != Stamp::None && stairs.link == into.entity("stairs.001").link);
        QCOMPARE(into.document.scene().materials()[stairs.mesh.material(1)].name, "brick \"red\"");
    }

    void importingAddsToTheSceneAsOneStep()
    {
        EditRig rig;
        rig.add("box", "wall", UnitBox);
        const QByteArray before = rig.bytes();
        rig.run("file.import", {{"path", fixturePath("version1.blockout")}});
        QCOMPARE(rig.volume("wall.001"), 7 * 0.25 * 3);
        rig.run("edit.undo");
        QCOMPARE(rig.bytes(), before);
    }
};

BW_SUITE(TestNativeFormat);

} // namespace bw

#include "TestNativeFormat.moc"
