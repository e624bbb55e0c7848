#include "core/document/UnpackedPictures.h"
#include "core/base/UserFolders.h"

namespace bw {

QDir unpackedPictureFolder()
{
    return {pathOf(UserFolder::Data) + "/pictures"};
}

bool isUnpackedPicture(const QString& path)
{
    const QFileInfo file(path);
    return file.isFile() && file.dir() == unpackedPictureFolder();
}

} // namespace bw
