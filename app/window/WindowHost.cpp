#include "app/window/WindowHost.h"

#include "app/actions/Actions.h"
#include "app/dialogs/CommandDialog.h"
#include "app/dialogs/LongJob.h"
#include "app/menus/PickMenu.h"
#include "app/window/FileRequests.h"
#include "app/window/MainWindow.h"
#include "core/base/SafeFile.h"
#include "core/commands/registry/Json.h"
#include "core/document/SceneSettings.h"
#include "core/transform/Pose.h"
#include "viewport/editor/Editor.h"
#include "viewport/editor/Presentation.h"
#include "viewport/panes/Panes.h"
#include "viewport/pointing/Pointing.h"
#include "viewport/render/Renderer.h"
#include "viewport/snapping/Snapping.h"
#include "viewport/widgets/ViewportWidget.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScreen>

namespace bw {
namespace {

Status writePng(const QString& path, const QImage& image)
{
    QBuffer png;
    if (!image.save(&png, "PNG"))
        return failure("There is no picture to write to %1. Make the pane larger.", path);
    return writeAtomically(path, png.data());
}

/// How far to the left and to the right of the pointer a list must start, to leave what it lights
/// in sight. It stays within easy reach, even of something that fills the pane.
std::pair<int, int> roomRound(Pointing& pointing, const Document& document, LogicalPoint pointer)
{
    constexpr double Least = 32;
    constexpr double Most = 220;
    const auto& hover = pointing.hover();
    const Box bounds =
        hover && hover->inScene()
            ? selectionBounds(document.scene(),
                              Selection::ofOne(hover->kind, hover->entity, hover->id))
            : Box();
    Vec2 room(Least);
    for (unsigned corner = 0; corner < 8 && !bounds.empty(); ++corner)
        if (const auto pixel = Projector(pointing.view()).project(bounds.corner(corner))) {
            const double beside = pointing.view().size.toLogical(*pixel).xy.x - pointer.xy.x;
            room = glm::max(room, Vec2(-beside, beside) + Least / 2);
        }
    room = glm::min(room, Most);
    return {qRound(room.x), qRound(room.y)};
}

/// False if the pointer is on nothing, as it is when the menu is used.
bool pasteUnderPointer(Editor& editor)
{
    const auto place = editor.snapping().point();
    if (place)
        std::ignore = editor.run("edit.paste", {{"at", toJson(place->point)},
                                                {"step", editor.snapping().settings().grid}});
    return place.has_value();
}

} // namespace

WindowHost::WindowHost(MainWindow& window, Editor& editor) : m_window(window), m_editor(editor)
{
    editor.setHost(this);
}

WindowHost::~WindowHost()
{
    m_editor.setHost(nullptr);
}

std::optional<EntityId> WindowHost::drawnAround(std::size_t pane, const View& view,
                                                RenderPoint pointer)
{
    const Renderer* renderer = m_window.viewport().renderer();
    if (renderer == nullptr)
        return std::nullopt;
    return renderer->drawnAround(pane, m_editor.document().index(), view, pointer);
}

Result<EntityId> WindowHost::readId(std::size_t pane, RenderPoint pointer)
{
    const auto renderer = m_window.viewport().currentRenderer();
    if (!renderer)
        return renderer.error();
    return (*renderer)->readId(frameOf(m_editor), pane, pointer);
}

Status WindowHost::screenshot(const QString& path, bool wholeWindow)
{
    settle();
    const auto renderer = m_window.viewport().currentRenderer();
    if (!renderer)
        return renderer.error();
    if (wholeWindow)
        return writePng(path, m_window.grab().toImage());
    return writePng(path, (*renderer)->screenshot(frameOf(m_editor), m_editor.panes().active()));
}

Result<bool> WindowHost::resizeViewport(const Vec2& size)
{
    constexpr int MostPixels = 8192;
    if (size != glm::round(size))
        return failure("A window measures whole pixels, and %1 by %2 does not.", size.x, size.y);
    if (glm::max(size.x, size.y) * m_window.devicePixelRatio() > MostPixels)
        return failure(
            "The viewport can measure at most %1 pixels each way. Choose a smaller size.",
            MostPixels);
    m_window.resizeViewport({qRound(size.x), qRound(size.y)});
    return true;
}

void WindowHost::lockPointer(bool locked)
{
    m_window.viewport().lockPointer(locked);
}

bool WindowHost::deliver(const InputEvent& event)
{
    // A script cannot choose from a menu, so its next event closes the menu.
    if (m_pickMenu)
        m_pickMenu->close();
    return m_window.viewport().send(event);
}

bool WindowHost::intercept(const QString& command, const QJsonObject& arguments)
{
    // A script's keys open no dialog, so that it runs the same with and without a window.
    const Command* known = m_editor.commands().find(command);
    if (known == nullptr || m_window.viewport().sending())
        return false;
    if (m_window.files().intercept(command, arguments))
        return true;
    if (command == "edit.paste" && arguments.isEmpty() && pasteUnderPointer(m_editor))
        return true;
    const QStringList asked = m_window.actions().questionsOf(command, arguments);
    if (asked.isEmpty())
        return false;
    const LengthUnit units = m_editor.document().scene().settings().units;
    const auto run = [this, command, arguments](QJsonObject values) {
        for (const QString& name : arguments.keys())
            values.insert(name, arguments[name]);
        Reply reply = m_editor.commands().run(command, values);
        if (const QStringList warnings =
                reply ? reply->value("warnings").toVariant().toStringList() : QStringList();
            !warnings.isEmpty())
            m_editor.said.notify({warnings.join(' ')});
        return reply;
    };
    (new CommandDialog(*known, asked, {}, units, &m_window, run))->show();
    return true;
}

void WindowHost::showPickMenu()
{
    const auto pointer = m_editor.pointing().pointer();
    if (!pointer)
        return;
    m_pickMenu = newPickMenu(m_window.actions(), m_editor.pointing(), m_editor.hub(), &m_window);
    const Vec2 at = m_editor.panes().origin(pointer->pane) + pointer->at.xy;
    const QPoint pointed = m_window.viewport().mapToGlobal(QPointF(at.x, at.y)).toPoint();
    const auto [left, right] = roomRound(m_editor.pointing(), m_editor.document(), pointer->at);
    const int width = m_pickMenu->sizeHint().width();
    const bool fits = pointed.x() + right + width < m_window.screen()->availableGeometry().right();
    m_pickMenu->popup(pointed + QPoint(fits ? right : -left - width, 0));
}

void WindowHost::runLong(const QString& title, Progress& progress, const std::function<void()>& job)
{
    const QScopedValueRollback busy(m_busy, true);
    runWithProgress(m_window, title, progress, job);
}

void WindowHost::settle()
{
    // What the panels have put off belongs to the same repaint.
    QCoreApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    m_window.viewport().finishPainting();
}

} // namespace bw
