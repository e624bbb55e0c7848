#include "tests/support/Suite.h"
#include "tests/viewport/EditorRig.h"
#include "viewport/input/UserKeymap.h"

#include <QDir>

namespace bw {
namespace {

void writeUsersKeymap(const QByteArray& bytes)
{
    QDir().mkpath(QFileInfo(UserKeymap::path()).path());
    QFile file(UserKeymap::path());
    QVERIFY(file.open(QIODevice::WriteOnly));
    file.write(bytes);
}

QByteArray usersKeymap()
{
    QFile file(UserKeymap::path());
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QString respelled(const QString& keys)
{
    const auto chord = Chord::parse(keys);
    return chord ? chord->toString() : "refused";
}

} // namespace

class TestKeymaps : public QObject {
    Q_OBJECT
private slots:
    void chordsReadAsPeopleTypeThem()
    {
        QCOMPARE(respelled(" shift + control + z"), "Ctrl+Shift+Z");
        QCOMPARE(respelled("Ctrl++"), "Ctrl++");
        QCOMPARE(respelled("esc"), "Escape");
        QCOMPARE(respelled("Enter"), "Return");
        QCOMPARE(respelled("comma"), ",");
        QCOMPARE(respelled("alt+mouseleft"), "Alt+MouseLeft");
        QCOMPARE(respelled("shift"), "Shift");
        for (const char* bad : {"", "Ctrl+", "Hyper+A", "A+B", "Escapee"})
            QCOMPARE(respelled(bad), "refused");
    }

    void everyPresetLoadsWithoutConflictsAndCanNavigate()
    {
        EditorRig rig;
        for (const KeymapPreset& preset : keymapPresets()) {
            rig.run("keymap.preset", "'name': '" + preset.name + "'");
            const Keymap keymap = rig.editor().keys().keymap();
            for (const Binding& binding : keymap.bindings())
                QVERIFY2(keymap.conflictsOf(binding).empty(), qPrintable(binding.command));
            for (const char* needed : {"tool.use", "navigate.orbit", "navigate.pan",
                                       "navigate.zoom", "pick.cycle", "edit.undo"})
                QVERIFY2(!keymap.keysFor(needed).isEmpty(), needed);
        }
    }

    void aNewKeyReplacesTheOldAndOutlivesTheProgram()
    {
        EditorRig rig;
        rig.addCube();
        rig.run("keymap.bind", "'command': 'select.all', 'keys': 'F12'");
        rig.key("Ctrl+A");
        QVERIFY(rig.selection().empty());
        rig.key("F12");
        QCOMPARE(rig.selectedNames(), "A");
        QVERIFY(UserKeymap().keymap() == rig.editor().keys().keymap());
    }

    void theLaterOfTwoBindingsAnswersUntilItIsRemoved()
    {
        EditorRig rig;
        const QString binding =
            "'command': 'tool.set', 'keys': '1', 'arguments': {'tool': 'lasso'}";
        QCOMPARE(rig.run("keymap.bind", binding)["conflicts"].toArray(), QJsonArray{"select.mode"});
        rig.key("1");
        QCOMPARE(rig.run("state.get")["mode"].toString(), "object");
        const Keymap reread = UserKeymap().keymap();
        QCOMPARE(reread.conflictsOf(reread.bindings().back()).size(), 1U);
        QCOMPARE(reread.bindings().back().command, "tool.set");
        rig.run("keymap.unbind", binding);
        rig.key("1");
        QCOMPARE(rig.run("state.get")["mode"].toString(), "vertex");
    }

    void buttonsAndModifiersCanBeRebound()
    {
        EditorRig rig;
        rig.addCube();
        rig.ortho();
        rig.run("keymap.bind", "'command': 'tool.use', 'keys': 'MouseBack'");
        rig.run("keymap.bind", "'command': 'tool.remove', 'keys': 'Meta'");
        rig.click({400, 300});
        QVERIFY(rig.selection().empty());
        rig.click({400, 300}, "'button': 'back'");
        QCOMPARE(rig.selectedNames(), "A");
        rig.click({400, 300}, "'button': 'back', 'modifiers': ['meta']");
        QVERIFY(rig.selection().empty());
    }

    void aBindingThatCannotWorkIsRefused()
    {
        EditorRig rig;
        const auto error = [&](const char* binding) { return rig.errorOf("keymap.bind", binding); };
        QVERIFY(error("'command': 'edit.undi', 'keys': 'U'").contains("edit.undo"));
        QVERIFY(error("'command': 'edit.undo', 'keys': 'Wheel'").contains("needs a key"));
        QVERIFY(error("'command': 'tool.set', 'keys': 'U', 'arguments': {'tool': 3}")
                    .contains("lasso"));
        QVERIFY(!QFile::exists(UserKeymap::path()));
    }

    void aBrokenKeymapGivesWayToTheDefaultAndStays()
    {
        for (const QByteArray broken :
             {"", "{'version': 1, 'bindings': [", "[]", "{'version': 2, 'bindings': []}",
              "{'version': 1, 'base': 'emacs', 'bindings': []}",
              "{'version': 1, 'bindings': [{'keys': 'Ctrl+Nope', 'command': 'edit.undo'}]}"}) {
            const QByteArray bytes = QByteArray(broken).replace('\'', '"');
            writeUsersKeymap(bytes);
            Editor editor;
            QVERIFY(editor.keys().problem().contains("keymap.json"));
            QCOMPARE(editor.keys().keymap().keysFor("edit.undo"), "Ctrl+Z");
            const Reply reply =
                editor.run("keymap.bind", {{"command", "edit.undo"}, {"keys", "U"}});
            QVERIFY(reply && reply->value("warnings").toArray().size() == 1);
            QCOMPARE(editor.keys().keymap().keysFor("edit.undo"), "U");
            QCOMPARE(usersKeymap(), bytes);
        }
    }

    void formatVersion1StillReads()
    {
        const auto read = readKeymap(qEnvironmentVariable("BW_SOURCE_DIR", ".") +
                                     "/tests/viewport/fixtures/keymap-version-1.json");
        QVERIFY(read);
        QCOMPARE(read->keymap.keysFor("select.all"), "A");
        QCOMPARE(read->keymap.keysFor("edit.undo"), "");
        QCOMPARE(read->keymap.chordsFor("edit.redo").size(), 1U);
        QCOMPARE(read->keymap.chordsFor("select.mode", {{"mode", "face"}}).back().toString(),
                 "Ctrl+Z");
        QCOMPARE(read->keymap.chordsFor("navigate.pan").back().toString(), "MouseBack");
    }
};

BW_SUITE(TestKeymaps);

} // namespace bw

#include "TestKeymaps.moc"
