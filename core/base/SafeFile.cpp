#include "core/base/SafeFile.h"

#include "core/base/System.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

namespace bw {
namespace {

Error notWritten(const QString& path, const QString& cause)
{
    return failure("%1 could not be written: %2. Nothing on the disk has changed. Make room, or "
                   "choose another place.",
                   path, cause);
}

} // namespace

QString causeOfFailure(const QFileDevice& file)
{
    const QString noCause = QFile().errorString();
    return file.errorString() != noCause
               ? file.errorString()
               : text("the disk is full, or the file is larger than is allowed");
}

Status writeAtomically(const QString& path, const QByteArray& bytes)
{
    const QFileInfo target(path);
    if (target.exists() && !target.isFile())
        return failure("%1 is a folder, a device or a pipe. Choose another name.", path);
    if (!target.dir().exists())
        return failure("The folder %1 does not exist. Make it, or choose another.", target.path());

    // QSaveFile::commit ignores a failed flush or sync, which is how a full disk often shows.
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush())
        return notWritten(path, causeOfFailure(file));
    if (const QString cause = syncToDisk(file); !cause.isEmpty())
        return notWritten(path, cause);
    if (!file.commit())
        return notWritten(path, causeOfFailure(file));
    syncFolder(QFileInfo(path).canonicalPath());
    return {};
}

} // namespace bw
