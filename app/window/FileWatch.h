#pragma once

#include "core/base/Signal.h"

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QHash>
#include <QStringList>
#include <QTimer>

namespace bw {

class MainWindow;
class Shell;

/// Asks the user what to do when another program changes the scene's file or a prefab's, once for
/// each change.
class FileWatch : public QObject {
public:
    FileWatch(MainWindow& window, const Shell& shell);

private:
    /// The scene's file first, which may be empty.
    QStringList wantedPaths() const;
    void watch();
    void look();

    MainWindow& m_window;
    const Shell& m_shell;
    QFileSystemWatcher m_watcher;
    QTimer m_quiet;
    QStringList m_paths;
    /// Each file's time and size when it was last looked at, to spare reading it.
    QHash<QString, std::pair<QDateTime, qint64>> m_seen;
    Connection m_onChange;
};

} // namespace bw
