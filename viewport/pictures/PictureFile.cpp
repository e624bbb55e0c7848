#include "viewport/pictures/PictureFile.h"

#include <QFileInfo>
#include <QImageReader>

namespace bw {

Result<Vec2> pictureSize(const QString& path)
{
    if (!QFileInfo(path).isFile())
        return failure("There is no file %1. Check its name and folder.", path);
    QImageReader reader(path);
    const QSize size = reader.size();
    if (size.isEmpty())
        return failure("%1 could not be read as a picture: %2. Save it as PNG or JPEG.", path,
                       reader.errorString());
    const Vec2 pixels(size.width(), size.height());
    if (pixels.x * pixels.y > MaxPicturePixels)
        return failure("%1 has %2 × %3 pixels. Scale it down to %4 million or fewer.", path,
                       size.width(), size.height(), MaxPicturePixels / 1e6);
    const bool onItsSide =
        reader.transformation().testFlag(QImageIOHandler::TransformationRotate90);
    return onItsSide ? Vec2(pixels.y, pixels.x) : pixels;
}

QStringList pictureExtensions()
{
    QStringList extensions;
    for (const QByteArray& format : QImageReader::supportedImageFormats())
        extensions.append(QString::fromLatin1(format));
    return extensions;
}

} // namespace bw
