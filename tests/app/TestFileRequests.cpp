#include "app/dialogs/ExportDialog.h"
#include "app/dialogs/FileKinds.h"
#include "app/panels/AdjustPanel.h"
#include "app/settings/WindowSettings.h"
#include "app/window/FileRequests.h"
#include "app/window/NoticeBar.h"
#include "tests/app/WindowRig.h"
#include "viewport/panes/Panes.h"
#include "viewport/shell/Host.h"

#include <QAbstractButton>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QThread>

namespace bw {
namespace {

constexpr const char* Triangle = "o tile\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

void answer(WindowRig& rig, QMessageBox::StandardButton button)
{
    auto* question = rig.showing<QMessageBox>();
    QVERIFY(question != nullptr);
    question->button(button)->click();
    rig.settle();
}

void dropFile(WindowRig& rig, const QString& path, Qt::KeyboardModifiers modifiers = {})
{
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter(QPoint(50, 50), Qt::CopyAction | Qt::MoveAction, &data, {}, modifiers);
    QDropEvent drop({50, 50}, Qt::CopyAction | Qt::MoveAction, &data, {}, modifiers);
    QCoreApplication::sendEvent(&rig.window, &enter);
    QCoreApplication::sendEvent(&rig.window, &drop);
}

} // namespace

class TestFileRequests : public QObject {
    Q_OBJECT
private slots:
    void init() { WindowRig::forgetSettings(); }

    void theSampleLevelIsSoundAndStaysSoWhenARoomMoves()
    {
        WindowRig rig(Driver::Person);
        rig.window.actions().trigger("file.open", {{"path", SampleLevel}});
        QVERIFY(!rig.window.notice().isVisible());
        QVERIFY(rig.editor.document().scene().materials().size() > 3);
        QVERIFY(!rig.run("prefab.list")["prefabs"].toArray().isEmpty());
        QCOMPARE(rig.run("level.rules")["checks"].toArray().size(), 3);
        QCOMPARE(rig.run("level.check")["problems"].toArray(), QJsonArray());
        for (const char* room : {"Hall", "Store", "Tower"}) {
            rig.run("select.set",
                    {{"kind", "entity"}, {"items", QJsonObject{{room, QJsonArray()}}}});
            rig.run("transform.move", {{"by", QJsonArray{1, 0, -1}}, {"contents", true}});
            QCOMPARE(rig.run("level.check")["problems"].toArray(), QJsonArray());
        }
        QCOMPARE(loadWindowSettings().recentFiles, QStringList());
    }

    void everySampleOpensAndIsSavedSomewhereElse()
    {
        WindowRig rig;
        int samples = 0;
        for (const Entry& entry : rig.window.actions().entries())
            if (entry.command == "file.open" && entry.arguments.contains("path")) {
                rig.run(entry.command, entry.arguments);
                ++samples;
            }
        QCOMPARE(samples, QDir(":/samples").entryList({"*.blockout", "*.obj"}).size());
        rig.window.actions().trigger("file.save", {});
        QVERIFY(rig.showing<QFileDialog>() != nullptr);
    }

