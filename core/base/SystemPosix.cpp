#include "core/base/System.h"

#ifdef Q_OS_UNIX

#include <QFile>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

namespace bw {
namespace {

int openFolder(const QString& path)
{
    return ::open(QFile::encodeName(path).constData(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

void setSoftLimit(int resource, qint64 amount)
{
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(static_cast<rlim_t>(amount), limit.rlim_max);
    setrlimit(resource, &limit);
}

} // namespace

QString syncToDisk(const QFileDevice& file)
{
    // Some file systems have no way to sync.
    return ::fsync(file.handle()) == 0 || errno == EINVAL ? QString() : qt_error_string(errno);
}

void syncFolder(const QString& path)
{
    if (const int folder = openFolder(path); folder >= 0) {
        ::fsync(folder);
        ::close(folder);
    }
}

qsizetype readAvailable(const QFileDevice& file, std::span<char> into)
{
    for (;;)
        if (const ssize_t got = ::read(file.handle(), into.data(), into.size());
            got >= 0 || errno != EINTR)
            return std::max<qsizetype>(got, 0);
}

FolderLock::FolderLock(const QString& folder)
    : m_handle(openFolder(folder)),
      m_held(m_handle >= 0 && ::flock(static_cast<int>(m_handle), LOCK_EX | LOCK_NB) == 0)
{}

FolderLock::~FolderLock()
{
    if (m_handle >= 0)
        ::close(static_cast<int>(m_handle));
}

QStringList startProcess(int argc, char** argv)
{
    std::signal(SIGXFSZ, SIG_IGN);
    QStringList arguments;
    for (int at = 1; at < argc; ++at)
        arguments.append(QFile::decodeName(argv[at]));
    return arguments;
}

void capThisProcess(qint64 seconds, [[maybe_unused]] qint64 megabytes)
{
    setSoftLimit(RLIMIT_CORE, 0);
    setSoftLimit(RLIMIT_CPU, seconds);
    // The sanitizers reserve terabytes for themselves.
#ifndef BW_SANITIZED
    setSoftLimit(RLIMIT_AS, megabytes << 20);
#endif
}

bool ranPastItsTime(int exitCode)
{
    return exitCode == SIGXCPU;
}

} // namespace bw

#endif
