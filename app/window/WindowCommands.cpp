#include "app/window/WindowCommands.h"

#include "app/actions/Actions.h"
#include "app/dialogs/CommandPalette.h"
#include "app/dialogs/keymap/KeymapEditor.h"
#include "app/look/Theme.h"
#include "app/menus/MenuBuilder.h"
#include "app/menus/Menus.h"
#include "app/window/FileRequests.h"
#include "app/window/MainWindow.h"
#include "core/commands/registry/CommandRegistry.h"
#include "viewport/render/Renderer.h"
#include "viewport/widgets/ViewportWidget.h"

#include <QApplication>
#include <QMenu>
#include <QMessageBox>

namespace bw {
namespace {

Command plainCommand(const QString& name, const QString& title, std::function<void()> job)
{
    return {.name = name, .title = title, .run = [job = std::move(job)](const Arguments&) {
                job();
                return done();
            }};
}

void showKeymapEditor(MainWindow& window)
{
    auto* dialog = window.findChild<KeymapEditor*>();
    if (dialog == nullptr)
        dialog = new KeymapEditor(window.actions(), &window);
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
}

/// Underlines a letter that chooses each entry: its initial, unless an earlier one has that.
void giveLetters(const QMenu& menu)
{
    QString taken = " ";
    for (const bool initialsOnly : {true, false})
        for (QAction* action : menu.actions()) {
            QString words = action->text();
            const QString letters = words.section('\t', 0, 0).left(initialsOnly ? 1 : -1).toLower();
            const auto* unused =
                std::ranges::find_if(letters, [&](QChar one) { return !taken.contains(one); });
            if (words.contains('&') || unused == letters.end())
                continue;
            taken += *unused;
            action->setText(words.insert(unused - letters.begin(), '&'));
        }
}

void showShapes(MainWindow& window)
{
    auto* menu = new QMenu(&window);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    MenuBuilder(window.actions(), *menu, {}).refillOnShow(fillShapeMenu);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu] { giveLetters(*menu); });
    menu->popup(QCursor::pos());
}

void showAbout(QWidget& window)
{
    auto* box = plainMessageBox(window, text("About Blockwright"),
                                text("Blockwright %1", QApplication::applicationVersion()));
    box->setModal(false);
    box->setIconPixmap(QApplication::windowIcon().pixmap(64));
    box->setInformativeText(
        text("Block out spaces, walk through them and hand them to a game engine.\n"
             "Uses Qt %1, Assimp, glm, oneTBB and SDL.",
             QString(qVersion())));
    box->show();
}

Reply renderStats(MainWindow& window)
{
    const auto renderer = window.viewport().currentRenderer();
    if (!renderer)
        return renderer.error();
    const auto [passes, calls, triangles, bytes] = (*renderer)->stats();
    return QJsonObject{{"scene_passes", static_cast<qint64>(passes)},
                       {"draw_calls", static_cast<qint64>(calls)},
                       {"triangles", static_cast<qint64>(triangles)},
                       {"uploaded_bytes", static_cast<qint64>(bytes)}};
}

} // namespace

void addWindowCommands(CommandRegistry& registry, MainWindow& window)
{
    registry.addQuery(
        plainCommand("file.save_as", text("Save As…"), [&window] { window.files().saveAs({}); }));
    registry.addQuery(plainCommand("window.close", text("Quit"), [&window] { window.close(); }));
    registry.addQuery(
        plainCommand("window.shapes", text("Choose a Shape…"), [&window] { showShapes(window); }));
    auto* palette = new CommandPalette(window.actions(), window);
    registry.addQuery(
        plainCommand("window.palette", text("Find a Command…"), [palette] { palette->popUp(); }));
    registry.addQuery(plainCommand("window.keymap", text("Keys and Mouse…"),
                                   [&window] { showKeymapEditor(window); }));
    registry.addQuery(
        plainCommand("window.about", text("About Blockwright"), [&window] { showAbout(window); }));
    registry.addQuery({.name = "window.stats",
                       .title = text("Count What Was Drawn"),
                       .run = [&window](const Arguments&) { return renderStats(window); }});

    Command fullScreen = plainCommand("window.full_screen", text("Full Screen"), [&window] {
        window.setWindowState(window.windowState() ^ Qt::WindowFullScreen);
    });
    fullScreen.checked = [&window](const QJsonObject&) { return window.isFullScreen(); };
    registry.addQuery(fullScreen);
}

} // namespace bw