    void aJobThatCannotBeCancelledDoesNotOfferIt()
    {
        WindowRig rig(Driver::Person);
        std::atomic<bool> seen = false;
        bool offered = true;
        QTimer look;
        connect(&look, &QTimer::timeout, this, [&] {
            if (const auto* dialog = rig.showing<QDialog>("progress")) {
                offered = dialog->findChild<QAbstractButton*>()->isVisible();
                seen = true;
            }
        });
        look.start(10);
        Progress progress;
        progress.markOpaque();
        rig.editor.host().runLong("Working", progress, [&] {
            for (const QDeadlineTimer end(20'000); !seen && !end.hasExpired();)
                QThread::msleep(5);
        });
        QVERIFY(!offered);
    }

    void aDroppedFileOpensAndIsRemembered()
    {
        WindowRig rig(Driver::Person);
#ifdef Q_OS_WIN
        const QString name = "a [b].obj";
#else
        const QString name = "a [*] b.obj";
#endif
        const QString path = rig.folder.filePath(name);
        writeFile(path, Triangle);
        dropFile(rig, path);

        QTRY_VERIFY(rig.editor.document().scene().find("tile") != nullptr);
        QCOMPARE(loadWindowSettings().recentFiles, QStringList{path});
        QVERIFY(rig.window.windowHandle()->title().startsWith(name + " — "));
    }

    void aModelDroppedWithCtrlAndAPictureJoinTheScene()
    {
        WindowRig rig(Driver::Person);
        rig.addBox("A", Vec3(0), Vec3(1));
        writeFile(rig.folder.filePath("a.obj"), Triangle);
        dropFile(rig, rig.folder.filePath("a.obj"), Qt::ControlModifier);
        QTRY_COMPARE(rig.editor.document().scene().entityCount(), 2U);

        QImage picture(8, 8, QImage::Format_RGB32);
        picture.fill(Qt::white);
        QVERIFY(picture.save(rig.folder.filePath("plan.PNG")));
        dropFile(rig, rig.folder.filePath("plan.PNG"));
        QTRY_COMPARE(rig.editor.document().scene().entityCount(), 3U);
        QCOMPARE(rig.run("state.get").value("gesture"), true);
    }

    void aFailedOpenNamesTheFileAndKeepsTheScene()
    {
        WindowRig rig;
        rig.run("file.open", {{"path", SampleLevel}});
        const Stamp before = rig.editor.document().scene().stamp();
        rig.window.actions().trigger("file.open", {{"path", rig.folder.filePath("gone.obj")}});

        QCOMPARE(rig.editor.document().scene().stamp(), before);
        QVERIFY(rig.window.notice().isVisible());
        const auto labels = rig.window.notice().findChildren<QLabel*>();
        QVERIFY(labels.back()->text().contains("gone.obj"));
    }

    void changesAreDiscardedOnlyOnRequest()
    {
        WindowRig rig;
        rig.addBox("A", Vec3(0), Vec3(1));
        rig.key(Qt::Key_N, Qt::ControlModifier);
        answer(rig, QMessageBox::Cancel);
        QCOMPARE(rig.editor.document().scene().entityCount(), 1U);

        rig.action("file.new")->trigger();
        answer(rig, QMessageBox::Discard);
        QCOMPARE(rig.editor.document().scene().entityCount(), 0U);
    }

    void closingSavesFirstAndStaysOpenIfThatFails()
    {
        WindowRig rig;
        const QString path = rig.folder.filePath("level/hall.blockout");
        QVERIFY(QDir(rig.folder.path()).mkdir("level"));
        rig.run("file.save", {{"path", path}});
        rig.addBox("Pillar", Vec3(0), Vec3(1));

        QVERIFY(QDir(rig.folder.filePath("level")).removeRecursively());
        rig.window.close();
        answer(rig, QMessageBox::Save);
        QVERIFY(rig.window.isVisible());

        QVERIFY(QDir(rig.folder.path()).mkdir("level"));
        rig.window.close();
        answer(rig, QMessageBox::Save);
        QVERIFY(!rig.window.isVisible());
        QVERIFY(contentsOf(path).contains("Pillar"));
    }

    void aScriptsKeysOpenNoDialog()
    {
        WindowRig rig;
        rig.addBox("A", Vec3(0), Vec3(1));
        rig.run("key.press", {{"keys", "Ctrl+O"}});
        rig.run("key.press", {{"keys", "Ctrl+N"}});
        QVERIFY(rig.showing<QDialog>() == nullptr);
        QCOMPARE(rig.editor.document().scene().entityCount(), 0U);
    }

    void threeKeysExportForGodotAndEachSaveSaysThatItDidAgain()
    {
        WindowRig rig;
        rig.addBox("floor", Vec3(0), Vec3(1));
        rig.run("file.save", {{"path", rig.folder.filePath("a.blockout")}});
        rig.key(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        auto* dialog = rig.showing<ExportDialog>();
        QVERIFY(dialog != nullptr);
        dialog->activateWindow();
        // Its window can be active a moment before a field has the focus.
        QTRY_VERIFY(dialog->isActiveWindow() && dialog->focusWidget() != nullptr);
        QTest::keyClick(dialog->focusWidget(), Qt::Key_G);
        QTest::keyClick(dialog->focusWidget(), Qt::Key_Return);
        rig.settle();
        QVERIFY(contentsOf(rig.folder.filePath("a.glb")).contains("floor-col"));
        QVERIFY(rig.showing<AdjustPanel>() == nullptr);

        QString said;
        const Connection listening =
            rig.editor.said.connect([&](const Message& message) { said = message.text; });
        rig.run("export.set", {{"on_save", true}});
        QVERIFY(rig.editor.host().intercept("file.save", {}));
        QVERIFY2(said.endsWith("a.glb"), qPrintable(said));
    }

    void anExportNeverReplacesTheOpenModelUnasked()
    {
        WindowRig rig;
        const QString model = rig.folder.filePath("a.glb");
        rig.addBox("floor", Vec3(0), Vec3(1));
        rig.run("file.export", {{"path", model}});
        rig.run("file.open", {{"path", model}});
        rig.addBox("crate", Vec3(2), Vec3(3));
        rig.window.actions().trigger("file.export", {});
        auto* dialog = rig.showing<ExportDialog>();
        QCOMPARE(dialog->request()["path"], rig.folder.filePath("a-export.glb"));

        dialog->findChild<QLineEdit*>({}, Qt::FindDirectChildrenOnly)->setText(model);
        dialog->accept();
        answer(rig, QMessageBox::Cancel);
        QVERIFY(dialog->isVisible() && !contentsOf(model).contains("crate"));
        dialog->accept();
        answer(rig, QMessageBox::Yes);
        QVERIFY(contentsOf(model).contains("crate"));
    }

    void aNewSceneIsSeenAtTheScaleOfARoom()
    {
        WindowRig rig;
        rig.run("view.set", {{"eye", QJsonArray{900, 900, 900}}});
        rig.window.actions().trigger("file.new", {});
        QVERIFY(rig.editor.panes().activeView().camera.distance() < 30);
    }

    void aLongJobLeavesTheWindowAliveAndCanBeCancelled()
    {
        WindowRig rig;
        QTimer user;
        connect(&user, &QTimer::timeout, this, [&] {
            if (auto* dialog = rig.showing<QDialog>("progress"))
                dialog->findChild<QAbstractButton*>()->click();
        });
        user.start(10);
        Progress progress;
        rig.editor.host().runLong("Opening", progress, [&] {
            for (const QDeadlineTimer end(20'000); !progress.cancelled() && !end.hasExpired();)
                QThread::msleep(1);
        });
        QVERIFY(progress.cancelled());
        QVERIFY(rig.showing<QDialog>() == nullptr);
    }
};

BW_SUITE(TestFileRequests);

} // namespace bw

#include "TestFileRequests.moc"
