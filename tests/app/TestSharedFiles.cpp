#include "app/actions/Actions.h"
#include "app/window/NoticeBar.h"
#include "core/io/native/NativeFormat.h"
#include "tests/app/WindowRig.h"
#include "tests/support/Suite.h"

#include <QAbstractButton>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLabel>
#include <QListWidget>
#include <QProcess>
#include <QStandardPaths>

namespace bw {
namespace {

QString editorProgram()
{
    return QCoreApplication::applicationDirPath() + "/blockwright";
}

/// Opens the file in an editor of its own, if it is there, and saves it after the commands.
void editFile(const QString& path, const std::vector<Call>& calls)
{
    Editor editor;
    QVERIFY(!QFile::exists(path) || editor.run("file.open", {{"path", path}}));
    for (const Call& call : calls)
        QVERIFY(editor.run(call.command, call.arguments));
    QVERIFY(editor.run("file.save", {{"path", path}}));
}

Call boxCall(const QString& name, double x)
{
    return {"shape.add",
            {{"shape", "box"},
             {"name", name},
             {"min", QJsonArray{x, 0, 0}},
             {"max", QJsonArray{x + 1, 1, 1}}}};
}

std::vector<Call> liftCalls(double height)
{
    return {{"select.set", {{"kind", "entity"}, {"items", QJsonObject{{"crate", QJsonArray()}}}}},
            {"transform.move", {{"by", QJsonArray{0, height, 0}}}}};
}

QStringList namesIn(const Scene& scene)
{
    QStringList names;
    for (const Entity* entity : scene.entities())
        names << entity->name;
    names.sort();
    return names;
}

/// A repository with one level, and the merge driver as the manual sets it up.
class Repository {
public:
    Repository()
    {
        git({"init", "-q", "-b", "ours"});
        git({"config", "merge.blockwright.driver", "'" + editorProgram() + "' merge %O %A %B %A"});
        writeFile(m_folder.filePath(".gitattributes"), "*.blockout merge=blockwright\n");
        QDir(m_folder.path()).mkdir("levels");
        commit(
            {boxCall("crate", 0),
             {"guide.add", {{"point", QJsonArray{0, 0, 0}}, {"direction", QJsonArray{1, 0, 0}}}}});
    }

    QString level() const { return m_folder.filePath("levels/hall.blockout"); }

    int merge(const std::vector<Call>& ours, const std::vector<Call>& theirs)
    {
        git({"checkout", "-q", "-b", "theirs"});
        commit(theirs);
        git({"checkout", "-q", "ours"});
        commit(ours);
        return git({"merge", "-q", "--no-edit", "theirs"});
    }

private:
    int git(const QStringList& arguments)
    {
        QProcess process;
        process.setWorkingDirectory(m_folder.path());
        process.setEnvironment({"PATH=" + qEnvironmentVariable("PATH"), "HOME=" + m_folder.path()});
        process.start("git",
                      QStringList{"-c", "user.name=test", "-c", "user.email=test@localhost"} +
                          arguments);
        return process.waitForFinished() ? process.exitCode() : -1;
    }

    void commit(const std::vector<Call>& calls)
    {
        editFile(level(), calls);
        QCOMPARE(git({"add", "."}), 0);
        QCOMPARE(git({"commit", "-q", "-m", "Edit"}), 0);
    }

    QTemporaryDir m_folder;
};

QAbstractButton* buttonSaying(WindowRig& rig, const QString& words)
{
    for (QAbstractButton* button : rig.window.findChildren<QAbstractButton*>())
        if (button->text() == words && button->isVisible())
            return button;
    return nullptr;
}

QString noticeOf(WindowRig& rig)
{
    QString words;
    for (const QLabel* label : rig.window.notice().findChildren<QLabel*>())
        words += label->isVisible() ? label->text() : QString();
    return words;
}

} // namespace

class TestSharedFiles : public QObject {
    Q_OBJECT
private slots:
    void init() { WindowRig::forgetSettings(); }

    void aPrefabWhoseFileChangesIsOfferedForReloading()
    {
        WindowRig rig(Driver::Person);
        const QString path = rig.folder.filePath("cargo.blockout");
        editFile(path, {boxCall("crate", 0)});
        rig.run("prefab.place", {{"prefab", path}});
        editFile(path, {boxCall("barrel", 2)});
        QTRY_VERIFY(noticeOf(rig).contains("cargo"));
        QCOMPARE(rig.editor.document().scene().entityCount(), 2U);
        buttonSaying(rig, "Reload")->click();
        QTRY_COMPARE(rig.editor.document().scene().entityCount(), 3U);
    }

    void gitMergesSeparateWork()
    {
        if (QStandardPaths::findExecutable("git").isEmpty())
            QSKIP("It needs git.");
        const auto work = [](const QString& name, double x) {
            return std::vector{
                boxCall(name, x),
                Call{"guide.add",
                     {{"point", QJsonArray{x, 0, 0}}, {"direction", QJsonArray{0, 1, 0}}}},
                Call{"view.set", {{"eye", QJsonArray{x, 9, 9}}}}};
        };
        Repository repository;
        QCOMPARE(repository.merge(work("left", -3), work("right", 3)), 0);
        Editor editor;
        QVERIFY(editor.run("file.open", {{"path", repository.level()}}));
        QCOMPARE(namesIn(editor.document().scene()), (QStringList{"crate", "left", "right"}));
        QCOMPARE(editor.run("guide.list")->value("guides").toArray().size(), 3);
        QCOMPARE(editor.run("view.get")->value("eye")[0], -3);
    }

