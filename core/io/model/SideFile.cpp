#include "core/io/model/SideFile.h"

#include <QUrl>

namespace bw {

QString sideFile(const QDir& folder, const QString& reference)
{
    const QString written = QString(reference).replace('\\', '/');
    for (const QString& name : {written, QUrl::fromPercentEncoding(written.toUtf8())}) {
        if (QFileInfo::exists(folder.filePath(name)))
            return folder.filePath(name);
        for (const QString& neighbour : folder.entryList(QDir::Files))
            if (neighbour.compare(name.section('/', -1), Qt::CaseInsensitive) == 0)
                return folder.filePath(neighbour);
    }
    return folder.filePath(written);
}

} // namespace bw
