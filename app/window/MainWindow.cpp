#include "app/window/MainWindow.h"

#include "app/actions/Actions.h"
#include "app/controls/ValueField.h"
#include "app/menus/Menus.h"
#include "app/panels/AdjustPanel.h"
#include "app/panels/ChangesPanel.h"
#include "app/panels/HistoryPanel.h"
#include "app/panels/Inspector.h"
#include "app/panels/LayersPanel.h"
#include "app/panels/MaterialsPanel.h"
#include "app/panels/PlayerPanel.h"
#include "app/panels/level/LevelPanel.h"
#include "app/panels/library/LibraryPanel.h"
#include "app/panels/outliner/OutlinerPanel.h"
#include "app/panels/properties/PropertiesPanel.h"
#include "app/scripts/MacroRecorder.h"
#include "app/settings/WindowSettings.h"
#include "app/toolbars/DraftingFields.h"
#include "app/toolbars/GridStepField.h"
#include "app/toolbars/SectionField.h"
#include "app/toolbars/ToolBars.h"
#include "app/toolbars/ToolStrip.h"
#include "app/window/Docks.h"
#include "app/window/EngineRun.h"
#include "app/window/FileRequests.h"
#include "app/window/FileWatch.h"
#include "app/window/NoticeBar.h"
#include "app/window/Preferences.h"
#include "app/window/StatusLine.h"
#include "app/window/WindowCommands.h"
#include "app/window/WindowHost.h"
#include "viewport/input/UserKeymap.h"
#include "viewport/panes/Panes.h"
#include "viewport/pictures/PictureFile.h"
#include "viewport/snapping/Snapping.h"
#include "viewport/walk/Gamepads.h"
#include "viewport/walk/Playtest.h"
#include "viewport/widgets/ViewportWidget.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QCoreApplication>
#include <QDockWidget>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>
#include <QWindow>

namespace bw {
namespace {

constexpr QSize SmallestViewport(200, 150);

QString droppedFile(const QDropEvent& event)
{
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.isEmpty() ? QString() : urls.front().toLocalFile();
}

QString commandForDrop(const QDropEvent& event)
{
    if (pictureExtensions().contains(QFileInfo(droppedFile(event)).suffix().toLower()))
        return "image.add";
    return event.modifiers().testFlag(Qt::ControlModifier) ? "file.import" : "file.open";
}

QHash<QString, QWidget*> newPanels(Editor& editor, Actions& actions)
{
    return {{"outliner", new OutlinerPanel(editor, editor.pointing(), editor.keys())},
            {"layers", new LayersPanel(editor)},
            {"materials", new MaterialsPanel(editor, editor.tools())},
            {"history", new HistoryPanel(editor, editor.tools())},
            {"properties", new PropertiesPanel(editor)},
            {"level", new LevelPanel(actions, editor.playtest().watch)},
            {"player", new PlayerPanel(editor)},
            {"changes", new ChangesPanel(actions)},
            {"inspector", new Inspector(actions, editor.pointing(), editor.snapping())}};
}

} // namespace

struct MainWindow::Parts {
    Parts(MainWindow& window, Editor& shown, Driver drivenBy)
        : editor(shown), driver(drivenBy), viewport(new ViewportWidget(shown)),
          actions(new Actions(shown, shown.tools(), shown.keys(), &window)),
          files(window, shown, *notice, drivenBy == Driver::Person),
          macros(shown, shown.panes(), ScriptRunner(shown)), host(window, shown)
    {}

    Editor& editor;
    Driver driver;
    ViewportWidget* viewport;
    NoticeBar* notice = new NoticeBar;
    Actions* actions;
    FileRequests files;
    MacroRecorder macros;
    WindowHost host;
    Gamepads gamepads{editor, editor.input(), editor.playtest().walk};
    Connection onEdit;
    bool mayClose = false;
};

MainWindow::MainWindow(Editor& editor, Driver driver)
    : m_parts(std::make_unique<Parts>(*this, editor, driver))
{
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    addWindowCommands(editor.commands(), *this);
    const auto* preferences = new Preferences(*this, editor, driver == Driver::Person);
    new EngineRun(*this, editor, *preferences);
    layOut();
    m_parts->onEdit = editor.document().changed.connect([this] { showTitle(); });
    showTitle();

    if (driver == Driver::Script) {
        const Vec2 start = PaneSize().logical;
        viewport().setFixedSize(qRound(start.x), qRound(start.y));
    } else {
        restoreLayout();
        new FileWatch(*this, editor);
        connect(qGuiApp, &QGuiApplication::focusWindowChanged, &viewport(),
                [this](const QWindow* focused) {
                    m_parts->gamepads.setListening(focused != nullptr && focused == windowHandle());
                });
    }
    if (const QString& problem = editor.keys().problem(); !problem.isEmpty())
        notice().post({problem}, Tone::Error);
    viewport().setFocus();
}

MainWindow::~MainWindow()
{
    qGuiApp->disconnect(&viewport());
    // Hiding moves the focus, which the editor hears of while it still has this host.
    hide();
}

ViewportWidget& MainWindow::viewport() const
{
    return *m_parts->viewport;
}

Actions& MainWindow::actions() const
{
    return *m_parts->actions;
}

FileRequests& MainWindow::files() const
{
    return m_parts->files;
}

NoticeBar& MainWindow::notice() const
{
    return *m_parts->notice;
}

bool MainWindow::busy() const
{
    return m_parts->host.busy();
}

void MainWindow::resizeViewport(const QSize& size)
{
    const QSize wanted = this->size() + size - viewport().size();
    viewport().setFixedSize(size);
    if (m_parts->driver == Driver::Person) {
        viewport().setMinimumSize(SmallestViewport);
        viewport().setMaximumSize(QWIDGETSIZE_MAX, QWIDGETSIZE_MAX);
    }
    centralWidget()->layout()->activate();
    layout()->activate();
    resize(wanted);
}

void MainWindow::layOut()
{
    Editor& editor = m_parts->editor;
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);
    auto* strip = new ToolStrip(editor, editor.tools(), viewport());
    strip->layout()->addWidget(
        new DraftingFields(editor, editor.panes(), editor.workPlane(), viewport()));
    column->addWidget(strip);
    column->addWidget(&notice());
    column->addWidget(&viewport(), 1);
    viewport().setMinimumSize(SmallestViewport);
    new AdjustPanel(editor, viewport());

