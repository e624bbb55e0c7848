#include "app/dialogs/CommandDialog.h"
#include "tests/app/WindowRig.h"
#include "viewport/input/KeymapFile.h"

#include <QLineEdit>
#include <QMenu>
#include <QTextDocument>

namespace bw {

class TestMenus : public QObject {
    Q_OBJECT
private slots:
    void init() { WindowRig::forgetSettings(); }

    void aLetterChoosesAShape()
    {
        WindowRig rig;
        for (const auto& [letter, shape] : {std::pair(Qt::Key_R, "room"), {Qt::Key_M, "ramp"}}) {
            rig.run("window.shapes");
            QTest::keyClick(rig.showing<QMenu>(), letter);
            QCOMPARE(rig.run("tool.options")["values"].toObject()["shape"].toString(), shape);
        }
    }

    void everyEntryAndEveryKeyLeadsToACommand()
    {
        const WindowRig rig;
        std::vector<Entry> entries(rig.window.actions().entries().begin(),
                                   rig.window.actions().entries().end());
        for (const KeymapPreset& preset : keymapPresets()) {
            const auto keys = presetKeymap(preset.name);
            for (const Binding& binding : keys->keymap.bindings())
                if (!binding.isAction())
                    entries.push_back({binding.command, binding.arguments});
        }
        for (const Entry& entry : entries) {
            const Command* command = rig.editor.commands().find(entry.command);
            QVERIFY2(command != nullptr, qPrintable(entry.command));
            std::vector<Argument> accepted = command->arguments;
            std::ranges::transform(accepted, accepted.begin(), &Argument::optional);
            QVERIFY2(Arguments::checked(accepted, entry.arguments), qPrintable(entry.command));
        }
    }

    void everyIconExists()
    {
        WindowRig rig;
        for (const Entry& entry : rig.window.actions().entries())
            QVERIFY2(entry.icon.isEmpty() || QFile::exists(":/icons/" + entry.icon + ".png"),
                     qPrintable(entry.icon));
    }

    void theKeysShownFollowTheKeymap()
    {
        WindowRig rig;
        const QAction* undo = rig.action("edit.undo");
        QCOMPARE(undo->text(), "Undo\tCtrl+Z");
        rig.run("keymap.bind", {{"command", "edit.undo"}, {"keys", "U"}});
        QCOMPARE(undo->text(), "Undo\tU");
        QVERIFY(undo->toolTip().contains("(U)"));
    }

    void buttonsShowWhatHolds()
    {
        WindowRig rig;
        const QAction* undo = rig.action("edit.undo");
        QAction* objects = rig.action("select.mode", {{"mode", "object"}});
        const QAction* faces = rig.action("select.mode", {{"mode", "face"}});
        QVERIFY(!undo->isEnabled());

        objects->trigger();
        rig.settle();
        QVERIFY(objects->isChecked());

        rig.addThreeBoxes();
        rig.key(Qt::Key_3);
        rig.settle();
        QVERIFY(undo->isEnabled() && faces->isChecked() && !objects->isChecked());
    }

    void aFormAsksForWhatIsMissingAndStaysOnAMistake()
    {
        WindowRig rig;
        rig.addBox("A", Vec3(0), Vec3(1));
        rig.action("transform.move")->trigger();
        auto* dialog = rig.showing<CommandDialog>();
        QVERIFY(dialog != nullptr);
        auto* x = dialog->findChild<QWidget*>("by")->findChild<QLineEdit*>();

        x->setText("far");
        dialog->accept();
        QVERIFY(dialog->isVisible());
        x->setText("2,5");
        dialog->accept();
        QVERIFY(!dialog->isVisible());
        QCOMPARE(rig.run("scene.list")["entities"][0]["min"][0].toDouble(), 2.5);
    }

    void aFormReadsBareNumbersInTheDisplayUnits()
    {
        WindowRig rig;
        rig.addBox("A", Vec3(0), Vec3(1));
        rig.run("scene.units", {{"units", "ft"}});
        rig.action("transform.move")->trigger();
        auto* dialog = rig.showing<CommandDialog>();
        dialog->findChild<QWidget*>("by")->findChild<QLineEdit*>()->setText("10");
        dialog->accept();
        QCOMPARE(rig.run("scene.list").value("entities")[0]["min"][0].toDouble(), 3.048);
    }

    void namesAreNeitherMarkupNorMnemonics()
    {
        WindowRig rig;
        const QString name = "<b>R&D</b>";
        const QAction* action = rig.window.actions().passingAction(
            {"view.recall", {{"name", name}}, name}, &rig.window);
        QCOMPARE(action->text(), "<b>R&&D</b>");
        QTextDocument tip;
        tip.setHtml(action->toolTip());
        QCOMPARE(tip.toPlainText(), name);
    }
};

BW_SUITE(TestMenus);

} // namespace bw

#include "TestMenus.moc"
