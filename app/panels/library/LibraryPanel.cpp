#include "app/panels/library/LibraryPanel.h"

#include "app/actions/Actions.h"
#include "app/controls/PanelButton.h"
#include "app/look/Icons.h"
#include "app/look/Theme.h"
#include "app/panels/library/LibraryList.h"
#include "app/panels/library/Thumbnail.h"
#include "app/settings/WindowSettings.h"
#include "core/document/PrefabCopies.h"
#include "core/document/Prefabs.h"
#include "core/io/PrefabFile.h"
#include "viewport/shell/Shell.h"
#include "viewport/tools/Tools.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

#include <QPainter>
#include <algorithm>
#include <new>

namespace bw {
namespace {

constexpr auto FolderSetting = "library";

Result<QImage> pictureOfItem(const Scene& scene, const LibraryItem& item)
try {
    constexpr int Side = 2 * LibraryList::IconSide;
    if (!item.prefab.isEmpty())
        return thumbnailOfScene(contentsOfPrefab(scene, item.prefab), Side);
    const auto read = readPrefabFile(item.path);
    if (!read)
        return read.error();
    return thumbnailOfScene(read->scene, Side);
} catch (const std::bad_alloc&) {
    return failure("There is not enough memory to show %1.", item.title);
}

/// Of the full size, so that rows do not move when their pictures come.
QIcon standIn(const QString& name)
{
    constexpr int Side = 2 * LibraryList::IconSide;
    QPixmap pixmap(Side, Side);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    icon(name).paint(&painter, Side / 3, Side / 3, Side / 3, Side / 3);
    painter.end();
    return {pixmap};
}

} // namespace

LibraryPanel::LibraryPanel(Actions& actions, QWidget& viewport, bool remembered)
    : m_actions(actions), m_remembered(remembered),
      m_list(new LibraryList(viewport, [this](bool dragging) { followDrag(dragging); })),
      m_filter(new QLineEdit), m_caption(plainLabel({}, Tone::Muted)),
      m_empty(plainLabel(text("Make a prefab of the selection, or choose a folder of models."),
                         Tone::Muted)),
      m_refresher(*this, actions.shell().document().changed, [this] { refresh(); })
{
    layOut();
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(m_list, signal, this, [this] { stampCurrent(); });
    connect(m_list, &QWidget::customContextMenuRequested, this, &LibraryPanel::showMenu);
    connect(m_filter, &QLineEdit::textChanged, this, &LibraryPanel::filter);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &LibraryPanel::readFolder);
    actions.shell().commands().addQuery(
        {.name = "library.folder",
         .title = text("Show a Folder in the Library"),
         .arguments = {arg::text("path")},
         .run = [this](const Arguments& given) -> Reply {
             if (const Status shown = setFolder(given.text("path")); !shown)
                 return shown.error();
             return QJsonObject{{"count", static_cast<qint64>(m_files.size())}};
         }});
    if (remembered) {
        m_folder = loadWindowSettings().preferences[FolderSetting].toString();
        readFolder();
    }
}

void LibraryPanel::layOut()
{
    m_filter->setPlaceholderText(text("Filter"));
    m_filter->setAccessibleName(text("Filter the library"));
    m_filter->setClearButtonEnabled(true);
    m_empty->setWordWrap(true);
    m_empty->setAlignment(Qt::AlignCenter);
    (new QVBoxLayout(m_list->viewport()))->addWidget(m_empty);
    m_caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(4, 0, 2, 2);
    buttons->addWidget(m_filter, 1);
    buttons->addWidget(m_caption, 1);
    buttons->addWidget(panelButton("add", text("Make a prefab of the selection…"),
                                   [this] { m_actions.trigger("prefab.make"); }));
    buttons->addWidget(panelButton("compare", text("Replace the selection with this"),
                                   [this] { replaceSelection(); }));
    buttons->addWidget(
        panelButton("open", text("Show a folder of models…"), [this] { askForFolder(); }));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(m_list);
    column->addLayout(buttons);
}

Status LibraryPanel::setFolder(const QString& path)
{
    if (!path.isEmpty() && !QFileInfo(path).isDir())
        return failure("%1 is no folder. Choose one that holds models or scenes.", path);
    m_folder = path.isEmpty() ? path : QDir::cleanPath(QFileInfo(path).absoluteFilePath());
    if (m_remembered)
        changeWindowSettings(
            [this](WindowSettings& settings) { settings.preferences[FolderSetting] = m_folder; });
    readFolder();
    return {};
}

void LibraryPanel::askForFolder()
{
    auto* dialog = new QFileDialog(this, text("Folder of Models"), m_folder);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
        std::ignore = m_actions.shell().run("library.folder", {{"path", path}});
    });
    dialog->open();
}

void LibraryPanel::readFolder()
{
    if (const QStringList old = m_watcher.directories(); !old.isEmpty())
        m_watcher.removePaths(old);
    if (!m_folder.isEmpty() && QFileInfo(m_folder).isDir())
        m_watcher.addPath(m_folder);
    m_files = itemsInFolder(m_folder);
    const QString name = QFileInfo(m_folder).fileName();
    m_caption->setText(std::ssize(m_files) < MaxLibraryFiles
                           ? name
                           : text("%1: the first %2", name, MaxLibraryFiles));
    m_caption->setToolTip(plainToolTip(m_folder));
    m_shownScene = Stamp::None;
    if (isVisible())
        refresh();
}

