#include "core/base/FileDigest.h"

#include "core/base/TextFile.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>

namespace bw {

FileDigest digestOfBytes(const QByteArray& bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha1).toHex();
}

FileDigest digestOfFile(const QString& path)
{
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha1);
    // One that is too large to open must be refused at once.
    const bool read = QFileInfo(path).isFile() && file.size() <= MaxFileBytes &&
                      file.open(QIODevice::ReadOnly) && hash.addData(&file);
    return read ? hash.result().toHex() : FileDigest();
}

bool hasChangedOnDisk(const QString& path, const FileDigest& known)
{
    return QFileInfo(path).isFile() && digestOfFile(path) != known;
}

} // namespace bw
