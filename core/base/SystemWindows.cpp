#include "core/base/System.h"

#ifdef Q_OS_WIN

#include <QCryptographicHash>
#include <QFileInfo>
#include <qt_windows.h>

#include <algorithm>
#include <cstdio>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

namespace bw {

QString syncToDisk(const QFileDevice& file)
{
    const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(file.handle()));
    // Some file systems have no way to sync.
    return FlushFileBuffers(handle) != 0 || GetLastError() == ERROR_INVALID_FUNCTION
               ? QString()
               : qt_error_string();
}

// NTFS keeps a rename in its own journal, and has no call for this.
void syncFolder(const QString& /*path*/) {}

qsizetype readAvailable(const QFileDevice& file, std::span<char> into)
{
    return std::max(_read(file.handle(), into.data(), static_cast<unsigned>(into.size())), 0);
}

// An open folder could not be removed, so the lock is a named object that stands for it.
FolderLock::FolderLock(const QString& folder)
{
    const QByteArray path = QFileInfo(folder).canonicalFilePath().toLower().toUtf8();
    if (path.isEmpty())
        return;
    const QString name =
        "Global\\blockwright-" + QCryptographicHash::hash(path, QCryptographicHash::Sha1).toHex();
    const HANDLE mutex = CreateMutexW(nullptr, FALSE, name.toStdWString().c_str());
    m_held = mutex != nullptr && GetLastError() != ERROR_ALREADY_EXISTS;
    if (m_held)
        m_handle = reinterpret_cast<qintptr>(mutex);
    else if (mutex != nullptr)
        CloseHandle(mutex);
}

FolderLock::~FolderLock()
{
    if (m_held)
        CloseHandle(reinterpret_cast<HANDLE>(m_handle));
}

QStringList startProcess(int /*argc*/, char** /*argv*/)
{
    for (FILE* stream : {stdin, stdout, stderr})
        _setmode(_fileno(stream), _O_BINARY);
    // Qt's compiled expressions keep a stack for each thread. MinGW frees a thread's variables
    // before their destructors run, so a worker that had matched one would crash as it ends.
    qputenv("QT_ENABLE_REGEXP_JIT", "0");
    // `argv` has lost the letters that the code page lacks.
    int count = 0;
    wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
    QStringList arguments;
    for (int at = 1; at < count; ++at)
        arguments.append(QString::fromWCharArray(wide[at]));
    LocalFree(wide);
    return arguments;
}

void capThisProcess(qint64 seconds, qint64 megabytes)
{
    constexpr qint64 TicksInASecond = 10'000'000;
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    static const HANDLE job = CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_PROCESS_TIME | JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    limits.BasicLimitInformation.PerProcessUserTimeLimit.QuadPart = seconds * TicksInASecond;
    limits.ProcessMemoryLimit = static_cast<SIZE_T>(megabytes) << 20;
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof(limits));
    AssignProcessToJobObject(job, GetCurrentProcess());
}

bool ranPastItsTime(int exitCode)
{
    return exitCode == ERROR_NOT_ENOUGH_QUOTA;
}

} // namespace bw

#endif
