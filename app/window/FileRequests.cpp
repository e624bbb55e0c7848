#include "app/window/FileRequests.h"

#include "app/controls/ValueField.h"
#include "app/dialogs/CommandDialog.h"
#include "app/dialogs/ExportDialog.h"
#include "app/dialogs/FileKinds.h"
#include "app/look/Theme.h"
#include "app/settings/WindowSettings.h"
#include "app/window/NoticeBar.h"
#include "core/base/NameList.h"
#include "core/commands/registry/Json.h"
#include "core/document/Conflict.h"
#include "core/document/Prefabs.h"
#include "core/document/SceneSettings.h"
#include "core/io/native/NativeFormat.h"
#include "viewport/editor/Editor.h"
#include "viewport/panes/Framing.h"
#include "viewport/tools/Tools.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QStandardPaths>

namespace bw {
namespace {

bool isBuiltIn(const QString& path)
{
    return path.startsWith(':');
}

QDir firstFolder()
{
    const QDir documents(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
    return documents.exists() ? documents : QDir::home();
}

/// What an engine asks for when it opens one, and the file cannot hold.
QString heightMapWords(const QString& path, const QJsonObject& reply)
{
    const Vec3 low = pointFrom(reply["min"]);
    const Vec3 high = pointFrom(reply["max"]);
    return text("Saved %1: %2 by %3 samples over %4 by %5 m. Black is at %6 m, and white at %7 m.",
                QFileInfo(path).fileName(), reply["columns"].toInt(), reply["rows"].toInt(),
                high.x - low.x, high.z - low.z, low.y, high.y);
}

QMessageBox* newSaveQuestion(QWidget& window, const QString& name)
{
    auto* box =
        plainMessageBox(window, text("Unsaved Changes"), text("Save the changes to %1?", name));
    box->setInformativeText(text("They are lost otherwise."));
    box->setStandardButtons(QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box->button(QMessageBox::Discard)->setText(text("&Discard"));
    box->setDefaultButton(QMessageBox::Save);
    return box;
}

} // namespace

QString documentName(const Document& document)
{
    return document.path().isEmpty() ? text("Untitled") : QFileInfo(document.path()).fileName();
}

FileRequests::FileRequests(QWidget& window, Editor& editor, NoticeBar& notice, bool keepRecentFiles)
    : m_window(window), m_editor(editor), m_notice(notice), m_keepRecentFiles(keepRecentFiles)
{}

bool FileRequests::intercept(const QString& command, const QJsonObject& arguments)
{
    if (fileKindFor(command))
        takeTypedValue();
    if (const Command* known = m_editor.commands().find(command);
        known != nullptr && known->traits.replacesScene)
        afterAskingToSave([this, command, arguments] { runWithPath(command, arguments); });
    else if (command == "file.save" && arguments.isEmpty())
        save({});
    else if (command == "file.export" && arguments.isEmpty())
        askHowToExport();
    else if (command == "plan.export" && arguments.isEmpty())
        askForPlanHeight();
    else if (command == "image.add")
        addPicture(arguments);
    else if (command == "terrain.import")
        runWithPath(command, arguments, [this] { run("view.frame", {}); });
    else if (fileKindFor(command) || command == "file.merge")
        runWithPath(command, arguments);
    else
        return false;
    return true;
}

void FileRequests::afterAskingToSave(const Then& then)
{
    takeTypedValue();
    if (!m_editor.document().modified()) {
        then();
        return;
    }
    QMessageBox* question = newSaveQuestion(m_window, documentName(m_editor.document()));
    const auto obey = [this, then](int answer) {
        if (answer == QMessageBox::Save)
            save(then);
        else if (answer == QMessageBox::Discard)
            then();
    };
    QObject::connect(question, &QDialog::finished, &m_window, obey, Qt::QueuedConnection);
    question->open();
}

void FileRequests::askHowToExport()
{
    const bool fromMap = m_editor.document().path().endsWith(".map", Qt::CaseInsensitive);
    QString path = suggestedPath(fromMap ? "map" : "glb");
    if (QFileInfo::exists(path))
        path.insert(path.lastIndexOf('.'), "-export");
    auto* dialog = new ExportDialog(m_window, m_editor.document(), path);
    QObject::connect(dialog, &QDialog::accepted, &m_window, [this, dialog] {
        const QJsonObject request = dialog->request();
        if (!run("file.export", request))
            return;
        // A part that is sent somewhere once does not change where the level goes.
        QJsonObject settings = dialog->settings();
        settings.insert("keep_saved", true);
        if (!request["selection"].toBool())
            std::ignore = m_editor.run("export.set", settings);
        m_editor.said.notify({text("Exported %1", request["path"].toString())});
    });
    dialog->open();
}

void FileRequests::askForPlanHeight()
{
    const Command& command = *m_editor.commands().find("plan.export");
    auto* dialog = new CommandDialog(command, {"height", "title"}, command.implied({}),
                                     m_editor.document().scene().settings().units, &m_window,
                                     [this](const QJsonObject& values) {
                                         runWithPath("plan.export", values);
                                         return done();
                                     });
    dialog->open();
}

void FileRequests::addPicture(QJsonObject arguments)
{
    arguments.insert("standing", true);
    runWithPath("image.add", arguments, [this] {
        if (run("view.frame", {}))
            run("image.calibrate", {});
    });
}

void FileRequests::saveAs(const Then& then)
{
    runWithPath("file.save", {}, then);
}

void FileRequests::save(const Then& then)
{
    // A model or a sample that was opened is never written over.
    const QString& path = m_editor.document().path();
    if (!isNativePath(path) || isBuiltIn(path))
        saveAs(then);
    else if (!askIfChangedOnDisk(then))
        runWithPath("file.save", {{"path", path}}, then);
}

bool FileRequests::askIfChangedOnDisk(const Then& then)
{
    if (!m_editor.commands().run("file.changed")->value("changed").toBool())
        return false;
    const QString path = m_editor.document().path();
    const auto compare = [this, path, then] {
        if (run("file.compare", {{"path", path}}))
            askIfChangedOnDisk(then);
    };
    const auto overwrite = [this, path, then] {
        runWithPath("file.save", {{"path", path}, {"overwrite", true}}, then);
    };
    const bool modified = m_editor.document().modified();
    std::vector<NoticeBar::Choice> choices{{text("Reload"), [this] { run("file.reload", {}); }},
                                           {text("Compare"), compare},
                                           {text("Overwrite"), overwrite}};
    if (modified)
        choices.insert(choices.begin(), {text("Merge"), [this] { run("file.merge", {}); }});
    m_notice.post({modified ? text("%1 has changed on disk, and you have changes of your own.",
                                   documentName(m_editor.document()))
                            : text("%1 has changed on disk.", documentName(m_editor.document()))},
                  Tone::Warning, choices);
    return true;
}

void FileRequests::askIfPrefabsChanged(const QStringList& paths)
{
    const Scene& scene = m_editor.document().scene();
    QStringList changed;
    QStringList edited;
    for (const auto& [name, record] : scene.settings().prefabs)
        if (paths.contains(record.file) && hasPrefab(scene, name) &&
            hasChangedOnDisk(record.file, record.digest))
            (record.edited ? edited : changed) << name;
    if (changed.isEmpty() && edited.isEmpty())
        return;
    QStringList lines;
    if (!changed.isEmpty())
        lines << text("The files of these prefabs have changed on disk: %1.", listOfNames(changed));
    if (!edited.isEmpty())
        lines << text("These prefabs have changed on disk and here, so reloading them replaces "
                      "your edits: %1.",
                      listOfNames(edited));
    const auto reload = [this, edited] {
        if (std::ranges::all_of(edited, [this](const QString& name) {
                return run("prefab.reload", {{"prefab", name}});
            }))
            run("prefab.reload", {});
    };
    m_notice.post(lines, Tone::Warning, {{text("Reload"), reload}});
}

void FileRequests::showChanges()
{
    std::ignore = m_editor.run("window.panel", {{"name", "changes"}, {"open", true}});
}

void FileRequests::runWithPath(const QString& command, const QJsonObject& arguments,
                               const Then& then)
{
    const auto kind = fileKindFor(command);
    if (!kind || arguments.contains("path")) {
        if (run(command, arguments) && then)
            then();
        return;
    }
    auto* dialog = new QFileDialog(&m_window, m_editor.commands().find(command)->title,
                                   suggestedPath(kind->suffixes.value(0)), kind->filters);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    dialog->setDefaultSuffix(kind->suffixes.value(0));
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [dialog, kind] {
        dialog->setDefaultSuffix(
            kind->suffixes.value(dialog->nameFilters().indexOf(dialog->selectedNameFilter())));
    });
    const bool reads = kind->suffixes.isEmpty();
    dialog->setAcceptMode(reads ? QFileDialog::AcceptOpen : QFileDialog::AcceptSave);
    dialog->setFileMode(reads ? QFileDialog::ExistingFile : QFileDialog::AnyFile);
    const auto goOn = [this, command, arguments, then](const QString& path) {
        QJsonObject complete = arguments;
        complete.insert("path", path);
        runWithPath(command, complete, then);
    };
    QObject::connect(dialog, &QFileDialog::fileSelected, &m_window, goOn, Qt::QueuedConnection);
    dialog->open();
}

bool FileRequests::run(const QString& command, const QJsonObject& arguments)
{
    m_editor.tools().makeWayFor(command);
    const Reply reply = m_editor.commands().run(command, arguments);
    if (!reply) {
        m_notice.post({reply.error().message}, Tone::Error);
        return false;
    }
    // The camera may be set for a tiny or a huge scene, which an empty grid would not show.
    if (command == "file.new")
        frameScene(m_editor.panes(), m_editor.document());
    m_notice.post(reply->value("warnings").toVariant().toStringList(), Tone::Plain);
    if (reply->contains("with") || !openConflicts(m_editor.document().scene()).empty())
        showChanges();
    if (command == "file.merge")
        m_editor.said.notify({text("Merged the changes on disk with yours. Save to keep them.")});
    else if (reply->contains("exported"))
        m_editor.said.notify({text("Saved %1, and exported %2", documentName(m_editor.document()),
                                   reply->value("exported").toString())});
    else if (command == "terrain.export")
        m_notice.post(QStringList{heightMapWords(arguments["path"].toString(), *reply)} +
                          reply->value("warnings").toVariant().toStringList(),
                      Tone::Plain);
    else if (const auto kind = fileKindFor(command); kind && !kind->suffixes.isEmpty())
        m_editor.said.notify({text("Saved %1", arguments["path"].toString())});

    const QString& path = m_editor.document().path();
    if (m_keepRecentFiles && (command == "file.open" || command == "file.save") && !isBuiltIn(path))
        changeWindowSettings([&](WindowSettings& settings) { settings.addRecentFile(path); });
    return true;
}

/// Beside the open file or the last one, and named after the open one.
QString FileRequests::suggestedPath(const QString& suffix) const
{
    const QString& open = m_editor.document().path();
    const QString near =
        open.isEmpty() || isBuiltIn(open) ? loadWindowSettings().recentFiles.value(0) : open;
    const QDir folder = near.isEmpty() ? firstFolder() : QFileInfo(near).dir();
    const QString stem = QFileInfo(documentName(m_editor.document())).completeBaseName();
    return suffix.isEmpty() ? folder.path() : folder.filePath(stem + '.' + suffix);
}

} // namespace bw