    statusBar()->setSizeGripEnabled(false);
    statusBar()->addPermanentWidget(new StatusLine(editor), 1);

    QHash<QString, QWidget*> panels = newPanels(editor, actions());
    panels["library"] = new LibraryPanel(actions(), viewport(), m_parts->driver == Driver::Person);
    new Docks(*this, actions(), panels);
    addMenus(*menuBar(), actions());
    addToolBars(*this, actions(), new GridStepField(editor, editor.snapping()),
                new SectionField(editor, editor.panes()));

    installEventFilter(this);
    for (QDockWidget* dock : findChildren<QDockWidget*>())
        dock->installEventFilter(this);
}

/// Keys that a panel has no use for work as they do in the viewport.
bool MainWindow::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::KeyRelease)
        return QMainWindow::eventFilter(watched, event);
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_Tab || key == Qt::Key_Backtab)
        return false;
    return static_cast<QObject&>(viewport()).event(event);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    takeTypedValue();
    event->setAccepted(!busy() && (m_parts->mayClose || !m_parts->editor.document().modified()));
    if (event->isAccepted()) {
        rememberLayout();
    } else if (!busy()) {
        files().afterAskingToSave([this] {
            m_parts->mayClose = true;
            close();
        });
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (droppedFile(*event).isEmpty())
        return;
    // A file manager deletes what it believes was moved.
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    // Later, so that the program that it came from does not wait for the load.
    const auto open = [this, path = droppedFile(*event), command = commandForDrop(*event)] {
        actions().trigger(command, {{"path", path}});
    };
    QMetaObject::invokeMethod(this, open, Qt::QueuedConnection);
}

void MainWindow::showTitle()
{
    const Document& document = m_parts->editor.document();
    // Qt reads "[*]" as the place of the mark for changes, and two of them as plain text.
    setWindowTitle(text("%1[*] — Blockwright", documentName(document).replace("[*]", "[*][*]")));
    setWindowModified(document.modified());
}

void MainWindow::restoreLayout()
{
    const WindowSettings settings = loadWindowSettings();
    if (!restoreGeometry(settings.geometry))
        resize(QSize(1600, 1000).boundedTo(screen()->availableSize() * 0.92));
    restoreState(settings.docks);
    m_parts->editor.panes().setCount(static_cast<std::size_t>(settings.panes));
    static_cast<void>(m_parts->editor.run(
        "view.show", {{"cube", true}, {"dimensions", true}, {"handles", true}}));
    // Scripts start without these, so that what they point at stays what it has always been.
    Editor& editor = m_parts->editor;
    static_cast<void>(editor.run("pick.options", {{"groups", true}, {"small_first", true}}));
    for (const char* aid :
         {"drafting", "height_tint", "height_labels", "filled_section", "floor_grid"})
        static_cast<void>(editor.run("view.show", {{aid, true}}));
    static_cast<void>(editor.run("transform.carry", {{"on", true}}));
    static_cast<void>(editor.run("snap.toggle", {{"what", "inference"}}));
    editor.playtest().newSceneRules = AllLevelRules;
    editor.snapping().setRestTime(Snapping::UsualRestTime);
}

void MainWindow::rememberLayout()
{
    if (m_parts->driver == Driver::Script)
        return;
    changeWindowSettings([this](WindowSettings& settings) {
        settings.geometry = saveGeometry();
        settings.docks = saveState();
        settings.panes = static_cast<int>(m_parts->editor.panes().count());
    });
}

} // namespace bw
