#include "core/document/UnpackedPictures.h"

#include <QStandardPaths>

namespace bw {

QDir unpackedPictureFolder()
{
    return {QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
            "/blockwright/pictures"};
}

bool isUnpackedPicture(const QString& path)
{
    const QFileInfo file(path);
    return file.isFile() && file.dir() == unpackedPictureFolder();
}

} // namespace bw
