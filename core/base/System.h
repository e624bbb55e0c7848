#pragma once

#include <QFileDevice>

#include <span>

// All that neither Qt nor the standard library offers. It is written for POSIX, and is the only
// place that calls the system itself.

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
    int m_handle;
    bool m_held;
};

/// A limit on the size of files then fails a write, as a full disk does, and ends nothing.
void surviveFileSizeLimit();

/// Has the system end this process past that much processor time, with no core dump, and refuse
/// it more memory than that.
void capThisProcess(qint64 seconds, qint64 megabytes);
/// For the exit code of a process that crashed.
[[nodiscard]] bool ranPastItsTime(int exitCode);

} // namespace bw