    void aClashInGitIsSettledInTheWindow()
    {
        if (QStandardPaths::findExecutable("git").isEmpty())
            QSKIP("It needs git.");
        Repository repository;
        QCOMPARE(repository.merge(liftCalls(1), liftCalls(2)), 1);
        WindowRig rig;
        rig.window.actions().trigger("file.open", {{"path", repository.level()}});
        QTRY_VERIFY(buttonSaying(rig, "Keep Theirs") != nullptr);
        buttonSaying(rig, "Keep Theirs")->click();
        QCOMPARE(namesIn(rig.editor.document().scene()), QStringList{"crate"});
        QCOMPARE(rig.run("scene.list").value("entities")[0]["min"][1], 2);
    }

    void theProgramsRefuseADamagedFileAndNameChanges()
    {
        const QTemporaryDir folder;
        const QString before = folder.filePath("a.blockout");
        const QString after = folder.filePath("b.blockout");
        editFile(before, {boxCall("crate", 0), boxCall("gone", 2)});
        editFile(after, {boxCall("crate", 0.5),
                         {"shape.add",
                          {{"shape", "cone"},
                           {"name", "new"},
                           {"min", QJsonArray{5, 0, 0}},
                           {"max", QJsonArray{7, 1, 1}}}}});
        QProcess process;
        process.start(editorProgram(), {"diff", before, after});
        QVERIFY(process.waitForFinished());
        const QJsonDocument diff = QJsonDocument::fromJson(process.readAll());
        QCOMPARE(diff["added"], QJsonArray{"new"});
        QCOMPARE(diff["removed"], QJsonArray{"gone"});
        QCOMPARE(diff["changed"], QJsonArray{"crate"});

        const QByteArray kept = contentsOf(after);
        writeFile(folder.filePath("bad"), kept.left(kept.size() / 2));
        process.start(editorProgram(), {"merge", before, after, folder.filePath("bad"), after});
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 2);
        QCOMPARE(contentsOf(after), kept);
    }

    void aChangeOnDiskIsNoticedComparedAndMerged()
    {
        WindowRig rig(Driver::Person);
        const QString path = rig.folder.filePath("hall.blockout");
        editFile(path, {boxCall("crate", 0)});
        rig.run("file.open", {{"path", path}});
        rig.addBox("mine", Vec3(5), Vec3(6));
        editFile(path, {boxCall("yours", 2)});
        QTRY_VERIFY(buttonSaying(rig, "Compare") != nullptr);
        buttonSaying(rig, "Compare")->click();
        QCOMPARE(rig.run("compare.list").value("added"), QJsonArray{"mine"});
        QTRY_VERIFY(rig.showing<QListWidget>() != nullptr);

        const QByteArray theirs = contentsOf(path);
        rig.window.actions().trigger("file.save");
        QCOMPARE(contentsOf(path), theirs);
        QTRY_VERIFY(buttonSaying(rig, "Merge") != nullptr);
        buttonSaying(rig, "Merge")->click();
        rig.window.actions().trigger("file.save");
        Progress progress;
        QCOMPARE(namesIn(*loadNative(path, progress)), (QStringList{"crate", "mine", "yours"}));
    }

    void playingExportsAndRunsTheCommandWithNoShell()
    {
        if (QStandardPaths::findExecutable("sh").isEmpty())
            QSKIP("It needs sh.");
        WindowRig rig;
        rig.addThreeBoxes();
        QVERIFY(rig.editor.commands().run("engine.play").error().message.contains("Preferences"));
        const QString file = rig.folder.filePath("a {x} $(b); c.glb");
        writeFile(rig.folder.filePath("game.sh"),
                  "test -s \"$1\" && echo \"error at $2\" >&2; exit 3");
        rig.run("export.set", {{"path", file}});
        rig.run("preferences.set", {{"engine_command", "sh game.sh {file} {x},{y},{z}"}});
        rig.run("view.set",
                {{"eye", QJsonArray{0.5, 9, 0.25}}, {"target", QJsonArray{0.5, 0, 0.25}}});
        rig.run("pointer.move", {{"at", QJsonArray{400, 300}}});
        QCOMPARE(rig.run("engine.play", {{"wait", 20}})["status"], 3);
        QCOMPARE(noticeOf(rig), "sh ended with status 3.\nerror at 0.5,1,0.25");

        rig.run("preferences.set", {{"engine_command", "no-such-engine"}});
        QVERIFY(
            rig.editor.commands().run("engine.play").error().message.contains("no-such-engine"));
    }
};

BW_SUITE(TestSharedFiles);

} // namespace bw

#include "TestSharedFiles.moc"
