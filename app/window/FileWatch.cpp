#include "app/window/FileWatch.h"

#include "app/window/FileRequests.h"
#include "app/window/MainWindow.h"
#include "core/document/SceneSettings.h"
#include "viewport/shell/Shell.h"

#include <QFileInfo>
#include <QGuiApplication>

namespace bw {

FileWatch::FileWatch(MainWindow& window, const Shell& shell)
    : QObject(&window), m_window(window), m_shell(shell)
{
    // A program may write in several steps.
    constexpr int QuietMilliseconds = 300;
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(QuietMilliseconds);
    m_quiet.callOnTimeout(this, [this] { look(); });
    const auto lookSoon = [this] { m_quiet.start(); };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, lookSoon);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, lookSoon);
    // A network drive tells of no changes.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, lookSoon);
    m_onChange = shell.document().changed.connect([this] {
        if (m_paths != wantedPaths())
            watch();
    });
    watch();
}

QStringList FileWatch::wantedPaths() const
{
    QStringList paths{m_shell.document().path()};
    for (const auto& [name, record] : m_shell.document().scene().settings().prefabs)
        paths << record.file;
    paths.removeAll(QString());
    return paths;
}

/// The folder too, since a file that is replaced by a rename is watched no longer.
void FileWatch::watch()
{
    m_paths = wantedPaths();
    if (const QStringList old = m_watcher.files() + m_watcher.directories(); !old.isEmpty())
        m_watcher.removePaths(old);
    QStringList watched;
    for (const QString& path : m_paths)
        if (const QFileInfo file(path); file.exists() && file.isNativePath())
            watched << file.canonicalFilePath() << file.canonicalPath();
    watched.removeDuplicates();
    if (!watched.isEmpty())
        m_watcher.addPaths(watched);
}

void FileWatch::look()
{
    if (m_window.busy())
        return m_quiet.start();
    QStringList touched;
    bool allThere = true;
    for (const QString& path : m_paths) {
        const QFileInfo file(path);
        allThere = allThere && (path.isEmpty() || file.exists());
        if (const std::pair now(file.lastModified(), file.size());
            file.exists() && file.isNativePath() && std::exchange(m_seen[path], now) != now)
            touched << path;
    }
    // The folder of a file that has gone stays watched, for when it comes back.
    if (allThere || !touched.isEmpty())
        watch();
    if (!touched.contains(m_paths.front()) || !m_window.files().askIfChangedOnDisk())
        m_window.files().askIfPrefabsChanged(touched);
}

} // namespace bw
