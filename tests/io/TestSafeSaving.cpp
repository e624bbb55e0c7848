#include "core/base/SafeFile.h"
#include "core/base/TextFile.h"
#include "core/document/SceneSettings.h"
#include "core/io/native/NativeFormat.h"
#include "core/io/recovery/Recovery.h"
#include "core/io/recovery/RecoveryRecord.h"
#include "tests/edits/EditRig.h"
#include "tests/support/Suite.h"

#include <QDirIterator>
#include <QTemporaryDir>

namespace bw {
namespace {

void openIn(EditRig& rig, const QString& path)
{
    Progress progress;
    rig.document.reset(*loadNative(path, progress));
    rig.document.markSaved(path, digestOfFile(path));
}

/// Another editor adds a box to the file.
void addElsewhere(const QString& path)
{
    EditRig other;
    openIn(other, path);
    other.add("box", "theirs", {Vec3(5), Vec3(6)});
    other.run("file.save");
}

/// What a kill would leave at this moment.
RecoveryRecord leftByKill(Recovery& recovery)
{
    const RecoveryRecord work{"work-left"};
    (void)recovery.flush();
    QStringList files;
    for (QDirIterator walk(recoveryRoot(), QDir::Files, QDirIterator::Subdirectories);
         walk.hasNext();)
        files << walk.next();
    QDir().mkpath(folderOf(work));
    for (const QString& file : files)
        QFile::copy(file, folderOf(work) + '/' + QFileInfo(file).fileName());
    return findRecoveryRecords().at(0);
}

} // namespace

class TestSafeSaving : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<EditRig> m_rig;

    QString in(const QString& name) const { return m_folder->filePath(name); }
    QString level() const { return in("level.blockout"); }

private slots:
    void init()
    {
        QDir(recoveryRoot()).removeRecursively();
        m_folder = std::make_unique<QTemporaryDir>();
        m_rig = std::make_unique<EditRig>();
        m_rig->add("box", "floor", UnitBox);
        m_rig->run("file.save", {{"path", level()}});
        m_rig->add("box", "mine", {Vec3(2), Vec3(3)});
    }

    void anotherEditorsWorkIsErasedOnlyIfAskedFor()
    {
        addElsewhere(level());
        QCOMPARE(m_rig->run("file.changed")["changed"], true);
        QVERIFY(m_rig->refusal("file.save").contains("changed on disk"));
#ifdef Q_OS_UNIX
        QVERIFY(QFile::link(level(), in("link.blockout")));
        QVERIFY(m_rig->refusal("file.save", {{"path", in("link.blockout")}}).contains("on disk"));
#endif
        QVERIFY(m_rig->document.modified() && readFile(level())->contains("theirs"));
        m_rig->run("file.save", {{"overwrite", true}});
        QVERIFY(!readFile(level())->contains("theirs"));
        m_rig->run("file.save");
    }

    void theSameBytesOrNoFileAreNoChange()
    {
        QVERIFY(writeAtomically(level(), *readFile(level())));
        m_rig->run("file.save");
        QVERIFY(QFile::remove(level()));
        m_rig->run("file.save");
        QVERIFY(readFile(level())->contains("mine"));
    }

    void aMergeLetsSavingGoOnUntilItIsUndone()
    {
        addElsewhere(level());
        QCOMPARE(m_rig->run("file.merge").value("conflicts"), QJsonArray());
        QCOMPARE(m_rig->document.scene().entityCount(), 3U);
        QVERIFY(m_rig->document.modified());
        m_rig->run("edit.undo");
        QVERIFY(m_rig->refusal("file.save").contains("changed on disk"));
        m_rig->run("edit.redo");
        m_rig->run("file.save");
        QVERIFY(readFile(level())->contains("theirs") && readFile(level())->contains("mine"));
    }

    void reloadingCanBeUndone()
    {
        addElsewhere(level());
        m_rig->run("file.reload");
        QVERIFY(!m_rig->document.modified() && m_rig->bytes() == *readFile(level()));
        m_rig->run("edit.undo");
        QVERIFY(m_rig->document.modified() && m_rig->bytes().contains("mine"));
    }