void LibraryPanel::refresh()
{
    const Scene& scene = m_actions.shell().document().scene();
    if (std::exchange(m_shownScene, scene.stamp()) == scene.stamp())
        return;
    const QString highlighted = current() != nullptr ? current()->source() : QString();
    const std::vector<LibraryItem> old = std::exchange(m_items, libraryItemsOf(scene, m_files));
    if (!std::ranges::equal(old, m_items, {}, &LibraryItem::source, &LibraryItem::source)) {
        QHash<QString, QListWidgetItem*> rows;
        for (auto item = old.rbegin(); item != old.rend(); ++item)
            rows[item->source()] = m_list->takeItem(m_list->count() - 1);
        const QIcon waiting = standIn("prefab");
        for (const LibraryItem& item : m_items) {
            QListWidgetItem* row = rows.take(item.source());
            if (row == nullptr) {
                row = new QListWidgetItem(waiting, item.title);
                m_drawn.remove(item.source());
            }
            m_list->addItem(row);
            if (item.source() == highlighted)
                m_list->setCurrentItem(row);
        }
        qDeleteAll(rows);
        filter();
    }
    m_empty->setVisible(m_items.empty());
    drawNextThumbnail();
}

void LibraryPanel::filter()
{
    for (int row = 0; row < m_list->count(); ++row)
        m_list->setRowHidden(row,
                             !m_items[row].title.contains(m_filter->text(), Qt::CaseInsensitive));
}

void LibraryPanel::drawNextThumbnail()
{
    const Scene& scene = m_actions.shell().document().scene();
    const auto next = std::ranges::find_if(m_items, [&](const LibraryItem& item) {
        return !m_drawn.contains(item.source()) || m_drawn[item.source()] != item.looks;
    });
    // A refresh is on its way for a newer scene.
    if (m_drawing || next == m_items.end() || scene.stamp() != m_shownScene)
        return;
    m_drawing = true;
    m_worker.start([this, scene, item = *next] {
        const auto show = [this, item, picture = pictureOfItem(scene, item)] {
            m_drawing = false;
            showThumbnail(item, picture);
            drawNextThumbnail();
        };
        QMetaObject::invokeMethod(this, show, Qt::QueuedConnection);
    });
}

void LibraryPanel::showThumbnail(const LibraryItem& item, const Result<QImage>& picture)
{
    const auto found = std::ranges::find(m_items, item.source(), &LibraryItem::source);
    if (found == m_items.end())
        return;
    m_drawn[item.source()] = item.looks;
    QIcon shown = picture ? QIcon(QPixmap::fromImage(*picture)) : standIn("warning");
    if (picture)
        shown.addPixmap(QPixmap::fromImage(*picture), QIcon::Selected);
    QListWidgetItem* row = m_list->item(static_cast<int>(found - m_items.begin()));
    row->setIcon(shown);
    row->setToolTip(plainToolTip(picture ? item.source() : picture.error().message));
}

const LibraryItem* LibraryPanel::current() const
{
    const int row = m_list->currentRow();
    return row >= 0 && row < std::ssize(m_items) ? &m_items[row] : nullptr;
}

void LibraryPanel::stampCurrent()
{
    if (const LibraryItem* item = current())
        m_actions.trigger(
            "tool.set", {{"tool", "stamp"}, {"options", QJsonObject{{"prefab", item->source()}}}});
}

void LibraryPanel::followDrag(bool dragging)
{
    if (dragging) {
        m_toolBeforeDrag = m_actions.tools().name();
        stampCurrent();
    } else {
        m_actions.trigger("tool.set", {{"tool", m_toolBeforeDrag}});
    }
}

void LibraryPanel::replaceSelection()
{
    if (const LibraryItem* item = current())
        m_actions.trigger("entity.replace", {{"with", item->source()}});
    else
        m_actions.shell().said.notify(
            {text("Choose a prefab or a model in the Library first."), true});
}

void LibraryPanel::showMenu(const QPoint& at)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [&](const QString& title, const QString& command,
                           const QJsonObject& arguments) {
        menu->addAction(m_actions.passingAction({command, arguments, title}, menu));
    };
    if (const LibraryItem* item = m_list->itemAt(at) != nullptr ? current() : nullptr) {
        offer(text("Replace Selection"), "entity.replace", {{"with", item->source()}});
        offer(text("Replace Selection, Scaled to Fit"), "entity.replace",
              {{"with", item->source()}, {"fit", true}});
        if (const QJsonObject named{{"prefab", item->prefab}}; !item->prefab.isEmpty()) {
            offer(text("Select All Copies"), "prefab.select", named);
            offer(text("Reload from Its File"), "prefab.reload", named);
            offer(text("Remove from the Scene"), "prefab.remove", named);
        }
        menu->addSeparator();
    }
    menu->addAction(text("Show a Folder of Models…"), this, [this] { askForFolder(); });
    if (!m_folder.isEmpty())
        offer(text("Close the Folder"), "library.folder", {{"path", ""}});
    menu->popup(m_list->viewport()->mapToGlobal(at));
}

} // namespace bw
