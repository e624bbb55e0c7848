#pragma once

#include <QFileDevice>

#include <QStringList>
#include <span>

// All that neither Qt nor the standard library offers. Only `SystemPosix.cpp` and
// `SystemWindows.cpp` call the system itself.

namespace bw {

/// Waits until what was flushed is on the disk. Empty, or the system's words for the failure.
QString syncToDisk(const QFileDevice& file);
/// A rename lasts through a power cut only once its folder is synced.
void syncFolder(const QString& path);

/// Waits for one byte, where `QFile::read` waits for all. The count is 0 only at the end.
[[nodiscard]] qsizetype readAvailable(const QFileDevice& file, std::span<char> into);

/// Holds a folder against other processes, if none holds it already. Unlike a `QLockFile`, it
/// writes nothing, and the system drops it however the process dies.
class FolderLock {
public:
    explicit FolderLock(const QString& folder);
    ~FolderLock();
    Q_DISABLE_COPY_MOVE(FolderLock)

    bool held() const { return m_held; }

private:
    qintptr m_handle = -1;
    bool m_held = false;
};

/// Comes first in `main`, and returns the arguments after the program's name, in any script.
/// Afterwards the standard streams pass bytes as they are, and a limit on the size of files fails a
/// write, as a full disk does.
[[nodiscard]] QStringList startProcess(int argc, char** argv);

/// Has the system end this process past that much processor time, with no core dump, and refuse
/// it more memory than that.
void capThisProcess(qint64 seconds, qint64 megabytes);
/// For the exit code of a process that was capped.
[[nodiscard]] bool ranPastItsTime(int exitCode);

} // namespace bw