    void recoveredWorkKnowsWhatItsFileHeld()
    {
        Recovery recovery(m_rig->document);
        const RecoveryRecord work = leftByKill(recovery);
        addElsewhere(level());
        EditRig later;
        QVERIFY(Recovery(later.document).recover(work));
        QVERIFY(later.refusal("file.save").contains("changed on disk"));
        later.run("file.merge");
        QCOMPARE(later.document.scene().entityCount(), 3U);
        later.run("file.save");
    }

    void workOfAnOlderEditorGoesByTheTimeOfItsFile()
    {
        for (const bool newer : {true, false}) {
            Recovery recovery(m_rig->document);
            const RecoveryRecord work = leftByKill(recovery);
            QVERIFY(QFile::remove(folderOf(work) + "/ancestor"));
            QFile file(level());
            QVERIFY(file.open(QIODevice::Append));
            file.setFileTime(QDateTime::currentDateTime().addSecs(newer ? 60 : -60),
                             QFile::FileModificationTime);
            file.close();
            EditRig later;
            QVERIFY(Recovery(later.document).recover(work));
            QCOMPARE(!later.commands.run("file.save"), newer);
        }
    }

    void aRecordThatComesTwiceIsRefusedWithItsLine()
    {
        const QByteArrayList lines{"blockout 2",           "units m",     "entity \"a\"",
                                   "offset 1 0 0",         "shape plane", "box 0 0 0 1 0 1",
                                   "stand +y +z",          "set rows 1",  "set columns 1",
                                   "uv 0 0 0 1 0 1 1 0 1", "end"};
        Progress progress;
        QVERIFY(sceneFromNative(lines.join('\n'), {}, progress));
        for (const int twice : {1, 3, 4, 5, 6, 7, 9}) {
            QByteArrayList doubled = lines;
            doubled.insert(twice, lines[twice]);
            const auto scene = sceneFromNative(doubled.join('\n'), {}, progress);
            // UVs are checked once the entity has its faces.
            const QString line = QString("line %1:").arg(twice == 9 ? 3 : twice + 2);
            QVERIFY2(!scene && scene.error().message.contains(line), lines[twice]);
        }
    }

    void aCopyHasAnExportOfItsOwn()
    {
        m_rig->run("export.set", {{"path", in("level.glb")}, {"on_save", true}});
        m_rig->run("file.save");
        const QByteArray first = *readFile(in("level.glb"));
        m_rig->add("box", "more", UnitBox);
        QCOMPARE(m_rig->run("file.save", {{"path", in("copy.blockout")}})["exported"],
                 in("copy.glb"));
        QVERIFY(!m_rig->document.modified());
        QVERIFY(readFile(in("copy.blockout"))->contains("copy.glb"));

        // Its export would be the first scene's again.
        QVERIFY(QFile::remove(level()));
        const QJsonObject reply = m_rig->run("file.save", {{"path", level()}});
        QVERIFY(!reply.contains("exported") &&
                reply["warnings"][0].toString().contains("level.glb"));
        QCOMPARE(*readFile(in("level.glb")), first);
    }

    void pathsStartAtTheRealFile()
    {
#ifndef Q_OS_UNIX
        QSKIP("Qt makes symbolic links only on POSIX.");
#endif
        QVERIFY(QDir().mkpath(in("game/levels")));
        QVERIFY(QFile::link(in("game/levels"), in("shortcut")));
        m_rig->run("export.set", {{"path", in("game/a.glb")}});
        QVERIFY(writeAtomically(in("shortcut/m.png"), "picture"));
        m_rig->run("material.assign", {{"material", "m"}, {"image", in("shortcut/m.png")}});
        m_rig->run("file.save", {{"path", in("shortcut/a.blockout")}});
        const QByteArray saved = *readFile(in("game/levels/a.blockout"));
        QVERIFY(saved.contains(" \"../a.glb") && saved.contains(" \"m.png"));

        QVERIFY(QFile::link(in("game/levels/a.blockout"), in("link.blockout")));
        for (const char* way : {"link.blockout", "shortcut/a.blockout"}) {
            EditRig rig;
            openIn(rig, in(way));
            QCOMPARE(rig.document.scene().settings().exporting.path,
                     QDir(in("game")).canonicalPath() + "/a.glb");
            rig.run("file.save");
            QCOMPARE(*readFile(in("game/levels/a.blockout")), saved);
        }
    }
};

BW_SUITE(TestSafeSaving);

} // namespace bw

#include "TestSafeSaving.moc"
